"""Missing a round or a season by notice. An absent entrant stays entered, and is not paired."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.models import USUAL_ROUNDS, Absence, Competition, Entry, Format, Kind

SEASONS_KEPT = 2
"""How many seasons in a row a league keeps an absent player's place."""


def of(competition: Competition) -> QuerySet[Absence]:
    return Absence.objects.filter(entry__competition=competition)


def away(competition: Competition, number: int) -> set[int]:
    """The entries that miss that round or season. Nobody can miss a knockout round."""
    if competition.knockout_after is not None and number > competition.knockout_after:
        return set()
    return set(of(competition).filter(number=number).values_list("entry", flat=True))


def missable(competition: Competition, begun: int) -> range:
    """The numbers that can be missed once so many have begun.

    Where nobody has chosen how many there will be, that is only the next.
    """
    if competition.over or competition.format == Format.KNOCKOUT:
        return range(0)
    if competition.format in (Format.SWISS, Format.SAME_DEAL):
        return range(begun + 1, (competition.rounds or USUAL_ROUNDS) + 1)
    if competition.kind == Kind.EVENT and competition.rounds and not competition.in_person:
        return range(begun + 1, competition.rounds + 1)
    return range(begun + 1, begun + 2)


def declare(competition: Competition, player: Player, number: int | None = None) -> int:
    """With no number, the next. It gives the number."""
    with locked(competition) as competition:
        begun = competition.stages.count()
        number = begun + 1 if number is None else number
        entry = _changing(competition, player, number, begun)
        if number not in missable(competition, begun):
            raise RequestError(409, "cannot_miss", _why_not(competition, number))
        entry.absences.get_or_create(number=number)
        return number


def take_back(competition: Competition, player: Player, number: int) -> None:
    with locked(competition) as competition:
        entry = _changing(competition, player, number, competition.stages.count())
        entry.absences.filter(number=number).delete()


def lapse(league: Competition) -> None:
    """A season that is put off is no longer the one that they could not play. It must be locked."""
    coming = of(league).filter(number__gt=league.stages.count())
    league.entries.filter(pk__in=coming.values("entry")).update()
    coming.delete()


def _changing(competition: Competition, player: Player, number: int, begun: int) -> Entry:
    """Their entry, with its revision raised so that a start under way pairs again."""
    require_not_over(competition)
    own = competition.entries.filter(player=player, state=Entry.State.ENTERED)
    if not own.update():
        raise RequestError(409, "not_entered", _("You are not entered in %s.") % competition)
    if number <= begun:
        league = competition.kind == Kind.LEAGUE
        words = _("Season %d has begun already.") if league else _("Round %d has begun already.")
        raise RequestError(409, "already_begun", words % number)
    return own.get()


def _why_not(competition: Competition, number: int) -> str:
    if competition.kind == Kind.LEAGUE:
        return _("You can give notice only for the next season.")
    if competition.knockout_after is not None and number > competition.knockout_after:
        return _("A knockout round or a final cannot be missed. To give up your place, leave.")
    return _("Round %d is not planned.") % number
