"""Seating people who want the same game at the same pace.

Each waiting page calls `wait` every few seconds, and the table is made within one of those calls.
So there is no task to lose, and whoever stops calling is soon left out.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.authentication import guests
from accounts.models import Player
from accounts.social import blocking
from games import limits
from games.boards.registry import BOARDS
from games.clocks import pace
from games.models import Seat, Seeker
from games.play import writer
from games.play.match_spec import Table
from games.play.store.transaction import writing

GONE_AFTER = timedelta(seconds=8)
FORGOTTEN_AFTER = timedelta(minutes=2)
BOTS_AFTER = timedelta(seconds=15)
BOT_LEVEL = "normal"

EARLY_LEAVES_FORGIVEN = 2
"""In a day. The next holds a player out for FIRST_HOLD, and each further one doubles that."""
FIRST_HOLD, LONGEST_HOLD = timedelta(minutes=5), timedelta(hours=1)


@dataclass(frozen=True)
class Search:
    seeker: Seeker
    company: int = 0
    """How many others would sit down with them now."""

    @property
    def seats(self) -> int:
        return BOARDS[self.seeker.game].usual_seats

    @property
    def held_for(self) -> timedelta:
        """How long until the search begins, for one who keeps leaving matches early."""
        return max(timedelta(), self.seeker.since - timezone.now())

    @property
    def bots_offered(self) -> bool:
        return timezone.now() - self.seeker.since >= BOTS_AFTER


def begin(player: Player, game: str, preset: str) -> None:
    """It replaces any other search of theirs. A repeat keeps its place, or its new table."""
    guests.require_member(player)
    limits.SEARCHES.spend(player.pk)
    now = timezone.now()
    since = max(now, _held_until(player, now))
    fresh = {"game": game, "pace": preset, "since": since, "seen_at": now, "match": None}
    with writing():
        seeker, new = Seeker.objects.select_for_update().get_or_create(fresh, player=player)
        same = (seeker.game, seeker.pace) == (game, preset) and seeker.seen_at > now - GONE_AFTER
        if not new and not same:
            Seeker.objects.filter(pk=player.pk).update(**fresh)


def wait(player: Player, with_bots: bool = False) -> Search | None:
    """Says that they are still here, and seats them if it can. None if they are not searching."""
    limits.WAITS.spend(player.pk)
    with writing():
        Seeker.objects.filter(pk=player.pk, match=None).update(seen_at=timezone.now())
    if not (seeker := Seeker.objects.filter(pk=player.pk).first()) or seeker.match_id:
        return Search(seeker) if seeker else None
    with writing():
        # Always in one order, so two callers never hold what the other waits for. A row that
        # the first has seated no longer fits the filter when the second gets its lock.
        waiting = present().filter(game=seeker.game, pace=seeker.pace).select_related("player")
        pool = list(waiting.select_for_update(of=["self"]).order_by("pk"))
        if seeker in pool:
            return _seat(pool[pool.index(seeker)], pool, with_bots)
    return current(player)


def current(player: Player) -> Search | None:
    seeker = Seeker.objects.filter(pk=player.pk).first()
    return Search(seeker) if seeker else None


def step_away(player: Player) -> None:
    """A page has closed. If another tab still waits, its next call brings them back."""
    with writing():
        Seeker.objects.filter(pk=player.pk, match=None).update(seen_at=timezone.now() - GONE_AFTER)


def cancel(player: Player) -> str | None:
    """Returns the match, if they were seated first."""
    with writing():
        seeker = Seeker.objects.select_for_update().filter(pk=player.pk).first()
        if seeker and not seeker.match_id:
            seeker.delete()
        return seeker.match_id if seeker else None


def present() -> QuerySet[Seeker]:
    now = timezone.now()
    searching = Seeker.objects.filter(match=None, since__lte=now, seen_at__gt=now - GONE_AFTER)
    return searching.filter(player__is_active=True)


def prune() -> None:
    gone = Seeker.objects.filter(seen_at__lt=timezone.now() - FORGOTTEN_AFTER)
    if gone.exists():
        with writing():
            gone.delete()


def party_of(
    first: int, queue: Sequence[int], apart: Collection[frozenset[int]], seats: int
) -> list[int]:
    """`first`, and those earliest in the queue between whom there is no block."""
    party = [first]
    for player in queue:
        clash = player in party or any(frozenset((player, mate)) in apart for mate in party)
        if len(party) < seats and not clash:
            party.append(player)
    return party


def _held_until(player: Player, now: datetime) -> datetime:
    """Only leaving a public table at which another person was still playing counts."""
    stayed = Seat.objects.filter(
        Q(left_early_at=None) | Q(left_early_at__gt=OuterRef("left_early_at")),
        match=OuterRef("match"),
        player__isnull=False,
    )
    own = player.seats.filter(Exists(stayed), left_early_at__gt=now - timedelta(days=1))
    friendly = own.filter(match__private=False, match__league="", match__event="")
    left = [at for at in friendly.values_list("left_early_at", flat=True) if at]
    if (beyond := len(left) - EARLY_LEAVES_FORGIVEN) <= 0:
        return now
    return max(left) + min(LONGEST_HOLD, FIRST_HOLD * (1 << min(beyond - 1, 10)))


def _seat(seeker: Seeker, pool: list[Seeker], with_bots: bool) -> Search:
    queue = {each.pk: each.player for each in sorted(pool, key=lambda each: each.since)}
    seats = BOARDS[seeker.game].usual_seats
    party = party_of(seeker.pk, list(queue), blocking.blocks_among(list(queue)), seats)
    search = Search(seeker, len(party) - 1)
    if len(party) == seats or (with_bots and search.bots_offered):
        bots = (BOT_LEVEL,) * (seats - len(party))
        table = Table(seeker.game, seats, bots, clock=pace.PRESETS[seeker.pace][1])
        seeker.match = writer.start_table(table, [queue[player] for player in party])
        Seeker.objects.filter(pk__in=party).update(match=seeker.match)
    return search
