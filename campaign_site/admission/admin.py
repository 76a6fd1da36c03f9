from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.admission.models import Invitation
from campaign_site.players.discretion import DiscreetAdmin


@admin.register(Invitation)
class InvitationAdmin(DiscreetAdmin):
    """Those still unused. Deleting one withdraws it."""

    list_display = ["name", "link", "expires"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.live()

    @admin.display(description="Link to pass on, good for one sign-up")
    def link(self, invitation: Invitation) -> str:
        return invitation.link
