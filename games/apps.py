from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for listener in (
            "games.live.push",
            "games.meeting.holdings",
            "games.notices",
            "games.personal",
            "games.safety.personal",
            "games.tasks",
            "games.webhooks.telling",
        ):
            import_module(listener)
