from importlib import import_module

from django.apps import AppConfig


class PressConfig(AppConfig):
    name = "campaign_site.press"

    def ready(self) -> None:
        # A guest's notes follow them when they sign up.
        import_module("campaign_site.press.notes")
