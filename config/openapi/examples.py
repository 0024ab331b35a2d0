"""Examples for each game, made by playing it, so that they cannot go stale."""

import hashlib
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

import msgspec

from accounts.models import Player
from games.history.summary import summary
from games.models import Match, Seat, Status
from games.models.snapshot import SeatSnapshot, Snapshot
from games.play.envelope import envelope
from games.rules.places import places
from games.rules.protocol import Game

_ID = "Qx7Lm2Tb"
_SEED = hashlib.sha256(b"example").digest()
_BEGAN = datetime(2026, 5, 1, 18, 30, tzinfo=UTC)
_NAMES = ("ada", "bo", "cy", "di", "ed", "flo", "gus")


def of_game(game: Game) -> dict[str, Any]:
    """By the name of the component, without the game's prefix."""
    rules, count, chance = game.rules, game.seats[0], Random(0)
    start = state = rules.start(_SEED, count, rules.options_type())
    log: list[dict[str, Any]] = []
    while awaited := rules.awaiting(state):
        move = chance.choice(rules.legal(state, awaited[0]))
        log.append(
            {"seat": awaited[0], "move": move, "at": _BEGAN + timedelta(seconds=9 * len(log))}
        )
        state = rules.apply(state, awaited[0], move)
    seats = tuple(SeatSnapshot(n, _NAMES[n], player=n) for n in range(count))
    stored = msgspec.json.encode(start).decode()
    opening = Snapshot(_ID, game.slug, game.version, "playing", count, count, seats, stored)
    finished = _finished(game, state, log[-1]["at"])
    examples = {
        "Move": log[0]["move"],
        "Envelope": envelope(opening, rules.awaiting(start)[0]),
        "MatchSummary": finished,
        "MatchDetail": {**finished, "moves": log[:3]},
        "ExportedMatch": {**finished, "moves": log[:3], "cursor": "h1042"},
    }
    return dict(msgspec.json.decode(msgspec.json.encode(examples)))


def _finished(game: Game, state: Any, ended: Any) -> dict[str, Any]:
    outcomes = game.rules.result(state)
    match = Match(
        id=_ID,
        game=game.slug,
        status=Status.FINISHED,
        rated=not game.cooperative,
        rules_version=game.version,
        seed=_SEED.hex(),
        seed_chosen=False,
        private=False,
        options={},
        seat_count=len(outcomes),
        created_at=_BEGAN,
        started_at=_BEGAN,
        finished_at=ended,
    )
    seats = [
        Seat(
            number=n,
            player=Player(pk=n + 1, username=_NAMES[n]),
            score=outcome.score,
            place=place,
            breakdown=outcome.breakdown,
        )
        for n, (outcome, place) in enumerate(zip(outcomes, places(outcomes), strict=True))
    ]
    return dict(summary(match, seats))
