"""The settings that a host chooses for a table, and their validation."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.parsing import shaped
from games.boards.registry import BOARDS, board_of
from games.bots.protocol import LEVELS
from games.bots.registry import bots_of, can_play
from games.clocks.pace import DEFAULT_RATED, SHORTEST_RATED_BANK, Clock
from games.models import Match
from games.rules import deal


@dataclass(frozen=True)
class Table:
    game: str
    seats: int
    bots: tuple[str, ...] = ()
    rated: bool = True
    private: bool = False
    seed: bytes | None = None
    options: dict[str, Any] = field(default_factory=dict)
    daily: bool = False
    clock: Clock | None = None
    league: str = ""
    event: str = ""
    hints: bool = False
    guided: bool = False

    def as_match(self) -> Match:
        """An unsaved match for this table."""
        game = board_of(self.game).game
        if self.daily and not game.cooperative:
            usual = daily_table(self.game)
            if (self.seats, self.bots) != (usual.seats, usual.bots):
                raise invalid(_("The site chooses this daily deal’s seats and bots. Name neither."))
        if self.seats not in game.seats:
            words = _("This game is for %(least)d to %(most)d seats.")
            raise invalid(words % {"least": game.seats[0], "most": game.seats[-1]})
        if len(self.bots) >= self.seats:
            raise invalid(_("That is too many bots: one seat is yours."))
        cleaned = BOARDS[self.game].clean_options(self.options)
        options = shaped(cleaned, game.rules.options_type, "options")
        for level in self.bots:
            require_bot(self.game, level, cleaned)
        standard = options == game.rules.options_type()
        fair = standard and not self.private and self.seed is None
        if self.hints and (self.daily or self.league or self.event):
            raise invalid(_("There are no hints in the daily deal or in a competition."))
        if self.hints and not can_play(self.game, options):
            raise invalid(str(BOARDS[self.game].no_bots_reason))
        if self.daily and not fair:
            raise invalid(_("The daily deal cannot be private, or have a seed or options."))
        playable = not self.clock or self.clock.bank >= SHORTEST_RATED_BANK
        ranked_otherwise = self.daily or game.cooperative
        rated = self.rated and fair and playable and not self.hints and not ranked_otherwise
        clock = self.clock or (DEFAULT_RATED if rated else None)
        return Match(
            game=self.game,
            rules_version=game.version,
            seat_count=self.seats,
            options={} if standard else msgspec.to_builtins(options),
            seed=(self.seed or deal.new_seed()).hex(),
            seed_chosen=self.seed is not None,
            rated=rated,
            opened_rated=rated,
            hints=self.hints,
            guided=self.guided,
            private=self.private,
            by_invitation=self.private or self.daily,
            bank=clock.bank if clock else None,
            increment=clock.increment if clock else 0,
            league=self.league,
            event=self.event,
        )


def daily_table(game: str) -> Table:
    """The same for everyone. Only a co-operative game's teams may choose another."""
    seats = board_of(game).usual_seats
    return Table(game, seats, ("normal",) * (seats - 1), daily=True)


def require_bot(game: str, level: str, options: dict[str, Any]) -> None:
    offered = bots_of(game)
    if level in offered:
        if not can_play(game, msgspec.convert(options, BOARDS[game].game.rules.options_type)):
            raise invalid(str(BOARDS[game].no_bots_reason))
        return
    if level in LEVELS:
        words = _("This game has no %(level)s bot yet. Choose from: %(offered)s.")
    else:
        words = _("There is no bot level “%(level)s”. Choose from: %(offered)s.")
    raise invalid(words % {"level": level[:20], "offered": ", ".join(offered)})
