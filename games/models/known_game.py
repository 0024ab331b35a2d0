"""Games that the site has had, and finding the rules of one that may be gone."""

from django.db import models
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.rules.protocol import AnyRules
from games.rules.registry import GAMES

UNKNOWN_LUCK = 0.0
"""That of a game which was already gone when the site began to store these facts."""


class KnownGame(models.Model):
    """What readers of a game's results need to know of it, kept for when it is uninstalled."""

    slug = models.CharField(primary_key=True, max_length=30)
    title = models.TextField()
    luck = models.FloatField(null=True, help_text="Nothing for a co-operative game.")
    ring = models.BooleanField(default=False)
    min_seats = models.PositiveSmallIntegerField()
    max_seats = models.PositiveSmallIntegerField()
    usual_seats = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField(default=30)
    bot_levels = models.JSONField(default=list)
    free_text_options = models.JSONField(default=list)
    category_caption = models.TextField(default="")
    category_names = models.JSONField(default=list, help_text="Pairs, since their order matters.")
    category_titles = models.JSONField(default=list)
    missing = models.BooleanField(default=False, help_text="Until the site next starts with it.")

    def __str__(self) -> str:
        return self.title


def game_unavailable() -> RequestError:
    words = _(
        "This game, or the version of its rules that is needed, is not installed on this site. "
        "Its results are kept, and its matches wait until it is installed again."
    )
    return RequestError(409, "game_unavailable", words)


def has_rules(game: str, version: int) -> bool:
    return game in GAMES and version in GAMES[game].versions


def rules_of(game: str, version: int) -> AnyRules:
    try:
        return GAMES[game].versions[version]
    except KeyError:
        raise game_unavailable() from None


def with_rules(path: str = "") -> models.Q:
    """`has_rules` as a filter of matches, or of rows that lead to one by `path`."""
    found = models.Q(pk__in=[])
    for slug, game in GAMES.items():
        found |= models.Q((f"{path}game", slug), (f"{path}rules_version__in", list(game.versions)))
    return found
