from importlib import import_module

from django.apps import AppConfig

from games.bots import registry as bots
from games.rules.registry import GAMES


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Bots are otherwise loaded by their first match, which is too late to find them broken.
        for slug in GAMES:
            bots.check(slug)
        for listener in (
            "games.consumers.push",
            "games.installed",
            "games.notices",
            "games.personal_data",
            "games.tasks",
            "games.webhooks.outbox",
        ):
            import_module(listener)
