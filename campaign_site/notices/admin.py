from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.notices.groups import GROUPS
from campaign_site.notices.models import Notice


@admin.register(Notice)
class NoticeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """What was sent and what is stuck, but not what it says."""

    list_display = ["kind", "recipient", "queued", "sent", "attempts", "error"]
    list_filter = ["kind"]
    list_select_related = ["player"]
    readonly_fields = ("kind", "recipient", "queued", "sent", "attempts", "error")
    fields = (*readonly_fields, "due")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """An operator who plays is not to learn who gets private messages."""
        return Notice.objects.exclude(kind__in=GROUPS["messages"].kinds)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
