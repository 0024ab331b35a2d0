"""A match as the API describes it."""

from collections.abc import Sequence
from typing import cast

from games.api.answers import MatchDetail, MatchSummary, SeatResult
from games.api.seat_rows import SeatRow, seats_of
from games.finding import is_seated
from games.models import Match, Seat, Status


def summary(match: Match, seats: Sequence[Seat | SeatRow] | None = None) -> MatchSummary:
    described: MatchSummary = {
        "id": match.id,
        "game": match.game,
        "status": str(match.status),
        "rated": match.rated,
        "private": match.private,
        "hints": match.hints,
        "rules_version": match.rules_version,
        "options": match.options,
        "commitment": match.commitment,
        "seed_chosen": match.seed_chosen,
        "sealed": match.sealed,
        "clock": match.clock,
        "league": match.league or None,
        "event": match.event or None,
        "finished_by_bots": match.finished_by_bots,
        "seat_count": match.seat_count,
        "seats": [_seat(seat) for seat in (match.seats.all() if seats is None else seats)],
        "created_at": match.created_at,
        "started_at": match.started_at,
    }
    if match.status == Status.FINISHED and not match.sealed:
        described |= {"finished_at": match.finished_at, "voided": match.voided, "seed": match.seed}
    return described


def summaries(matches: Sequence[Match]) -> list[MatchSummary]:
    seats = seats_of([match.id for match in matches])
    return [summary(match, seats[match.id]) for match in matches]


def detail(match: Match, seats: list[Seat], reader: int | None) -> MatchDetail:
    described = cast(MatchDetail, summary(match, seats))
    if is_seated(seats, reader):
        described["invitation"] = match.invitation
    if match.status == Status.FINISHED and not match.sealed:
        described["moves"] = list(match.moves.values("seat", "move", "at"))
    return described


def _seat(seat: Seat | SeatRow) -> SeatResult:
    return {
        "seat": seat.number,
        "player": seat.name,
        "bot": seat.bot or None,
        "bot_account": seat.bot_account,
        "forfeit": seat.forfeit or None,
        "score": seat.score,
        "place": seat.place,
        "breakdown": seat.breakdown,
    }
