"""A ruling in a sentence, for the record and the inbox."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.lib.formats import decimal
from games.history.seat_rows import SeatRow, seats_of
from games.models.match import bot_name
from leaderboards.competitions.models import Entry
from leaderboards.rulings.models import Action, Ruling


def sentence(ruling: Ruling) -> str:
    return worded([ruling])[0][1]


def worded(rulings: Sequence[Ruling]) -> list[tuple[Ruling, str]]:
    """Each with its sentence."""
    people = concerned([ruling for ruling in rulings if ruling.places or ruling.points])
    return [(ruling, sentence_at(ruling, people.get(ruling, []))) for ruling in rulings]


def concerned(rulings: Sequence[Ruling]) -> dict[Ruling, Sequence[SeatRow | Entry]]:
    """Whom each is about: its match's seats, or else its fixture's, or else its entry."""
    seats = seats_of(list({ruling.match_id for ruling in rulings if ruling.match_id}))
    others = [ruling for ruling in rulings if not ruling.match_id]
    prefetch_related_objects(others, "fixture__seats__entry__player", "entry__player")

    def people(ruling: Ruling) -> Sequence[SeatRow | Entry]:
        if ruling.match_id:
            return seats[ruling.match_id]
        if ruling.fixture:
            return [seat.entry for seat in ruling.fixture.seats.all()]
        return [ruling.entry] if ruling.entry else []

    return {ruling: people(ruling) for ruling in rulings}


def sentence_at(ruling: Ruling, seats: Sequence[SeatRow | Entry]) -> str:
    names = [seat.name for seat in seats]
    match ruling.action:
        case Action.VOID:
            return _("The match was voided.")
        case Action.RESTORE if ruling.lifts_void:
            return _("The match counts again.")
        case Action.RESTORE:
            return _("The places that were earned were given back.")
        case Action.SET_PLACES:
            ranked = sorted(zip(ruling.places or (), names, strict=True))
            return _("The places were set: %s.") % ", ".join(f"{n}. {name}" for n, name in ranked)
        case Action.ADD_TIME:
            words = _("The clock of %(name)s was given %(span)s more.")
            name = ruling.player or bot_name(ruling.seat or 0)
            return words % {"name": name, "span": _span(ruling.seconds or 0)}
        case Action.SUBSTITUTE:
            words = _("%(player)s took the seat of %(replaced)s.")
            return words % {"player": ruling.player, "replaced": ruling.replaced}
        case Action.ADD_POINTS:
            points = ruling.points or 0
            words = _("The points of %(name)s were raised by %(points)s.")
            if points < 0:
                words = _("The points of %(name)s were lowered by %(points)s.")
            return words % {"name": names[0], "points": decimal(abs(points))}
    return _("Ruling %d was undone.") % ruling.undoes_id


def _span(seconds: int) -> str:
    if seconds % 3600 == 0:
        return _("%d h") % (seconds // 3600)
    return _("%d s") % seconds if seconds % 60 else _("%d min") % (seconds // 60)
