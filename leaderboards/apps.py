from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        for registering in (
            "clubs.notices",
            "clubs.personal_data",
            "competitions.access",
            "competitions.departures",
            "competitions.discord_text",
            "competitions.ending",
            "competitions.fixtures",
            "competitions.holds",
            "competitions.notifying",
            "competitions.occasions",
            "competitions.seating",
            "console.discord",
            "console.timing",
            "converters",
            "daily.teams",
            "files.inviting",
            "notices",
            "personal_data",
            "profiles.totals",
            "ratings.bots",
            "ratings.fold",
            "rulings.webhooks",
            "upgrade",
        ):
            import_module(f"leaderboards.{registering}")
