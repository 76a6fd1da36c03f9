from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaign_site.campaigns.models import Campaign
from campaign_site.players.discretion import DiscreetAdmin
from campaign_site.states.models import Seat


@admin.register(Seat)
class SeatAdmin(DiscreetAdmin):
    """Read-only: seats change hands in the campaign, where the players are told."""

    list_display = ["__str__", "campaign", "occupant", "missed"]
    list_select_related = ["state", "campaign", "player"]
    search_fields = ["campaign__name", "player__name"]
    fields = ["campaign", "state", "title", "player", "member", "missed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        """Less those whose players are a secret: the operator may be playing."""
        known = Q(campaign__anonymous=False) | Q(campaign__status=Campaign.Status.OVER)
        return super().get_queryset(request).filter(known)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Seat | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Seat | None = None) -> bool:
        return False
