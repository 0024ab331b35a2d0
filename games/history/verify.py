"""Checking what is stored of a match against a replay of its log."""

import json

import msgspec

from games import signals
from games.models import Match, Status, Transcript
from games.rules.places import places
from games.rules.protocol import IllegalMove
from games.rules.replay import replay


def difference(match: Match) -> str | None:
    """The first way in which the match differs from its replay, if any."""
    seats, moves = match.load_seats(), list(match.moves.all())
    if not match.state:
        return "it has moves but never started" if moves else None
    try:
        log = [(move.seat, move.move) for move in moves]
        seed = bytes.fromhex(match.seed)
        state, forfeited = replay(match.rules, seed, match.seat_count, match.options, log)
        if state != match.snapshot(seats).position:
            return "its state is not the one that its moves lead to"
    except (IllegalMove, msgspec.MsgspecError, LookupError, ValueError) as error:
        return f"it does not replay: {error!r}"

    for seat in seats:
        turns = [m.turn for m in moves if m.seat == seat.number and m.turn is not None]
        if turns != list(range(seat.turn)) or bool(seat.forfeit) != (seat.number in forfeited):
            return f"seat {seat.number} disagrees with the log"
    if bool(match.rules.awaiting(state)) != (match.status in (Status.PLAYING, Status.ABORTED)):
        return f"its moves do not leave it {match.status}"
    if match.status == Status.FINISHED:
        outcomes = match.rules.result(state)
        for seat, outcome, place in zip(seats, outcomes, places(outcomes, forfeited), strict=True):
            breakdown = json.loads(json.dumps(outcome.breakdown))
            placed = seat.earned_place == place and (seat.place == place or match.places_ruled)
            if not placed or (seat.score, seat.breakdown) != (outcome.score, breakdown):
                return f"seat {seat.number} should score {outcome.score} in place {place}"
        # Parsed, since PostgreSQL gives a move's keys in another order than SQLite.
        if json.loads(bytes(Transcript.of([match])[0])) != json.loads(Transcript.write_out(match)):
            return "its transcript is not its log"
    copies = signals.match_checked.send(Match, match=match, seats=seats)
    return next((fault for _receiver, fault in copies if fault), None)
