from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaign_site.notices.groups import GROUPS
from campaign_site.notices.models import Notice
from campaign_site.players.access import signed_in
from campaign_site.players.discretion import DiscreetAdmin


@admin.register(Notice)
class NoticeAdmin(DiscreetAdmin):
    """What was sent and what is stuck, but not what it says."""

    list_display = ["recipient", "subject", "queued", "outcome", "attempts", "error"]
    list_filter = ["kind"]
    actions = ["try_now"]
    list_select_related = ["player"]
    readonly_fields = ("kind", "recipient", "queued", "sent", "attempts", "error")
    fields = (*readonly_fields, "due")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """Who is written to tells of private messages and, to a rival, of rulings and moves."""
        if signed_in(request).seats.exclude(campaign__status="over").exists():
            return Notice.objects.filter(kind__in=["written", *GROUPS["invitations"].kinds])
        return Notice.objects.exclude(kind__in=GROUPS["messages"].kinds)

    @admin.display(description="About")
    def subject(self, notice: Notice) -> str:
        return GROUPS[notice.group].label if notice.group in GROUPS else "Their account"

    def outcome(self, notice: Notice) -> str:
        if notice.due:
            return "To be tried again" if notice.attempts else "Waiting"
        if notice.sent:
            return "Sent"
        return "Given up" if notice.error else "No longer needed"

    @admin.action(description="Try the selected notices again now", permissions=["change"])
    def try_now(self, request: HttpRequest, chosen: QuerySet[Notice]) -> None:
        stuck = chosen.filter(due__isnull=False, attempts__gt=0).update(due=timezone.now())
        self.message_user(request, f"Being tried again: {stuck}.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
