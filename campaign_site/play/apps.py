from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PlayConfig(AppConfig):
    name = "campaign_site.play"

    def ready(self) -> None:
        autodiscover_modules("needs")
