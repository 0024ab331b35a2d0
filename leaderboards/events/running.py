"""What `stages` asks of an event: who plays whom next, and whether it is over."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.boards.registry import BOARDS
from leaderboards.competitions import absences, entries
from leaderboards.competitions.drafts import Pairing
from leaderboards.competitions.models import Competition, Entry, Format, Stage
from leaderboards.competitions.sittings import Lineup
from leaderboards.competitions.stages import Paired, Section, too_few
from leaderboards.events import knockout, round_robin, seating, swiss
from leaderboards.events.progress import CachedProgress, Progress


def propose(competition: Competition) -> Sequence[Pairing]:
    return _pairings(Progress(competition))


def pair(competition: Competition, number: int) -> Paired:
    progress = Progress(competition)
    del progress.stages[number - 1 :]  # Someone else may be starting it too.
    # Entrants come and go meanwhile. Those read first are among all the entries, read after them.
    ready = progress.ready
    progress.ready = [e for e in ready if progress.entries[e].state == Entry.State.ENTERED]
    cut = progress.knockout_seeds if progress.at_cut else None
    return Paired(_pairings(progress), progress.draw if number == 1 else cut)


def conclude(stage: Stage) -> bool:
    return Progress(stage.competition).complete


def standings(competition: Competition, stage: Stage | None = None) -> list[Section]:
    progress = CachedProgress(competition, until=stage)
    rows = [(row, progress.entries[row.who]) for row in progress.standings]
    return [Section(_("Standings"), None, rows)]


def _pairings(progress: Progress) -> list[Pairing]:
    event = progress.event
    away = absences.away(event, len(progress.stages) + 1)
    lineups = _teams(progress, away) if event.in_teams else _tables(progress, away)
    # A round may be empty, if all who were due are away, or have left and others play later.
    if not lineups and not away and event.format != Format.ROUND_ROBIN:
        raise too_few(2, 0)
    shared = 0 if event.format == Format.SAME_DEAL and not event.in_person else None
    return [
        Pairing([progress.entries[entry] for entry in lineup], deal=shared) for lineup in lineups
    ]


def _tables(progress: Progress, away: set[int]) -> list[Lineup]:
    event, ready, rounds = progress.event, set(progress.ready), progress.rounds
    # Once under way, these two go on to their end even if only one is left to take byes.
    goes_on = progress.knockout_rounds or (rounds and event.format == Format.ROUND_ROBIN)
    if len(ready) < (least := 1 if goes_on else BOARDS[event.game].min_seats):
        raise too_few(least, len(ready))
    if goes_on and (present := _rivals(progress, ready)) < 2 <= _rivals(
        progress, progress.expected
    ):
        raise too_few(2, present)  # Nobody takes an event by byes while a rival is suspended.
    if event.knockout_after is not None and len(rounds) >= event.knockout_after:
        seeds = progress.knockout_seeds
        # The seats that were had before the cut count too.
        return seating.seated(
            knockout.pair(seeds, ready, event.seats, progress.knockout_rounds), rounds
        )
    here = [entry for entry in progress.ready if entry not in away]
    if event.format == Format.ROUND_ROBIN:
        return round_robin.pair(
            progress.draw, here, event.seats, progress.plan, rounds, progress.most_rounds
        )
    if len(here) < least:  # Waiting would not help, since it is this round that the others miss.
        return [(entry,) for entry in here]
    ready -= away
    scores = {row.who: float(row.points) for row in progress.standings if row.who in ready}
    fixed = [entry for entry in scores if progress.entries[entry].fixed_table]
    return swiss.pair(list(scores), scores, event.seats, rounds, apart=fixed)


def _rivals(progress: Progress, among: set[int]) -> int:
    if progress.knockout_rounds:
        return len(knockout.field(progress.knockout_seeds, among, progress.knockout_rounds))
    return len(among)


def _teams(progress: Progress, away: set[int]) -> list[Lineup]:
    ready = [progress.entries[entry] for entry in progress.ready]
    teams = entries.full_teams(ready, progress.event.seats).values()
    if not teams:
        words = _("No team is full yet: it takes %d who are ready to play.")
        raise RequestError(409, "too_few_entrants", words % progress.event.seats)
    lineups = [tuple(entry.pk for entry in team) for team in teams]
    return seating.seated([team for team in lineups if away.isdisjoint(team)], progress.rounds)
