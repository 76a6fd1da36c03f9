from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.notices.groups import GROUPS
from campaign_site.notices.models import Notice
from campaign_site.players.access import signed_in
from campaign_site.players.discretion import DiscreetAdmin


@admin.register(Notice)
class NoticeAdmin(DiscreetAdmin):
    """What was sent and what is stuck, but not what it says."""

    list_display = ["kind", "recipient", "queued", "sent", "attempts", "error"]
    list_filter = ["kind"]
    list_select_related = ["player"]
    readonly_fields = ("kind", "recipient", "queued", "sent", "attempts", "error")
    fields = (*readonly_fields, "due")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """Who is written to tells of private messages and, to a rival, of rulings and moves."""
        if signed_in(request).seats.exclude(campaign__status="over").exists():
            return Notice.objects.filter(kind__in=["written", *GROUPS["invitations"].kinds])
        return Notice.objects.exclude(kind__in=GROUPS["messages"].kinds)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
