"""A league's part in starting and ending its seasons. See `competitions.stages.Running`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.boards.registry import BOARDS
from leaderboards.competitions import designs, entries
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import Competition, Entry, Placement, Stage
from leaderboards.competitions.stages import Section, too_few
from leaderboards.leagues import divisions, ladder
from leaderboards.leagues.ladder import Members
from leaderboards.leagues.promotion import Group
from leaderboards.leagues.shape import letters

DEALS = 3
"""How many the teams of a division play in a season."""


def pair(stage: Stage, ready: list[Entry]) -> Sequence[Pairing]:
    league = stage.competition
    return _season(league, league.stages.filter(number__lt=stage.number).last(), ready)


def propose(competition: Competition) -> Sequence[Pairing]:
    return _season(competition, competition.stages.last(), entries.ready(competition))


def record(stage: Stage, pairings: Sequence[Pairing]) -> None:
    tiers: dict[int, list[int]] = defaultdict(list)
    for division, tier in sorted({(pairing.division, pairing.tier) for pairing in pairings}):
        tiers[tier].append(division)
    names = {
        division: f"{tier}{letters(index) if len(row) > 1 else ''}"
        for tier, row in tiers.items()
        for index, division in enumerate(row)
    }
    where = {entry: pairing for pairing in pairings for entry in pairing.lineup}
    Placement.objects.bulk_create(
        Placement(
            stage=stage,
            entry=entry,
            tier=pairing.tier,
            division=pairing.division,
            name=names[pairing.division],
            team=entry.team,
        )
        for entry, pairing in where.items()
    )


def conclude(stage: Stage) -> bool:
    """A league has no last season."""
    return False


def standings(competition: Competition, stage: Stage | None = None) -> list[Section]:
    if not (season := stage or competition.stages.last()):
        return []
    return [
        Section(_("Division %s") % division.name, division.tier, division.rows)
        for division in divisions.of_season(competition, season)
    ]


def _season(league: Competition, last: Stage | None, ready: list[Entry]) -> list[Pairing]:
    sides = ladder.sides(league, ready)
    if (present := sum(map(len, sides))) < league.seats:
        raise too_few(league.seats, present)
    played = divisions.of_season(league, last) if last else []
    groups = enumerate(ladder.following(league, played, sides), 1)
    return [pairing for number, group in groups for pairing in _matches(league, number, group)]


def _matches(league: Competition, number: int, group: Group[Members]) -> Iterator[Pairing]:
    if league.in_teams:
        for deal in range(number * DEALS, (number + 1) * DEALS):
            for team in group.members:
                yield Pairing(team, division=number, tier=group.tier, deal=deal)
        return
    players = [entry for (entry,) in group.members]
    for row in designs.tables(len(players), league.seats, BOARDS[league.game].game.ring):
        yield Pairing([players[index] for index in row], division=number, tier=group.tier)
