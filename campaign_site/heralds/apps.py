from django.apps import AppConfig


class HeraldsConfig(AppConfig):
    name = "campaign_site.heralds"

    def ready(self) -> None:
        from campaign_site.heralds import wishes  # noqa: F401
