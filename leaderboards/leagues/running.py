"""A league's part in starting and ending its seasons. See `competitions.stages.Running`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.boards.registry import BOARDS
from leaderboards.competitions import designs, entries
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import Competition, Entry, Stage
from leaderboards.competitions.stages import Paired, Section, too_few
from leaderboards.leagues import divisions, ladder
from leaderboards.leagues.ladder import Members
from leaderboards.leagues.promotion import Group
from leaderboards.leagues.shape import letters

DEALS = 3
"""How many the teams of a division play in a season."""


def pair(competition: Competition, number: int) -> Paired:
    last = competition.stages.filter(number__lt=number).last()
    return Paired(_season(competition, last, entries.ready(competition)))


def propose(competition: Competition) -> Sequence[Pairing]:
    return _season(competition, competition.stages.last(), entries.ready(competition))


def conclude(stage: Stage) -> bool:
    """A league has no last season."""
    return False


def standings(competition: Competition, stage: Stage | None = None) -> list[Section]:
    if not (season := stage or competition.stages.last()):
        return []
    return [
        Section(_("Division %s") % division.name, division.tier, division.rows)
        for division in divisions.cached(competition, season)
    ]


def _season(league: Competition, last: Stage | None, ready: list[Entry]) -> list[Pairing]:
    sides = ladder.sides(league, ready)
    played = divisions.of_season(league, last) if last else []
    groups = ladder.following(league, last, played, sides)
    if (present := sum(len(side) for group in groups for side in group.members)) < league.seats:
        raise too_few(league.seats, present)
    return [
        pairing
        for number, (group, name) in enumerate(zip(groups, _names(groups), strict=True), 1)
        for pairing in _matches(league, number, name, group)
    ]


def _names(groups: Sequence[Group[Members]]) -> Iterator[str]:
    """A tier's divisions have letters if there are several, as in 1, 2A, 2B."""
    for tier, count in Counter(group.tier for group in groups).items():
        yield from (f"{tier}{letters(index) if count > 1 else ''}" for index in range(count))


def _matches(
    league: Competition, number: int, name: str, group: Group[Members]
) -> Iterator[Pairing]:
    if league.in_teams:
        for deal in range(number * DEALS, (number + 1) * DEALS):
            for team in group.members:
                yield Pairing(team, number, deal, group.tier, name)
        return
    players = [entry for (entry,) in group.members]
    for row in designs.tables(len(players), league.seats, BOARDS[league.game].game.ring):
        yield Pairing([players[index] for index in row], number, None, group.tier, name)
