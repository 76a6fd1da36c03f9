from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.players.discretion import DiscreetAdmin
from campaign_site.players.leaving import delete_account
from campaign_site.players.models import Player


@admin.register(Player)
class PlayerAdmin(DiscreetAdmin):
    list_display = ["name", "email", "joined", "account"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["name", "email"]
    fields = ["name", "email", "is_active", "is_staff", "joined", "last_login"]
    readonly_fields = ["email", "joined", "last_login"]

    def account(self, player: Player) -> str:
        kind = "Guest" if player.is_guest else "Staff" if player.is_staff else "Player"
        return kind if player.is_active else f"{kind}, not active"

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # Django has two ranks where the site has one.
        obj.is_superuser = obj.is_staff
        obj.save()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            delete_account(player)
