from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils import timezone

from campaign_site.notices.groups import ACCOUNT, GROUP_OF, GROUPS, NEWS
from campaign_site.notices.models import Notice
from campaign_site.players.access import signed_in
from campaign_site.players.discretion import DiscreetAdmin

SUBJECTS = {key: group.label for key, group in GROUPS.items()} | {ACCOUNT: "Their account"}


class SubjectFilter(admin.SimpleListFilter):
    """Django's own would read every notice to learn what kinds there are."""

    title, parameter_name = "subject", "subject"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(key, label) for key, label in SUBJECTS.items() if key != "messages"]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Notice]) -> QuerySet[Notice]:
        if (group := self.value()) == NEWS:
            return queryset.exclude(kind__in=GROUP_OF)
        kinds = [kind for kind, its_group in GROUP_OF.items() if its_group == group]
        return queryset.filter(kind__in=kinds) if group else queryset


@admin.register(Notice)
class NoticeAdmin(DiscreetAdmin):
    """What was sent and what is stuck, but not what it says."""

    list_display = ["recipient", "subject", "queued", "outcome"]
    list_filter = [SubjectFilter]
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
        return SUBJECTS[notice.group]

    @admin.display(ordering="-attempts")
    def outcome(self, notice: Notice) -> str:
        failure = f"after {notice.attempts} attempt{pluralize(notice.attempts)}: {notice.error}"
        if notice.due:
            return f"To be tried again, {failure}" if notice.error else "Waiting"
        if notice.sent:
            return "Sent"
        return f"Given up {failure}" if notice.error else "No longer needed"

    @admin.action(description="Try the selected notices again now", permissions=["change"])
    def try_now(self, request: HttpRequest, chosen: QuerySet[Notice]) -> None:
        stuck = chosen.filter(due__isnull=False, attempts__gt=0).update(due=timezone.now())
        self.message_user(request, f"Being tried again: {stuck}.")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
