"""An event as it stands, read in the same few queries whatever its size."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from accounts.moderation import restrictions
from games.boards.registry import BOARDS
from leaderboards.competitions import entries, fixtures, points, seating, versions
from leaderboards.competitions.models import (
    USUAL_ROUNDS,
    Competition,
    Draw,
    Entry,
    Fixture,
    Format,
    Stage,
)
from leaderboards.competitions.points import Result, Standing
from leaderboards.competitions.sittings import Round, Sitting, each
from leaderboards.events import knockout, ranking, round_robin
from leaderboards.ratings.models import Ladder, Rating
from leaderboards.ratings.skill import NEWCOMER
from leaderboards.rulings import adjustments


class Progress:
    """An event's rounds and standings, now or as they were after the round `until`."""

    def __init__(self, event: Competition, until: Stage | None = None) -> None:
        self.event = event
        stages = event.stages.filter(number__lte=until.number) if until else event.stages.all()
        self.stages = list(stages)

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.event.entries.select_related("player")}

    def named(self, wanted: Iterable[int]) -> dict[int, Entry]:
        """Only those of `entries`, for a page that shows a few of many."""
        return self.event.entries.select_related("player").in_bulk(list(wanted))

    @cached_property
    def ready(self) -> list[int]:
        return list(entries.ready_now(self.event).values_list("pk", flat=True))

    @cached_property
    def expected(self) -> set[int]:
        """Those who are ready, and those who will be back from a suspension."""
        entered = [e for e in self.entries.values() if e.state == Entry.State.ENTERED]
        absent = {e.player.pk: e.pk for e in entered if e.player and not e.player.is_active}
        back = restrictions.back_at(absent) if absent else {}
        return {*self.ready, *(absent[player] for player in back)}

    @cached_property
    def rounds(self) -> list[Round]:
        """A round that is being seated is whole, though its last tables have no match yet."""
        rounds: dict[int, list[Sitting]] = {stage.pk: [] for stage in self.stages}
        to_come = seating.to_come(self.event)  # First, since its last batch deletes it.
        for sitting in fixtures.read(Fixture.objects.filter(stage__in=self.stages)):
            rounds[sitting.stage].append(sitting)
        if to_come and to_come[0].stage in rounds:
            seated = rounds[to_come[0].stage]
            seated += to_come[len(seated) :]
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
    def results(self) -> list[Result[int]]:
        """A latecomer's bye earns nothing before its first match, and in a round robin never."""
        results: list[Result[int]] = []
        earn_byes = set(self.draw)
        for sittings in self.rounds:
            results += [r for r in self.earned(sittings) if r.place or r.who in earn_byes]
            if self.event.format != Format.ROUND_ROBIN:
                earn_byes.update(entry for s in sittings if not s.bye for entry in s.lineup)
        return results

    @property
    def adjusted(self) -> dict[int, Fraction]:
        """The points that rulings had added to each entry's by then, or to its team's."""
        stages = {None, *(stage.pk for stage in self.stages)}
        sides = {pk: entry.team or pk for pk, entry in self.entries.items()}
        added: dict[str | int, Fraction] = defaultdict(Fraction)
        for (stage, entry), more in adjustments.totals(adjustments.in_force(self.event)).items():
            if stage in stages and entry in sides:
                added[sides[entry]] += more
        return {entry: added[side] for entry, side in sides.items() if side in added}

    @property
    def knockout_rounds(self) -> list[Round]:
        """All the rounds of a knockout, or those after a cut."""
        after = self.event.knockout_after
        return self.rounds[after:] if after is not None and len(self.stages) > after else []

    @property
    def at_cut(self) -> bool:
        """Whether the next round is the first after the cut."""
        return bool(self.event.cut) and len(self.stages) == self.event.knockout_after

    @cached_property
    def knockout_seeds(self) -> list[int]:
        """Those who made the cut, by their standing then. Until it is made, those who would."""
        if not self.event.cut:
            return self.seeds
        if self.knockout_rounds:
            return list(Draw.objects.get(competition=self.event).cut or ())
        ready = set(self.ready)
        return [row.who for row in self.standings if row.who in ready][: self.event.cut]

    @cached_property
    def standings(self) -> list[Standing[int]]:
        """The standings of those who are entered, and those who played before they left."""
        paired = {entry for sitting in each(self.rounds) for entry in sitting.lineup}
        entered = {pk for pk, entry in self.entries.items() if entry.state == Entry.State.ENTERED}
        listed = [entry for entry in self.seeds if entry in paired or entry in entered]
        table = points.standings(listed, self.results, self.adjusted)
        if self.knockout_rounds:
            return ranking.by_survival(table, self.knockout_rounds, gone=paired - entered)
        if self.event.in_teams:
            return ranking.by_team(table, {pk: entry.team for pk, entry in self.entries.items()})
        staying = paired & entered
        throughout = ranking.ever_present(self.rounds, paired) & staying
        if self.event.format == Format.ROUND_ROBIN:
            throughout |= ranking.ever_present(self.rounds, staying, with_each_other=True)
        return ranking.unbeaten_first(table, self.results, staying, throughout)

    @cached_property
    def winners(self) -> list[int]:
        """Those who lead a finished event. In a knockout their last table must bear them out."""
        if self.event.status != Competition.Status.FINISHED or self.unsettled:
            return []
        first = [row.who for row in self.standings if row.leads]
        if not self.knockout_rounds:
            return first
        counted = [s for s in self.rounds[-1] if s.status in ("counted", "bye")]
        return [e for e in first if any(e in s.lineup and not s.forfeited(e) for s in counted)]

    @property
    def unsettled(self) -> bool:
        """Whether a real table whose points may decide the winner has no result that counts."""
        out = any(sitting.status == "playing" for sitting in each(self.rounds))
        return out and self.event.in_person and not self.knockout_rounds

    @property
    def replay_due(self) -> bool:
        """Whether a knockout's final was voided, and someone is left to play it again."""
        if not self.knockout_rounds:
            return False
        voided = [sitting.status for sitting in self.rounds[-1]] == ["voided"]
        return voided and not self._decided

    @property
    def complete(self) -> bool:
        """Whether the latest round, once it has ended, leaves none to play."""
        played = len(self.stages)
        if not self.knockout_rounds:
            return played >= (self.length or 0)
        if not self.event.cut and self.event.rounds and played >= self.event.rounds:
            return not self.replay_due
        return self._decided

    @property
    def _decided(self) -> bool:
        return knockout.decided(self.knockout_seeds, self.expected, self.knockout_rounds)

    def earned(self, sittings: Round) -> list[Result[int]]:
        event, full = self.event, self.event.prizes
        if event.format == Format.SAME_DEAL:
            return list(ranking.by_deal(sittings, full, event.in_teams))
        if event.format == Format.ROUND_ROBIN:
            # Rivals who leave must cost nobody the points of a win at the table that was drawn.
            win = points.scaled(full, min(event.seats, len(self.draw)))[0]
            return list(points.by_table(sittings, full, win))
        return list(points.by_table(sittings, full))

    @property
    def plan(self) -> round_robin.Plan:
        event, ring = self.event, BOARDS[self.event.game].game.ring
        return round_robin.plan(len(self.draw), event.seats, event.rounds, ring, event.in_person)

    @property
    def most_rounds(self) -> int | None:
        """Of a round robin. Nobody can sit at two real tables at once to keep within it."""
        return None if self.event.in_person else self.event.rounds

    @cached_property
    def length(self) -> int | None:
        """How many rounds there will be, where that can be told yet."""
        event, played = self.event, len(self.stages)
        if event.over:
            return played
        if event.format in (Format.SWISS, Format.SAME_DEAL) and not self.knockout_rounds:
            field = min(event.cut, max(2, len(self.ready))) if event.cut and played else event.cut
            return (event.rounds or USUAL_ROUNDS) + knockout.length(field or 0, event.seats)
        if not played:
            return event.rounds
        if event.format == Format.ROUND_ROBIN:
            return round_robin.length(
                self.draw, self.ready, event.seats, self.plan, self.rounds, self.most_rounds
            )
        if self.replay_due:
            return played + 1
        to_come = knockout.ahead([len(sitting.lineup) for sitting in self.rounds[-1]], event.seats)
        needed = played + len(to_come)
        return needed if event.cut else max(played, min(needed, event.rounds or needed))


class CachedProgress(Progress):
    """For readers: results and standings are worked out once for each change. Names are not kept.

    Whatever pairs or ends a round uses `Progress`.
    """

    def __init__(self, event: Competition, until: Stage | None = None) -> None:
        super().__init__(event, until)
        stages = [(stage.pk, stage.started_at) for stage in self.stages]
        version = versions.of(event), stages or self.draw  # Until round 1, ratings give the order.
        self.draw, self.seeds, self.rounds, self.results, self.standings = versions.cached(
            ("event", event.pk, until and until.number),
            version,
            lambda: (self.draw, self.seeds, self.rounds, self.results, self.standings),
        )
