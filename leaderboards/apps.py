from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        for listener in ("leaderboards.daily.teams", "leaderboards.ratings.fold"):
            import_module(listener)
