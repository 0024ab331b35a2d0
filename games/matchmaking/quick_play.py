"""Seating people who want the same game, seats and clock.

A live seek lasts while its page calls `wait` every few seconds, and its table is made within one
of those calls. A turn-based one needs no page: the seek that completes a table makes it, and
`sweep` finds any table that has become possible in another way.

Bot accounts meet only each other, since one at a table has it rated on the bots' board.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authentication import guests
from accounts.lib.background import do_each
from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.notifications import inbox
from accounts.social import blocking
from games import limits, signals
from games.boards.registry import BOARDS
from games.clocks import pace
from games.clocks.pace import Clock
from games.models import Holiday, Seat, Seek
from games.play import writer
from games.play.match_spec import Table
from games.play.store.transaction import after_commit, writing

EXPIRES_AFTER = timedelta(days=3)
GONE_AFTER = timedelta(seconds=8)
FORGOTTEN_AFTER = timedelta(minutes=2)
BOTS_AFTER = timedelta(seconds=15)
BOT_LEVEL = "normal"

EARLY_LEAVES_FORGIVEN = 2
"""In a day. The next holds a player out for FIRST_HOLD, and each further one doubles that."""
FIRST_HOLD, LONGEST_HOLD = timedelta(minutes=5), timedelta(hours=1)


@dataclass(frozen=True)
class Search:
    seek: Seek
    company: int = 0
    """How many others would sit down with them now."""

    @property
    def held_for(self) -> timedelta:
        """How long until the search begins, for one who keeps leaving matches early."""
        return max(timedelta(), self.seek.since - timezone.now())

    @property
    def bots_offered(self) -> bool:
        return timezone.now() - self.seek.since >= BOTS_AFTER


def begin(player: Player, game: str, preset: str) -> None:
    """For the waiting page, which shows one seek. A repeat keeps its place, or its new table."""
    wanted = _new(player, game, BOARDS[game].usual_seats, pace.PRESETS[preset][1])
    now = timezone.now()
    with writing():
        _lock(player)
        shown = player.seeks.filter(seen_at__isnull=False)
        if shown.filter(**wanted.terms, seen_at__gt=now - GONE_AFTER).exists():
            return
        shown.filter(expires_at=None).delete()
        shown.update(seen_at=None)
        seek = _store(wanted)
        player.seeks.filter(pk=seek.pk).update(seen_at=now)
    if seek.expires_at:
        _try_to_seat(seek)


def add(player: Player, game: str, seats: int, clock: Clock) -> Seek:
    """A turn-based seek, with its `match` if it completed a table. A repeat keeps its place."""
    if not clock.turn_based:
        raise invalid(_("A seek needs a turn-based clock, with a bank of 12 hours or more."))
    wanted = _new(player, game, seats, clock)
    with writing():
        _lock(player)
        seek = _store(wanted)
    return (_try_to_seat(seek) or Search(seek)).seek


def wait(player: Player, with_bots: bool = False) -> Search | None:
    """Says that they are still here, and seats them if it can. None if they are not searching."""
    limits.WAITS.spend(player.pk)
    _set_seen(player, timezone.now())
    if not (search := current(player)) or search.seek.match_id:
        return search
    return _try_to_seat(search.seek, with_bots)


def current(player: Player) -> Search | None:
    seek = player.seeks.filter(seen_at__isnull=False).first()
    return Search(seek) if seek else None


def step_away(player: Player) -> None:
    """A page has closed. If another tab still waits, its next call brings them back."""
    _set_seen(player, timezone.now() - GONE_AFTER)


def cancel(player: Player, number: int) -> str | None:
    """Returns the match, if they were seated first."""
    with writing():
        if not (seek := player.seeks.select_for_update().filter(pk=number).first()):
            raise RequestError(404, "not_found", _("You have no such seek. It may have ended."))
        if not seek.match_id:
            seek.delete()
            _tell_lobby(seek)
        return seek.match_id


def present() -> QuerySet[Seek]:
    """Those who could be seated now. Whoever has gone on holiday since seeking could not."""
    now = timezone.now()
    here = Q(expires_at=None, seen_at__gt=now - GONE_AFTER) | Q(expires_at__gt=now)
    away = Holiday.objects.filter(
        player=OuterRef("player"), starts_at__gt=OuterRef("since"), ends_at__gt=now
    )
    searching = Seek.objects.filter(here, match=None, since__lte=now, game__in=list(BOARDS))
    return searching.filter(Q(expires_at=None) | ~Exists(away), player__is_active=True)


def seeks_of(player: int | None) -> QuerySet[Seek]:
    """Their turn-based seeks that still wait."""
    own = Seek.objects.filter(player=player or 0, match=None, expires_at__gt=timezone.now())
    return own.select_related("player").order_by("since", "pk")


def open_to(player: int | None) -> QuerySet[Seek]:
    """Others' turn-based seeks that this player could be seated with, or with None a person."""
    is_bot = Exists(Player.objects.filter(pk=player or 0, is_bot=True))
    others = _turn_based().filter(player__is_bot=is_bot)
    if player:
        others = others.exclude(player__in={player, *blocking.blocked_either_way(player)})
    return others.order_by("since", "pk")


def sweep() -> None:
    """A table becomes possible with no new seek when a block, a hold or a suspension ends."""
    if not Seek.objects.exists():
        return
    now = timezone.now()
    do_each(_expire, list(Seek.objects.filter(match=None, expires_at__lte=now)))
    unseen = Q(seen_at=None) | Q(seen_at__lt=now - FORGOTTEN_AFTER)
    gone = Seek.objects.filter(unseen, Q(expires_at=None) | Q(match__isnull=False))
    if gone.exists():
        with writing():
            gone.delete()
    queues = _turn_based().order_by().values("game", "seats", "bank", "increment", "player__is_bot")
    for terms in list(queues.annotate(waiting=Count("pk")).filter(waiting__gte=F("seats"))):
        del terms["waiting"]
        do_each(_try_to_seat, list(_turn_based().filter(**terms).order_by("since", "pk")))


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


def _turn_based() -> QuerySet[Seek]:
    return present().filter(expires_at__isnull=False).select_related("player")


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


def _new(player: Player, game: str, seats: int, clock: Clock) -> Seek:
    guests.require_member(player)
    Table(game, seats, clock=clock).as_match()  # Refuses what could never be seated.
    limits.SEARCHES.spend(player.pk)
    now = timezone.now()
    since = max(now, _held_until(player, now))
    return Seek(
        player=player,
        game=game,
        seats=seats,
        bank=clock.bank,
        increment=clock.increment,
        since=since,
        expires_at=since + EXPIRES_AFTER if clock.turn_based else None,
    )


def _lock(player: Player) -> None:
    """So that their tabs take turns."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def _store(seek: Seek) -> Seek:
    """The like seek that already waits, with its time renewed, or else this one."""
    own = seek.player.seeks.filter(match=None)
    if earlier := own.filter(**seek.terms).select_for_update().first():
        if seek.expires_at and not present().filter(pk=earlier.pk).exists():
            earlier.since = seek.since  # It had lapsed, or was passed over for a holiday.
        earlier.expires_at = seek.expires_at
        earlier.save(update_fields=["since", "expires_at"])
        return earlier
    if seek.expires_at and seeks_of(seek.player_id).count() >= limits.OPEN_SEEKS:
        words = _("You can wait for at most %d turn-based matches. Stop looking for one first.")
        raise RequestError(409, "too_many_seeks", words % limits.OPEN_SEEKS)
    seek.save()
    _tell_lobby(seek)
    return seek


def _set_seen(player: Player, when: datetime) -> None:
    with writing():
        player.seeks.filter(match=None, seen_at__isnull=False).update(seen_at=when)


def _try_to_seat(seek: Seek, with_bots: bool = False) -> Search | None:
    """Call it once the seek is committed, so that of two who come together one sees the other."""
    with writing():
        # Always in one order, so two callers never hold what the other waits for. A row that
        # the first has seated no longer fits the filter when the second gets its lock.
        alike = present().filter(**seek.terms, player__is_bot=seek.player.is_bot)
        waiting = alike.select_related("player")
        pool = list(waiting.select_for_update(of=["self"]).order_by("pk"))
        if seek in pool:
            return _seat(pool[pool.index(seek)], pool, with_bots)
    stored = Seek.objects.filter(pk=seek.pk).first()
    return Search(stored) if stored else None


def _seat(seek: Seek, pool: list[Seek], with_bots: bool) -> Search:
    if with_bots := with_bots and Search(seek).bots_offered:
        # Whoever has left a seek behind asked for people, and is not here to be told of bots.
        lately = timezone.now() - GONE_AFTER
        pool = [each for each in pool if each == seek or (each.seen_at and each.seen_at > lately)]
    queue = {each.player_id: each for each in sorted(pool, key=lambda each: each.since)}
    party = party_of(seek.player_id, list(queue), blocking.blocks_among(list(queue)), seek.seats)
    if len(party) == seek.seats or with_bots:
        bots = (BOT_LEVEL,) * (seek.seats - len(party))
        table = Table(seek.game, seek.seats, bots, clock=seek.clock)
        seek.match = match = writer.start_table(table, [queue[each].player for each in party])
        Seek.objects.filter(pk__in=[queue[each].pk for each in party]).update(match=match)
        if seek.expires_at:
            inbox.notify(party, "seated", match.get_absolute_url(), game=seek.game)
    return Search(seek, len(party) - 1)


def _expire(seek: Seek) -> None:
    with writing():
        due = Seek.objects.filter(pk=seek.pk, match=None, expires_at__lte=timezone.now())
        if due.delete()[0]:
            inbox.notify([seek.player_id], "seek_expired", reverse("lobby"), game=seek.game)
            _tell_lobby(seek)


def _tell_lobby(seek: Seek) -> None:
    if seek.expires_at:
        after_commit(signals.tables_changed)
