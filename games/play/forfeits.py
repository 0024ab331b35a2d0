"""Which scores a bot finished for a person, and the words that mark them."""

from collections.abc import Sequence
from typing import Protocol

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.boards.registry import BOARDS

LABELS = {"resigned": _("resigned"), "timeout": _("out of time"), "withdrawn": _("withdrawn")}
_SENTENCES = {
    "resigned": _("%(player)s resigned."),
    "timeout": _("%(player)s ran out of time."),
    "withdrawn": _("%(player)s was withdrawn by an organiser."),
}


class AnySeat(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def forfeit(self) -> str | None: ...
    @property
    def stand_in(self) -> bool: ...


def bot_finished(game: str, seat: AnySeat, seats: Sequence[AnySeat]) -> bool:
    """Whether a seat's score is not its players' own work, and so enters no mean, title or board.

    That is so after a forfeit, a deadline or a suspension. A team shares one score, so there any
    seat's absence counts for all.
    """
    sharing = seats if BOARDS[game].game.cooperative else [seat]
    return any(each.forfeit or each.stand_in for each in sharing)


def label(game: str, seat: AnySeat, seats: Sequence[AnySeat]) -> str:
    """What to write beside a seat's final score, if anything."""
    if seat.forfeit:
        return str(LABELS[seat.forfeit])
    if seat.stand_in:
        return str(_("finished by a bot"))
    return str(_("a teammate left")) if bot_finished(game, seat, seats) else ""


def departures(seats: Sequence[AnySeat]) -> list[str]:
    """A sentence for each person who left their seat to a bot."""
    return [
        _departure(seat) % {"player": seat.name} for seat in seats if seat.forfeit or seat.stand_in
    ]


def _departure(seat: AnySeat) -> StrOrPromise:
    if not seat.forfeit:
        return _("A bot finished for %(player)s.")
    if seat.stand_in:
        return _SENTENCES[seat.forfeit]
    # A person has the seat again: a substitute or, after a timeout, perhaps its first holder.
    if seat.forfeit == "timeout":
        return _("Time ran out earlier in the seat of %(player)s.")
    return _("%(player)s took over a seat that was already forfeited.")
