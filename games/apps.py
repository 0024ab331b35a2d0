from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for listener in (
            "games.consumers.push",
            "games.matchmaking.holdings",
            "games.notices",
            "games.personal_data",
            "games.moderation.personal",
            "games.tasks",
            "games.webhooks.outbox",
        ):
            import_module(listener)
