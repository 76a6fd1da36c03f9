from django.contrib import admin
from django.http import HttpRequest

from campaign_site.campaigns.models import Campaign
from campaign_site.players.discretion import DiscreetAdmin


@admin.register(Campaign)
class CampaignAdmin(DiscreetAdmin):
    """No seed, snapshot or order is shown: the operator may be playing."""

    list_display = ["name", "status", "founded", "company"]
    list_filter = ["status", "listed", "solo"]
    search_fields = ["name", "slug"]
    fields = ["name", "listed", "status", "umpires", "founded"]
    readonly_fields = ["status", "umpires", "founded"]

    def company(self, campaign: Campaign) -> str:
        return "Solo" if campaign.solo else "Open to all" if campaign.listed else "By invitation"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
