"""Seeds that several matches share, such as the daily deal. `writer.unseal` opens them."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.models import UNFINISHED, Deal, FormerSeat, Match, Seat, Status
from games.models.snapshot import SeatSnapshot


def today(game: str) -> Deal:
    """Days are those of UTC, so that the whole world has one deal at a time."""
    day = timezone.now().date()
    midnight = datetime.combine(day + timedelta(days=1), time(), UTC)
    return Deal.objects.get_or_create(game=game, day=day, defaults={"closes_at": midnight})[0]


def enter(match: Match, deal: Deal) -> None:
    if match.hints:
        raise invalid(_("There are no hints on a deal that several tables share."))
    match.deal, match.seed, match.sealed = deal, deal.seed, True
    # An upgrade may bring new rules in the middle of the day, or while a round is being seated.
    if earlier := deal.matches.values_list("rules_version", flat=True)[:1]:
        match.rules_version = earlier[0]
    # A restore unrates the tables whose seed may be out, and those to come have the same one.
    exposed = deal.matches.filter(status=Status.PLAYING, opened_rated=True, rated=False)
    match.rated = match.rated and not exposed.exists()


def is_bots_turn(seats: Sequence[Seat | SeatSnapshot], awaited: Sequence[int]) -> bool:
    """In a daily deal people move first, and then wait for the bots. So neither races the other."""
    return bool(awaited) and all(seats[each].bot or seats[each].stand_in for each in awaited)


def has_sealed_seed(match: Match) -> bool:
    """Whether its host chose the very seed that others are competing on."""
    return match.seed_chosen and Deal.objects.filter(sealed=True, seed=match.seed).exists()


def seats_in(deal_id: int) -> QuerySet[Seat]:
    """A table that never started has spent nobody's try."""
    seats = Seat.objects.filter(match__deal_id=deal_id)
    return seats.exclude(match__status=Status.ABORTED, match__started_at=None)


def require_first_try(deal_id: int, players: Sequence[Player]) -> None:
    """Nobody sits in two seats of one deal. The deal stays locked until their seats are stored."""
    deal = Deal.objects.select_for_update(no_key=True).get(pk=deal_id)
    if not deal.sealed or (deal.closes_at and deal.closes_at <= timezone.now()):
        raise RequestError(409, "table_closed", _("This deal has closed."))
    replaced = FormerSeat.objects.filter(match__deal_id=deal_id, player__in=players)
    if seat := seats_in(deal_id).filter(player__in=players).first() or replaced.first():
        words = _("%(player)s has a seat in this deal already, and there is one try each.")
        raise RequestError(
            409, "already_tried", words % {"player": seat.player}, match=seat.match_id
        )


def closed() -> list[int]:
    """Sealed deals whose time is up. Any but a daily one also closes with its last match.

    A deal waits for tables that are yet to be seated, and for a try whose rules are not installed.
    """
    running = Match.objects.filter(deal=OuterRef("pk"), status__in=UNFINISHED)
    held = Exists(running.filter(held_at__isnull=False).exclude(status=Status.OPEN))
    over = Q(~held, closes_at__lte=timezone.now()) | Q(~Exists(running), day=None, filling=False)
    return list(Deal.objects.filter(over, sealed=True).values_list("id", flat=True))
