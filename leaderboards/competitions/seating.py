"""From pairings to matches, a few tables at a time.

A table's match, fixture and notices are stored together, so no clock runs for a player who has not
been notified. Whatever has happened since the pairing is applied as the table is seated. A real
table has no match, so many are seated at once.
"""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from accounts.notifications import inbox
from games.clocks.pace import Clock
from games.models import Deal, Match
from games.play import writer
from games.play.match_spec import Table
from leaderboards.competitions import batches, drafts, webhooks
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import (
    Competition,
    Entry,
    Fixture,
    FixtureSeat,
    Kind,
    PendingWork,
    Placement,
    Stage,
)
from leaderboards.competitions.sittings import Sitting


class Planned(NamedTuple):
    """A table or a bye that is yet to be seated. It is stored as a JSON list."""

    lineup: list[int]
    newly_seated: list[int]
    """The entries that have no earlier table in this stage."""
    number: int | None
    division: int
    division_name: str
    tier: int
    deal: int | None
    last_of_deal: bool

    @property
    def status(self) -> str:
        return str(Fixture.Status.PLAYING if self.number else Fixture.Status.BYE)


def plan(competition: Competition, pairings: Sequence[Pairing]) -> list[Planned]:
    """Works out all that needs the whole stage, and refuses a table that could never start."""
    for size in {len(pairing.lineup) for pairing in pairings if not pairing.bye}:
        _table(competition, size, competition.clock).as_match()
    last = {pairing.deal: pairing for pairing in pairings}
    planned, seen = [], set[int]()
    for number, p in zip(drafts.numbers(pairings), pairings, strict=True):
        lineup = [entry.pk for entry in p.lineup]
        new = [entry for entry in lineup if entry not in seen]
        seen.update(new)
        where = p.division, p.division_name, p.tier
        planned.append(Planned(lineup, new, number, *where, p.deal, last[p.deal] is p))
    if competition.in_person:  # A fixed table may have put their numbers out of order.
        planned.sort(key=lambda table: table.number or inf)
    return planned


def begin(stage: Stage, planned: Sequence[Planned]) -> None:
    """The competition must be locked. Every table gets the clock that it has now."""
    competition = stage.competition
    facts: dict[str, Any] = {"stage": stage.pk, "number": stage.number, "last": planned[-1:]}
    facts |= {"bank": competition.bank, "increment": competition.increment}
    batches.begin(competition, PendingWork.Kind.SEAT, planned, **facts)


def to_come(competition: Competition) -> list[Sitting]:
    """The whole of a stage that is being seated, as it was paired. At other times, nothing."""
    if not (work := competition.seating.first()):
        return []
    return [
        Sitting(tuple(t.lineup), t.status, stage=work.facts["stage"], number=t.number, deal=t.deal)
        for t in map(Planned._make, work.items)
    ]


@batches.handles(PendingWork.Kind.SEAT, size=4, in_person=50)
def _seat(
    competition: Competition,
    items: list[Sequence[Any]],
    stage: int,
    number: int,
    bank: float,
    increment: float,
    last: Sequence[Sequence[Any]] = (),
) -> None:
    """Once it is cancelled no match begins, and the tables that are left are stored as aborted."""
    tables, clock = list(map(Planned._make, items)), Clock(bank, increment)
    entries = Entry.objects.select_related("player").in_bulk([e for t in tables for e in t.lineup])
    deals = {n: _deal(competition, stage, n) for n in {t.deal for t in tables} if n is not None}

    def fixture(table: Planned) -> Fixture:
        made = Fixture(stage_id=stage, status=table.status, number=table.number)
        made.division, made.deal = table.division, table.deal
        if table.number and competition.over:
            made.status = Fixture.Status.ABORTED
        elif table.number and not competition.in_person:
            deal = None if table.deal is None else deals[table.deal]
            made.match = _start_match(competition, [entries[e] for e in table.lineup], clock, deal)
        return made

    made = Fixture.objects.bulk_create([fixture(table) for table in tables])
    FixtureSeat.objects.bulk_create(
        FixtureSeat(fixture=each, seat=seat, entry_id=entry)
        for each, table in zip(made, tables, strict=True)
        for seat, entry in enumerate(table.lineup)
    )
    if full := [deals[t.deal].pk for t in tables if t.deal is not None and t.last_of_deal]:
        Deal.objects.filter(pk__in=[pk for pk in full if pk]).update(filling=False)
    new = [(table, entries[entry]) for table in tables for entry in table.newly_seated]
    if competition.kind == Kind.LEAGUE:
        Placement.objects.bulk_create(_placement(stage, *each) for each in new)
    if not competition.over:
        players = [e.player_id for _, e in new if e.player_id and e.state == Entry.State.ENTERED]
        url = competition.get_absolute_url()
        inbox.notify(players, "stage", url, competition=competition.pk, number=number)
        if tables[-1] in map(Planned._make, last):
            webhooks.stage_started(competition, Stage.objects.get(pk=stage))


def _deal(competition: Competition, stage: int, number: int) -> Deal:
    """That of the earlier tables, or else one that is stored with its first match."""
    earlier = Deal.objects.filter(matches__fixture__stage=stage, matches__fixture__deal=number)
    return earlier.filter(filling=True).first() or Deal(game=competition.game, filling=True)


def _start_match(
    competition: Competition, lineup: list[Entry], clock: Clock, deal: Deal | None
) -> Match | None:
    """A table has none if someone has no account to play with."""
    players = {entry: entry.player for entry in lineup if entry.player}
    if len(players) < len(lineup):
        return None
    if deal and not deal.pk:
        deal.save()
    table, paused = _table(competition, len(players), clock), bool(competition.paused_at)
    unrated = [player for entry, player in players.items() if not entry.accepts(clock)]
    match = writer.start_table(table, list(players.values()), deal, unrated, paused)
    for entry, player in players.items():
        if entry.state != Entry.State.ENTERED:
            writer.resign(match.id, player, withdrawn=entry.barred, leaving=True)
        elif not player.is_active:
            writer.set_suspended(match.id, player.pk, True)
    return match


def _table(competition: Competition, seats: int, clock: Clock) -> Table:
    return Table(
        competition.game,
        seats,
        rated=competition.rated,
        clock=clock,
        league=competition.slug if competition.kind == Kind.LEAGUE else "",
        event=competition.slug if competition.kind == Kind.EVENT else "",
    )


def _placement(stage: int, table: Planned, entry: Entry) -> Placement:
    return Placement(
        stage_id=stage,
        entry=entry,
        tier=table.tier,
        division=table.division,
        name=table.division_name,
        team=entry.team,
    )
