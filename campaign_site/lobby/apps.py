from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "campaign_site.lobby"

    def ready(self) -> None:
        import_module("campaign_site.lobby.guests")
