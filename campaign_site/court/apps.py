from importlib import import_module

from django.apps import AppConfig


class CourtConfig(AppConfig):
    name = "campaign_site.court"

    def ready(self) -> None:
        import_module("campaign_site.court.rooms")
