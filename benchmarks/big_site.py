"""A site with a long past, made in SQL from copies of a few matches that were really played.

A copy has its seats, rating changes and transcript, but no rows of moves: no list reads those.
"""

import random
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django.db import connection
from django.db.models import Model

from accounts.models import Player
from games.clocks.pace import Clock
from games.models import Appearance, Deal, Match, Seat, Transcript
from games.play import writer
from games.play.match_spec import Table
from leaderboards import rulings
from leaderboards.competitions import founding
from leaderboards.models import (
    Competition,
    DailyResult,
    DailyStanding,
    Rating,
    RatingChange,
    Ruling,
    Totals,
)
from tests.support.cast import play_out

TABLES = [("two-cities", 3), ("two-cities", 4), ("two-cities", 5), ("cities", 2), ("cities", 4)]
TABLES += [("link-city", 3)]
MATCHES_A_PLAYER = 20
MATCHES_A_DAY = 144


def play_originals(tables: Sequence[tuple[str, int]] = TABLES) -> list[Match]:
    most = max(seats for _game, seats in tables)
    people = [Player.objects.create_user(f"first{n}", is_staff=True) for n in range(most)]
    for kind, more in (("league", {"group_size": 6}), ("event", {"format": "swiss"})):
        fields: dict[str, Any] = {"slug": kind, "name": kind, "game": "cities", "seats": 3, **more}
        founding.found(people[0], kind, Clock(3600, 10), **fields)
    ids = [play_out(writer.start_table(Table(g, n), people[:n]).id) for g, n in tables]
    steward = Player.objects.create_user("steward", is_staff=True)
    for action in ("void", "restore"):
        rulings.issue(ids[0], steward, action=action, reason="To have one to copy.")
    return list(Match.objects.filter(pk__in=ids).order_by("finish_order"))


def grow(originals: list[Match], size: int) -> None:
    """Adds players and matches, until there are that many matches."""
    run_sql("SET session_replication_role = replica")  # Checking foreign keys would take long.
    known = Player.objects.filter(username__startswith="p").order_by("id")
    wanted = range(known.count(), size // MATCHES_A_PLAYER)
    Player.objects.bulk_create(Player(username=f"p{n}") for n in wanted)
    _plan(originals, size - Match.objects.count(), list(known.values_list("id", flat=True)))

    finished = f"timestamptz '2024-01-01 UTC' + n * interval '1 day' / {MATCHES_A_DAY}"
    copy_rows(
        Match,
        "plan JOIN games_match old ON old.id = original ORDER BY n",
        id="copy",
        created_at=f"{finished} - interval '1 hour'",
        finished_at=finished,
        finish_order="n",
        history_position="n",
        league="CASE WHEN mod(n, 5) = 0 THEN 'league' || mod(n / 5, 20) ELSE '' END",
        event="CASE WHEN mod(n, 10) = 1 THEN 'event' || n / 500 ELSE '' END",
    )
    copy_rows(
        Transcript, "plan JOIN games_transcript old ON old.match_id = original", match_id="copy"
    )
    seats = "plan JOIN games_seat old ON old.match_id = original ORDER BY n"
    copy_rows(Seat, seats, match_id="copy", player_id="players[old.number + 1]")
    appeared = """
        plan JOIN games_match m ON m.id = original JOIN games_seat s ON s.match_id = original
        JOIN games_appearance old ON (position, old.player_id) = (history_position, s.player_id)
        ORDER BY n
    """
    copy_rows(
        Appearance, appeared, player_id="players[s.number + 1]", position="n", finish_order="n"
    )
    _rate()
    _total()
    _add_competitions()
    run_sql("UPDATE games_historyhead SET position = (SELECT max(n) FROM plan); DROP TABLE plan")
    run_sql("VACUUM ANALYZE")


def _plan(originals: list[Match], count: int, players: list[int]) -> None:
    """The kth keenest plays in proportion to 1 / (k + 10), so a few play a great deal."""
    chance = random.Random(count)
    keenness = list(accumulate(1 / (k + 10) for k in range(len(players))))
    first = Match.objects.order_by("-history_position")[0].history_position or 0
    run_sql("CREATE TEMP TABLE plan (n int, copy text, original text, players bigint[])")
    with connection.cursor() as cursor, cursor.copy("COPY plan FROM STDIN") as plan:
        for n in range(first + 1, first + 1 + count):
            original, seated = chance.choice(originals), list[int]()
            while len(set(seated)) < original.seat_count:
                seated = chance.choices(players, cum_weights=keenness, k=original.seat_count)
            plan.write_row((n, chance.randbytes(5).hex(), original.id, seated))
    run_sql("ANALYZE")


def _rate() -> None:
    run_sql(f"""
        INSERT INTO {Rating._meta.db_table} (player_id, game, board, mu, sigma, shown, matches)
        SELECT player_id, game, 'players', 25, 3, 1000 + mod(player_id * 7919, 1000), count(*)
        FROM games_seat JOIN games_match m ON m.id = match_id WHERE m.rated GROUP BY player_id, game
        ON CONFLICT (player_id, game, board) DO UPDATE SET matches = excluded.matches
    """)
    run_sql(f"ANALYZE games_match, {Rating._meta.db_table}")
    steps = f"""
        plan JOIN games_match m ON m.id = original
        JOIN {RatingChange._meta.db_table} old ON old.match_id = original
        JOIN {Rating._meta.db_table} r ON (r.player_id, r.game) = (players[old.seat + 1], m.game)
        ORDER BY n
    """
    copy_rows(RatingChange, steps, match_id="copy", rating_id="r.id", finish_order="n")
    day = f"date '2024-01-01' + n / {MATCHES_A_DAY}"
    run_sql(f"""
        INSERT INTO {Deal._meta.db_table} (game, seed, day, closes_at, sealed, filling)
        SELECT DISTINCT 'link-city', '', {day}, {day} + 1, false, false FROM plan
        ON CONFLICT DO NOTHING
    """)
    run_sql(f"""
        INSERT INTO {DailyResult._meta.db_table} (deal_id, player_id, board, percentile)
        SELECT d.id, unnest(players), 'players', mod(n * 37, 100)
        FROM plan JOIN games_match m ON m.id = original
        JOIN {Deal._meta.db_table} d ON (d.game, d.day) = (m.game, {day}) ON CONFLICT DO NOTHING
    """)
    run_sql(f"""
        INSERT INTO {DailyStanding._meta.db_table} (player_id, game, board, mean, matches)
        SELECT player_id, 'link-city', board, avg(percentile), count(*)
        FROM {DailyResult._meta.db_table} GROUP BY player_id, board
        ON CONFLICT (player_id, game, board)
        DO UPDATE SET mean = excluded.mean, matches = excluded.matches
    """)


def _total() -> None:
    """Everyone gets the site's sums: what a profile costs does not depend on the figures."""
    run_sql(f"""
        INSERT INTO {Totals._meta.db_table} (player_id, game, seats, places, points)
        SELECT p.id, game, seats, places, points FROM accounts_player p, {Totals._meta.db_table}
        WHERE player_id IS NULL ON CONFLICT DO NOTHING
    """)


def _add_competitions() -> None:
    each = f"plan, {Competition._meta.db_table} old WHERE slug = kind AND mod(n, 500) = 0"
    copy_rows(Competition, each, slug="kind || n / 500")
    ruling = f"(SELECT * FROM {Ruling._meta.db_table} ORDER BY id LIMIT 1) old"
    copy_rows(Ruling, f"plan, {ruling} WHERE mod(n, 100) = 0", match_id="copy")


def copy_rows(model: type[Model], source: str, **changed: str) -> None:
    """Each column is that of the row `old`, unless it is given."""
    fields = [field for field in model._meta.concrete_fields if not field.auto_created]
    values = {f'"{f.column}"': changed.get(f.attname, f'old."{f.column}"') for f in fields}
    columns, selected = ", ".join(values), ", ".join(values.values())
    run_sql(f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {selected} FROM {source}")


def run_sql(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
