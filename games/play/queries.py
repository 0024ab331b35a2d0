"""Looking matches up, as far as a reader may see them."""

import secrets
from collections.abc import Collection

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.lookups import among
from accounts.models import Player
from games.models import UNFINISHED, Match, Seat, Status
from games.models.snapshot import Snapshot


def no_such_match() -> RequestError:
    return RequestError(404, "not_found", _("There is no such match, or it is private."))


def sealed() -> RequestError:
    words = _("This match is sealed, since others may still play the same deal.")
    return RequestError(403, "sealed", words)


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def seats_at(matches: QuerySet[Match]) -> dict[Match, list[Seat]]:
    """For a long list. A prefetch would build a queryset for each match, which takes longer."""
    found = {match.id: match for match in matches.prefetch_related(None)}
    tables: dict[Match, list[Seat]] = {match: [] for match in found.values()}
    for seat in Seat.objects.filter(match__in=among(list(found))).select_related("player"):
        seat.match = found[seat.match_id]
        tables[seat.match].append(seat)
    return tables


def load(match_id: str) -> tuple[Match, list[Seat]] | None:
    return load_all([match_id]).get(match_id)


def load_all(ids: Collection[str]) -> dict[str, tuple[Match, list[Seat]]]:
    """Matches and their seats in one statement, so that both are of the same moment."""
    found: dict[str, tuple[Match, list[Seat]]] = {}
    for seat in Seat.objects.filter(match__in=ids).select_related("match", "player"):
        found.setdefault(seat.match_id, (seat.match, []))[1].append(seat)
    if empty := set(ids) - found.keys():
        found |= {match.id: (match, []) for match in Match.objects.filter(pk__in=empty)}
    return found


def visible(match_id: str, reader: int | None, invitation: str = "") -> tuple[Match, list[Seat]]:
    if not (found := load(match_id)):
        raise no_such_match()
    require_visible(*found, reader, invitation)
    return found


def require_visible(match: Match, seats: list[Seat], reader: int | None, invitation: str) -> None:
    require_admitted(match.snapshot(seats), reader, invitation)


def require_admitted(match: Snapshot, reader: int | None, invitation: str) -> None:
    """To a stranger, a private match looks the same as one that does not exist."""
    private = match.invitation is not None
    if private and not match.seat_of(reader) and not invites(match, invitation):
        raise no_such_match()
    require_unsealed(match, reader)


def require_unsealed(match: Snapshot, reader: int | None) -> None:
    """Until the start there is nothing of the deal to see."""
    if match.sealed and match.state and match.seat_of(reader) is None:
        raise sealed()


def seat_of(seats: list[Seat], player: int | None) -> Seat | None:
    return next((seat for seat in seats if player and seat.player_id == player), None)


def own_seat(seats: list[Seat], player: int) -> Seat:
    if seat := seat_of(seats, player):
        return seat
    raise RequestError(403, "not_seated", _("You have no seat in this match."))


def is_seated(seats: list[Seat], player: int | None) -> bool:
    return seat_of(seats, player) is not None


def invites(match: Match | Snapshot, invitation: str) -> bool:
    own, shown = (match.invitation or "").encode(), invitation.encode(errors="replace")
    return bool(own) and secrets.compare_digest(own, shown)


def open_tables() -> QuerySet[Match]:
    return _public(status=Status.OPEN, by_invitation=False)


def being_played() -> QuerySet[Match]:
    return _public(status=Status.PLAYING, sealed=False)


def tables() -> QuerySet[Match]:
    return open_tables() | being_played()


def unfinished_of(player: Player) -> QuerySet[Match]:
    mine = Match.objects.filter(seats__player=player, status__in=UNFINISHED)
    return with_seats(mine).select_related("deal").order_by("-created_at", "id")


def finished_of(player: Player) -> QuerySet[Match]:
    """A match that was played on from a replay is study, and no part of anyone's record."""
    own = Match.objects.filter(seats__player=player, branched_at=None)
    return _listed(own.exclude(status__in=UNFINISHED))


def has_played(player: Player, game: str) -> bool:
    seats = Seat.objects.filter(player=player, match__game=game)
    return seats.exclude(match__started_at=None).exists()


def _public(**terms: object) -> QuerySet[Match]:
    return _listed(Match.objects.filter(private=False, held_at=None, **terms))


def _listed(matches: QuerySet[Match]) -> QuerySet[Match]:
    return with_seats(matches).select_related("deal").defer("state").order_by("-created_at", "id")
