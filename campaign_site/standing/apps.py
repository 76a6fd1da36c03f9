from importlib import import_module

from django.apps import AppConfig


class StandingConfig(AppConfig):
    name = "campaign_site.standing"

    def ready(self) -> None:
        for receivers in ("reckoning", "leaving"):
            import_module(f"{self.name}.{receivers}")
