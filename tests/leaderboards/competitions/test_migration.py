"""The first release's site, with every sort of fixture added, is upgraded on each database."""

import json
from contextlib import ExitStack

import pytest

from tests.support.server import ROOT, Server
from tests.support.services import Postgres
from tests.support.stored_site import StoredSite, sql

pytestmark = pytest.mark.sqlite_only  # It starts a PostgreSQL of its own.

SITE = StoredSite(ROOT / "tests/fixtures/site-0.1.0.sqlite3.gz")

TABLES = [
    # Round, match, what became of it, and the status and number that its fixture should get.
    (1, "LFseivXcMA", "places_ruled = 1", "counted", 1),
    (1, None, "", "bye", None),
    (1, "TpN3Z7fVwa", "status = 'aborted'", "aborted", 3),
    (2, "yS4WfDnr9C", "sealed = 1, deal_id = 1", "counted", 1),
    (2, "GhyNrXLbPu", "sealed = 1, deal_id = 1, voided = 1", "voided", 2),
    (3, "GVbbXi24F7", "sealed = 1, deal_id = 2", "playing", 1),
    (3, "7XumSb2RuJ", "sealed = 1, deal_id = 2, voided = 1", "playing", 2),
]

STANDINGS = [
    # As they were read from the matches: rank, name, points, played, wins and shares.
    [1, "ada", "9", 2, 1, "81/41"],
    [2, "bo", "9", 2, 1, "80/43"],
    [3, "dee", "10/3", 0, 0, "0"],
    [4, "cy", "2", 2, 0, "40/41"],
]

# Builds the first release's tables on PostgreSQL, and fills them from its SQLite file.
AS_RELEASED = """
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
old = {"ENGINE": "django.db.backends.sqlite3", "NAME": "data/plaza.sqlite3"}
connections.settings["old"] = connections.configure_settings({"default": old})["default"]
applied = sorted(dict(MigrationExecutor(connections["old"]).loader.applied_migrations))
state = MigrationExecutor(connection).migrate(list(dict(applied).items()))
models = [m for m in state.apps.get_models(include_auto_created=True) if not m._meta.proxy]
with transaction.atomic(), connection.cursor() as cursor:
    for model in models:
        cursor.execute(f"DELETE FROM {model._meta.db_table}")
        for row in model.objects.using("old"):
            row.save_base(raw=True, using="default", force_insert=True)
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        cursor.execute(statement)
"""

UPGRADE = """
import importlib, json
from django.core.management import call_command
from django.db import connection
from games.models import Match
from leaderboards.competitions import fixtures, stages
from leaderboards.models import Competition, Fixture, FixtureSeat, Ruling
importlib.import_module("leaderboards.migrations.0008_copy_results").BATCH = 2
call_command("migrate", verbosity=0)
def table(slug, kind):
    competition = Competition.objects.get(slug=slug, kind=kind)
    (section,) = stages.running(competition).standings(competition)
    return [[r.rank, e.name, r.points, r.played, r.wins, r.shares] for r, e in section.rows]
print(json.dumps({
    "vendor": connection.vendor,
    "mixed": table("mixed", "event"),
    "league": table("old", "league"),
    "fixtures": list(Fixture.objects.filter(stage__gt=10).values_list("status", "number")),
    "sealed": list(FixtureSeat.objects.filter(fixture__stage=13).values_list("score", "place")),
    "faults": [fixtures.check_result(match, match.load_seats()) for match in Match.objects.all()],
    "rulings": list(Ruling.objects.values_list("match", "fixture__match")),
}, default=str))
"""


def copy_row(folder, table, original, **changed):
    columns = [name for _, name, *_ in sql(folder, f"PRAGMA table_info({table})")]
    values = ", ".join(str(changed.get(name, f'"{name}"')) for name in columns)
    sql(folder, f"INSERT INTO {table} SELECT {values} FROM {table} WHERE id = {original}")


def add_mixed_event(folder):
    """Its tables are the site's casual matches. Dee takes the bye, and the bots' seats."""
    dee = dict.fromkeys(("username", "spelling", "look"), "'dee'")
    copy_row(folder, "accounts_player", 3, id=4, **dee)
    copy_row(folder, "leaderboards_competition", 2, id=3, slug="'mixed'", rounds=3)
    copy_row(folder, "leaderboards_draw", 1, id=2, competition_id=3, entries="'[11, 12, 13, 14]'")
    for n in (1, 2, 3, 4):
        copy_row(folder, "leaderboards_entry", 4, id=10 + n, competition_id=3, player_id=n)
    for n, like in ((1, 1), (2, 1), (3, 2)):  # The first two have ended.
        copy_row(folder, "leaderboards_stage", like, id=10 + n, competition_id=3, number=n)
    sql(folder, "INSERT INTO games_deal (game, seed, sealed) VALUES ('a', '', 1), ('b', '', 1)")
    for stage, match, change, *_ in TABLES:
        seats = f"SELECT player_id FROM games_seat WHERE match_id = '{match}' ORDER BY number"
        lineup = [10 + (player or 4) for (player,) in sql(folder, seats)] or [14]
        row = {"stage_id": 10 + stage, "match_id": repr(match) if match else "NULL"}
        copy_row(folder, "leaderboards_fixture", 4, id="NULL", lineup=f"'{lineup}'", **row)
        if match:
            sql(folder, f"UPDATE games_match SET event = 'mixed', {change} WHERE id = '{match}'")
    last = "match_id = 'yS4WfDnr9C' AND place = 3"
    sql(folder, f"UPDATE games_seat SET forfeit = 'resigned' WHERE {last}")


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_fixtures_take_their_results_and_the_standings_stay(tmp_path, vendor):
    server = SITE.unpack(tmp_path)
    add_mixed_event(tmp_path)
    with ExitStack() as stack:
        if vendor == "postgresql":
            server = Server(tmp_path, {"DATABASE_URL": stack.enter_context(Postgres()).url})
            server.manage("shell", "-c", AS_RELEASED)
        found = json.loads(server.manage("shell", "-c", UPGRADE).stdout.splitlines()[-1])
    assert (found["vendor"], found["mixed"]) == (vendor, STANDINGS)
    stored = [
        [row["rank"], row["player"], f"{row['points']:g}", row["played"], row["wins"]]
        for row in SITE.facts["standings"]
    ]
    assert [row[:5] for row in found["league"]] == stored
    assert found["fixtures"] == [[status, number] for *_, status, number in TABLES]
    assert found["sealed"] == [[None, None]] * 6
    assert found["faults"] == [None] * 10
    assert found["rulings"] == [["F78dqT9Wkt"] * 2]
