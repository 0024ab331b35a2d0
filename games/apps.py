from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for listener in ("games.live.push", "games.tasks", "games.webhooks.telling"):
            import_module(listener)
        for keeper in ("accounts.social_holdings", "games.meeting.holdings"):
            import_module(keeper)
