"""An event as it stands, read in the same few queries whatever its size."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Q

from games.models import Seat, Status
from games.rules.registry import GAMES
from leaderboards.competitions import entries, points
from leaderboards.competitions.models import Competition, Entry, Fixture, Format, Stage
from leaderboards.competitions.points import Result, Standing
from leaderboards.events import knockout, ranking, round_robin
from leaderboards.events.models import Draw
from leaderboards.events.sittings import Outcome, Round, Sitting
from leaderboards.ratings.models import Ladder, Rating
from leaderboards.ratings.skill import NEWCOMER

USUAL_ROUNDS = 3


class Progress:
    """A sealed result is not read until its round ends, so nothing made from this gives it away."""

    def __init__(self, event: Competition, until: Stage | None = None) -> None:
        self.event = event
        stages = event.stages.filter(number__lte=until.number) if until else event.stages.all()
        self.stages = list(stages)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.event.entries.select_related("player")}

    @cached_property
    def ready(self) -> list[int]:
        return [entry.pk for entry in entries.ready(self.event)]

    @cached_property
    def rounds(self) -> list[Round]:
        fixtures = Fixture.objects.filter(stage__in=self.stages)
        ended = {stage.pk for stage in self.stages if stage.finished_at}
        public = Seat.objects.filter(
            Q(match__sealed=False) | Q(match__fixture__stage__in=ended),
            match__fixture__stage__in=self.stages,
            match__status=Status.FINISHED,
            match__voided=False,
        )
        results = defaultdict(list)
        for match, place, score, forfeit in public.values_list(
            "match", "place", "score", "forfeit"
        ):
            results[match].append((place, score, bool(forfeit)))
        rounds: dict[int, list[Sitting]] = {stage.pk: [] for stage in self.stages}
        facts = ("match__status", "match__sealed", "match__voided", "match__places_ruled")
        for stage, lineup, match, status, sealed, voided, ruled in fixtures.values_list(
            "stage", "lineup", "match", *facts
        ):
            hidden, counted = sealed and stage not in ended, match in results
            outcome = "counted" if counted else _uncounted(status, hidden, voided)
            by_seat = zip(*results[match], strict=True) if match in results else ((), (), ())
            places, scores, forfeits = by_seat
            rounds[stage].append(
                Sitting(tuple(lineup), outcome, places, scores, forfeits, match, counted and ruled)
            )
        return list(rounds.values())

    @cached_property
    def draw(self) -> list[int]:
        """The first round's field, by rating. Until that round it is as it would be now."""
        if stored := Draw.objects.filter(competition=self.event).first():
            return list(stored.entries)
        ratings = Rating.objects.filter(
            game=self.event.game, board=Ladder.PLAYERS, player__entries__competition=self.event
        )
        shown = dict(ratings.values_list("player__entries", "shown"))
        return sorted(self.ready, key=lambda entry: -shown.get(entry, NEWCOMER.shown))

    @cached_property
    def seeds(self) -> list[int]:
        """Everyone: those of the draw, and after them the others as they came."""
        return list(dict.fromkeys([*self.draw, *self.entries]))

    @cached_property
    def standings(self) -> list[Standing[int]]:
        """Of those who are entered, and those who played before they left."""
        earned = [result for sittings in self.rounds for result in self.earned(sittings)]
        paired = {entry for sittings in self.rounds for s in sittings for entry in s.lineup}
        listed = [
            e for e in self.seeds if e in paired or self.entries[e].state == Entry.State.ENTERED
        ]
        table = points.standings(listed, earned)
        if self.event.format == Format.KNOCKOUT:
            return ranking.by_survival(table, self.rounds)
        if self.event.in_teams:
            return ranking.by_team(table, {pk: entry.team for pk, entry in self.entries.items()})
        return table

    def earned(self, sittings: Round) -> list[Result[int]]:
        if self.event.format == Format.SAME_DEAL:
            return list(ranking.by_deal(sittings, self.event.seats, self.event.in_teams))
        return list(ranking.by_table(sittings, self.event.seats))

    @property
    def plan(self) -> round_robin.Plan:
        event = self.event
        return round_robin.plan(len(self.draw), event.seats, event.rounds, GAMES[event.game].ring)

    @cached_property
    def length(self) -> int | None:
        """How many rounds there will be, where that can be told yet."""
        event, played = self.event, len(self.stages)
        if event.over:
            return played
        if event.format in (Format.SWISS, Format.SAME_DEAL):
            return event.rounds or USUAL_ROUNDS
        if not played:
            return event.rounds
        if event.format == Format.ROUND_ROBIN:
            return len(self.plan)
        to_come = knockout.ahead([len(sitting.lineup) for sitting in self.rounds[-1]], event.seats)
        needed = played + max(len(to_come), self.rounds[-1][0].outcome == "voided")
        return min(needed, event.rounds or needed)


def _uncounted(status: str | None, hidden: bool | None, voided: bool | None) -> Outcome:
    if status is None:
        return "bye"
    if hidden:
        return "pending"
    if voided:
        return "voided"
    return "aborted" if status == Status.ABORTED else "pending"
