"""The fixed ratings of the built-in bots. A match keeps those that held when it finished.

A game declares today's, and the site stores each change. So a release with a stronger bot changes
no past step, however often the ratings are rebuilt.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.dispatch import receiver

from accounts.signals import schema_ready
from games.boards.registry import BOARDS
from games.bots.registry import bots_of
from games.history import feed
from games.models import KnownGame, Match
from games.play.store.transaction import writing
from leaderboards.ratings.models import BotRating
from leaderboards.ratings.skill import Skill, fixed


class BotSkills:
    """Reads the stored ratings once, and only if it is asked about a bot."""

    @cached_property
    def _newest_first(self) -> Sequence[BotRating]:
        return list(BotRating.objects.order_by("-since"))

    def of(self, match: Match, level: str) -> Skill:
        for row in self._newest_first:
            if (row.game, row.level) == (match.game, level) and row.since <= (
                match.finish_order or 0
            ):
                return fixed(row.shown)
        return fixed(BOARDS[match.game].game.bot_ratings[level])


def bot_levels(game: str) -> dict[str, int]:
    declared = BOARDS[game].game.bot_ratings
    if game in BOARDS:
        return {level: declared[level] for level in bots_of(game)}
    last = {**declared, **_stored(game)}
    return {level: last[level] for level in KnownGame.objects.get(slug=game).bot_levels}


@receiver(schema_ready)
def store_changes(**_: Any) -> None:
    """It writes only what has changed, so that a site with a full disk can still start."""
    for game, board in BOARDS.items():
        declared = bot_levels(game)
        if board.game.cooperative or declared.items() <= _stored(game).items():
            continue
        with writing():
            feed.hold()
            stored, following = _stored(game), feed.head() + 1
            for level, shown in declared.items() - stored.items():
                since = following if level in stored else 0
                BotRating.objects.update_or_create(
                    game=game, level=level, since=since, defaults={"shown": shown}
                )


def _stored(game: str) -> dict[str, int]:
    """The latest of each level."""
    return dict(BotRating.objects.filter(game=game).order_by("since").values_list("level", "shown"))
