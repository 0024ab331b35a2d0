"""Filling a site with players and matches, much faster than its API could."""

import random
import secrets

import msgspec
from django.db import connection, transaction

from accounts.authentication import tokens
from accounts.models import Player
from benchmarks.big_site import copy_rows, run_sql
from games.clocks.pace import Clock
from games.models import Match, Move, Seat
from games.play import writer
from games.play.match_spec import Table
from games.play.progress import advance
from games.play.store.transaction import locked
from tests.support.cast import play_out

LIVE = Clock(3600, 10)
TURN_BASED = Clock(3 * 86400, 86400)
FURTHEST = 76
"""Of the 84 moves in a match of Between Two Cities for four, which leaves some to be timed."""


@transaction.atomic
def tables(count: int, seats: int, game: str, under_way: bool) -> None:
    """Prints each match's id and its players' tokens. Those under way have clocks."""
    chance = random.Random(0)
    for _ in range(count):
        people = new_players(seats)
        match = writer.start_table(Table(game, seats, clock=LIVE if under_way else None), people)
        if under_way:
            _skip(match.id, chance.randrange(FURTHEST), chance)
        print(match.id, *map(tokens.issue, people))


def waiting(count: int) -> None:
    match = writer.start_table(Table("two-cities", 4, clock=TURN_BASED), new_players(4))
    _skip(match.id, 6, random.Random(0))
    multiply(match.id, count)


def finished(count: int) -> None:
    match = play_out(writer.start_table(Table("two-cities", 4), new_players(4)).id)
    multiply(match, count, finish_order="-n", history_position="-n")


def new_players(count: int) -> list[Player]:
    return Player.objects.bulk_create(
        Player(username=f"p{secrets.token_hex(6)}") for _ in range(count)
    )


def _skip(match_id: str, moves: int, chance: random.Random) -> None:
    """Makes that many random moves in one change."""
    with locked(match_id) as change:
        match, log = change.match, []
        rules, state = match.rules, match.position
        for _ in range(moves):
            seat = change.seats[chance.choice(rules.awaiting(state))]
            move = chance.choice(rules.legal(state, seat.number))
            state, entry = rules.apply(state, seat.number, move), msgspec.to_builtins(move)
            log.append(Move(match=match, seat=seat.number, turn=seat.turn, move=entry))
            seat.turn += 1
        Move.objects.bulk_create(log)
        for seat in change.seats:
            seat.save(update_fields=["turn"])
        advance(change, state)


def multiply(match_id: str, count: int, **changed: str) -> None:
    """Copies a match, with its seats and its moves, until there are that many."""
    if connection.vendor == "postgresql":
        run_sql("SET session_replication_role = replica")  # Checking foreign keys would take long.
    run_sql("CREATE TEMP TABLE plan (n int, copy text)")
    with transaction.atomic(), connection.cursor() as cursor:
        copies = [(n, secrets.token_hex(5)) for n in range(1, count)]
        cursor.executemany("INSERT INTO plan VALUES (%s, %s)", copies)
    original = f"plan, games_match old WHERE old.id = '{match_id}'"
    copy_rows(Match, original, id="copy", **changed)
    for model in (Seat, Move):
        own = f"plan, {model._meta.db_table} old WHERE match_id = '{match_id}' ORDER BY n, old.id"
        copy_rows(model, own, match_id="copy")
    if connection.vendor == "postgresql":
        run_sql("VACUUM ANALYZE")
        run_sql("CHECKPOINT")  # Or writing all this out would slow whatever is measured next.
