from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class TurnsConfig(AppConfig):
    name = "campaign_site.turns"

    def ready(self) -> None:
        autodiscover_modules("hooked")
