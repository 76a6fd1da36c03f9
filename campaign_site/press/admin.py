from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.players.discretion import DiscreetAdmin
from campaign_site.press.complaints import settle
from campaign_site.press.models import Complaint


@admin.register(Complaint)
class ComplaintAdmin(DiscreetAdmin):
    """The admin's only sight of any message: those reported to the operator."""

    list_display = ["made", "campaign", "sender", "text", "signature", "reason", "outcome"]
    list_display_links = None
    list_select_related = ["message__campaign", "message__author"]
    fields = ["campaign", "sender", "text", "signature", "reason"]
    ordering = ["settled", "-made"]
    actions = ["strike_out", "let_stand"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Complaint]:
        return super().get_queryset(request).filter(for_operator=True)

    def campaign(self, complaint: Complaint) -> str:
        return complaint.message.campaign.name

    def sender(self, complaint: Complaint) -> str:
        message = complaint.message
        if message.campaign.hides_names or not message.author:
            return message.signature
        return f"{message.signature} ({message.author.name})"

    def text(self, complaint: Complaint) -> str:
        return complaint.message.text

    def outcome(self, complaint: Complaint) -> str:
        if complaint.message.struck:
            return "Struck out"
        return "Stands" if complaint.settled else "Waiting"

    @admin.action(description="Strike out the selected messages", permissions=["settle"])
    def strike_out(self, request: HttpRequest, chosen: QuerySet[Complaint]) -> None:
        settle(chosen, strike=True)

    @admin.action(description="Let the selected messages stand", permissions=["settle"])
    def let_stand(self, request: HttpRequest, chosen: QuerySet[Complaint]) -> None:
        settle(chosen, strike=False)

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Complaint | None = None) -> bool:
        return False
