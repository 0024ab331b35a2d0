"""What an event's open pages need to know of a change, worked out once for all of them."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import caches

from games.models import UNFINISHED, Seat
from leaderboards.competitions import versions
from leaderboards.competitions.models import Competition, Entry
from leaderboards.competitions.points import Standing
from leaderboards.events.progress import CachedProgress

CROWD, SHARED_SECONDS = 100, 1
"""From this many entries on, an event's pages are drawn at most once a second."""
LEAST_SECONDS, MOST_SECONDS, ENTRIES_A_SECOND = 4, 15, 50
"""A page polls less often as its event grows. Tables are told over the alert socket."""


class Own(NamedTuple):
    """One reader's part in an event."""

    top: str
    """Changes whenever the top of their page would."""
    entry: int | None = None
    standing: Standing[int] | None = None
    row: int = 0


@dataclass(frozen=True)
class News:
    version: str
    seconds: int
    """Between a page's polls."""
    spectator: Own
    players: dict[int, Own]

    def of_player(self, player: int | None) -> Own:
        return self.players.get(player or 0, self.spectator)


def read(slug: str, polling: bool) -> tuple[Competition, str] | None:
    """The event, and the version of its pages.

    Of a crowded one, the version may be a second old. The page's next poll then puts it right.
    """
    key = digest(slug)
    lately: tuple[Competition, str] | None = caches["pages"].get(key)
    if polling and lately:
        return lately
    if not (found := versions.of_event_pages(slug)):
        return None
    event, facts = found
    if lately and versions.terms(lately[0]) == versions.terms(event):
        return event, lately[1]
    reading = event, digest(facts)
    if vars(event)["entry_count"] >= CROWD:
        caches["pages"].set(key, reading, timeout=SHARED_SECONDS)
    return reading


def of(event: Competition, version: str) -> News:
    return versions.cached(("news", event.pk), version, lambda: _work_out(event, version))


def digest(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _work_out(event: Competition, version: str) -> News:
    progress = CachedProgress(event)
    entries = list(event.entries.values_list("pk", "player", "state", "revision"))
    states = Counter(state for _pk, _player, state, _revision in entries)
    announced = event.announcements.count()
    head = digest((versions.terms(event), sorted(states.items()), len(progress.stages), announced))

    facts: defaultdict[int | None, list[object]] = defaultdict(list)
    playing = Seat.objects.filter(match__event=event.slug, match__status__in=UNFINISHED)
    for player, match in playing.order_by("match").values_list("player", "match"):
        facts[player].append(match)
    tables, rows = {}, {}
    if progress.stages:
        revisions = dict(progress.stages[-1].fixtures.values_list("pk", "revision"))
        tables = {e: (s, revisions.get(s.fixture)) for s in progress.rounds[-1] for e in s.lineup}
        rows = {standing.who: (standing, row) for row, standing in enumerate(progress.standings)}
    players = {player: Own(digest((head, own))) for player, own in facts.items() if player}
    for entry, player, _state, revision in entries:
        if player:
            top = digest((head, facts[player], entry, revision, tables.get(entry)))
            players[player] = Own(top, entry, *rows.get(entry, (None, 0)))
    seconds = min(LEAST_SECONDS + states[Entry.State.ENTERED] // ENTRIES_A_SECOND, MOST_SECONDS)
    return News(version, seconds, Own(head), players)
