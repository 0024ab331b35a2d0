"""Sites that released versions wrote. Every later version must open them, and play on."""

from functools import partial

import psycopg
import pytest

from tests.support import stored_facts
from tests.support.server import ROOT, Server
from tests.support.services import Postgres
from tests.support.stored_facts import holds
from tests.support.stored_site import StoredSite, sign_in, sql
from tests.support.waiting import until

PACKED = sorted((ROOT / "tests/fixtures").glob("site-*.sqlite3.gz"))

REFOLDED = {"site-0.1.0.sqlite3.gz": {"cities": 1724, "two-cities": 1228}}
"""Ada's ratings by today's model, where a site stored others."""

MAIL_TO_COME = """
INSERT INTO accounts_owedmail (player_id, topic, kind, facts, url, urgent, since, due_at)
VALUES (1, 'invitation', 'friend', '{"player": 2}', '/friends/', 0, '2026-01-01', '2999-01-01')
"""

KILLED_AFTER_ONE_MATCH = """
import os
from django.core.management import call_command
from leaderboards.ratings import fold, steps
fold.RUN, differences = 1, steps.differences
steps.differences = lambda run: differences(run) if run[0].finish_order == 1 else os._exit(9)
call_command("verify_matches")
"""


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_each_release_has_its_site_and_its_backup(version):
    assert f"site-{version}.sqlite3.gz" in [path.name for path in PACKED]
    assert (ROOT / f"tests/fixtures/backup-{version}.zip").exists()


def check_contents(site, server):
    ada, bo, _cy = sign_in(server)
    for match, facts in site.facts["matches"].items():
        detail = ada.get(f"matches/{match}/")
        assert (detail["game"], detail["status"]) == (facts["game"], facts["status"])
        assert detail.get("voided", False) == facts["voided"]
        assert detail["rules_version"] == facts.get("rules_version", 1)
        results = [[seat["score"], seat["place"]] for seat in detail["seats"]]
        assert results == [seat[2:] for seat in facts["seats"]]
        own = ada.view(match)
        assert facts["seats"][own["seat"]][:2] == ["ada", own["turn"]]
    refolded = REFOLDED.get(site.packed.name, {})
    ratings = [r | {"rating": refolded.get(r["game"], r["rating"])} for r in site.facts["ratings"]]
    assert holds(ada.get("players/ada/")["ratings"], ratings)
    assert "Ratings agree" in server.manage("rebuild_ratings", "--check").stdout
    (division,) = ada.get("leagues/old/seasons/1/")["divisions"]
    assert holds(division["standings"], site.facts["standings"])
    assert ada.get("events/old/")["status"] == "playing"
    rulings = [ruling["action"] for ruling in ada.get("rulings/")["results"]]
    assert rulings == site.facts.get("rulings", ["void"])
    assert {match["unread"] for match in bo.get("me/matches/")["results"]} == {0}
    chat = bo.get(f"matches/{site.facts['chat']}/chat/")["results"]
    assert "Olá, “neighbour” 🏙" in [line["text"] for line in chat]


@pytest.mark.parametrize("packed", PACKED, ids=lambda path: path.name)
def test_it_opens_and_plays_on(packed, tmp_path):
    site = StoredSite(packed)
    server = site.unpack(tmp_path)
    server.env["PLAZA_SIGN_UP"] = "invitation"
    with server:
        check_contents(site, server)
        stored_facts.check(site.facts, server.url)
        site.play_on(server)
        until(lambda: server.client().get("events/old/")["status"] == "finished")


def test_the_oldest_is_upgraded_in_place_on_postgresql_and_plays_on(tmp_path):
    """The move copies the first release's tables as they are, so PostgreSQL runs each migration."""
    site = StoredSite(PACKED[0])
    site.unpack(tmp_path)
    with Postgres() as postgres:
        server = Server(tmp_path, {"DATABASE_URL": postgres.url})
        server.manage("move_to_postgres")
        applied = "SELECT app, name FROM django_migrations"
        with psycopg.connect(postgres.url) as database:
            assert sorted(database.execute(applied)) == sorted(sql(tmp_path, applied))
        with server:
            check_contents(site, server)
            site.play_on(server)


def test_a_backup_of_the_oldest_is_brought_up_to_date(tmp_path):
    site = StoredSite(PACKED[0])
    old = site.unpack(tmp_path / "old")
    sql(tmp_path / "old", MAIL_TO_COME)
    old.manage("backup", tmp_path / "site.zip")
    server = Server(tmp_path)
    server.manage("restore", "site.zip")
    assert sql(tmp_path, "SELECT kind, url FROM accounts_pendingmail") == [("friend", "/friends/")]
    with server:
        check_contents(site, server)


RUNNING = "ZYFguSH6dB"
"""In the first release's site: three people, who have made 3, 1 and 1 moves."""

GIVEN = "bs2kPZrhdj"
"""Another of its matches."""


def oldest(folder, *changes):
    """Migrating is slow, so a site has several changes that do not meet, each for its own test."""
    server = StoredSite(PACKED[0]).unpack(folder)
    for change in changes:
        change(folder)
    return server


def without_a_clock(folder):
    sql(folder, f"UPDATE games_match SET bank = NULL, deadline = NULL WHERE id = '{RUNNING}'")
    sql(folder, f"UPDATE games_seat SET running_since = NULL WHERE match_id = '{RUNNING}'")


def on_holiday(folder):
    sql(
        folder,
        f"""INSERT INTO games_holiday (player_id, starts_at, ends_at)
        SELECT player_id, datetime(), datetime('now', '20 days')
        FROM games_seat WHERE match_id = '{RUNNING}'""",
    )


def with_quotes(folder):
    sql(
        folder,
        """INSERT INTO games_report
        (id, reporter_id, player_id, source, reason, note, created_at)
        VALUES (99, 1, 2, 'profile', 'spam', '', '2026-01-01')""",
    )
    sql(
        folder,
        """INSERT INTO games_quote (report_id, match_id, room, seat, player_id, text, at, reported)
        SELECT 99, match_id, room, seat, player_id, text, at, 0 FROM games_chatline""",
    )


def with_seats_left_and_given(folder):
    two = f"match_id = '{RUNNING}' AND number < 2"
    sql(folder, f"UPDATE leaderboards_ruling SET unrates_seat = 1, seat = 2, match_id = '{GIVEN}'")
    sql(folder, f"UPDATE games_seat SET forfeit = 'resigned', stand_in = 1 WHERE {two}")
    sql(
        folder,
        f"""INSERT INTO games_move (match_id, seat, move, at)
        SELECT match_id, number, '{{"type": "forfeit", "reason": "resigned"}}', '2026-01-01'
        FROM games_seat WHERE {two}""",
    )


def with_an_ended_knockout(folder, voided=0):
    ended = "format = 'knockout', status = 'finished'"
    sql(folder, f"UPDATE leaderboards_competition SET {ended} WHERE kind = 'event'")
    sql(folder, f"UPDATE games_match SET voided = {voided} WHERE event = 'old'")


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """A site whose upgrade was killed, with its ratings as that left them, started again."""
    server = oldest(tmp_path_factory.mktemp("killed"), without_a_clock)
    assert server.manage("shell", "-c", KILLED_AFTER_ONE_MATCH, check=False).returncode == 9
    winners = "SELECT max(after) FROM leaderboards_ratingchange GROUP BY finish_order LIMIT 2"
    halfway = sql(server.folder, winners)
    with server:
        yield server, halfway


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    voided_final = partial(with_an_ended_knockout, voided=1)
    changes = with_quotes, with_seats_left_and_given, voided_final
    server = oldest(tmp_path_factory.mktemp("troubled"), *changes)
    server.manage("migrate")
    return server.folder


@pytest.fixture(scope="module")
def resting(tmp_path_factory):
    changes = without_a_clock, on_holiday, with_an_ended_knockout
    server = oldest(tmp_path_factory.mktemp("resting"), *changes)
    server.manage("migrate")
    return server.folder


def test_an_upgrade_that_is_killed_is_finished_by_the_next_start(killed):
    server, halfway = killed
    assert halfway == [(1660,), (1587,)]  # One by each model.
    check_contents(StoredSite(PACKED[0]), server)
    assert sql(server.folder, "SELECT * FROM leaderboards_pendingrecount") == []


def test_a_running_rated_match_with_no_clock_gets_one_with_notice(killed):
    server, week = killed[0], 7 * 24 * 3600
    view, folder = sign_in(server)[0].view(RUNNING), server.folder
    assert [seat for seat, c in enumerate(view["clocks"]) if c["running"]] == view["awaiting"]
    assert all(week - 3600 < clock["remaining"] <= week for clock in view["clocks"])
    assert sql(folder, f"SELECT deadline > 0 FROM games_match WHERE id = '{RUNNING}'") == [(1,)]
    told = sql(folder, "SELECT url FROM accounts_notice WHERE kind = 'clock_added'")
    assert told == [(f"/matches/{RUNNING}/",)] * 3


def test_a_clock_that_the_upgrade_gives_stands_still_for_a_holiday(resting):
    clocks = "SELECT running_since, away_until IS NOT NULL FROM games_seat"
    assert sql(resting, f"{clocks} WHERE match_id = '{RUNNING}'") == [(None, 1)] * 3


def test_stored_chat_and_quotes_move_into_rooms_whole(troubled, tmp_path):
    oldest(tmp_path, with_quotes)
    tables, rest = ("games_chatline", "games_quote"), "id, seat, player_id, text, at"
    before = [sql(tmp_path, f"SELECT match_id, room, {rest} FROM {t} ORDER BY id") for t in tables]
    counts = sql(tmp_path, "SELECT id, lines FROM games_match WHERE lines > 0 ORDER BY id")
    after = [
        sql(troubled, f"SELECT room_id, audience, {rest} FROM {t} ORDER BY id") for t in tables
    ]
    assert all(before)
    assert after == before
    assert sql(troubled, "SELECT match_id, latest FROM games_room ORDER BY id") == counts


def test_stored_seats_that_left_early_or_were_given_away_are_unrated(troubled):
    unrated = "SELECT match_id, number, left_early_at IS NOT NULL FROM games_seat WHERE NOT rated"
    assert sorted(sql(troubled, unrated)) == [(RUNNING, 1, 1), (GIVEN, 2, 0)]


def test_a_knockout_that_ended_on_a_voided_final_is_open_again(troubled, resting):
    status = "SELECT status FROM leaderboards_competition WHERE kind = 'event'"
    assert (sql(troubled, status), sql(resting, status)) == ([("playing",)], [("finished",)])
