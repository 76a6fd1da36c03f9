from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig


class ArenaConfig(AppConfig):
    name = "campaign_site.arena"

    def ready(self) -> None:
        games = import_module(f"{self.name}.games")
        for module in iter_modules(games.__path__):
            import_module(f"{games.__name__}.{module.name}")
