"""Games are taken from a site that is in use, and put back."""

import json
import logging
import re
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.conf import settings
from django.contrib import admin
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.lib import background
from accounts.models import Player
from accounts.notifications import inbox
from accounts.privacy import deletion
from accounts.signals import schema_ready, site_starting
from config.monitoring.metrics import queue_ages
from games import plugins, tasks
from games.boards.registry import BOARDS, uninstalled
from games.clocks import holidays
from games.models import Analysis, Deal, Match, Seat
from games.play import writer
from games.rules.registry import GAMES
from leaderboards.console import timing
from leaderboards.models import Competition
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import PendingRecount, Rating
from leaderboards.statistics import counting
from tests.config.who_may.test_who_may import Visitors, entries
from tests.support import events
from tests.support.cast import SEED, Person, play_for_real, play_out, refusal
from tests.support.history import body, exported
from tests.support.server import ROOT
from tests.support.stored_site import BANK, StoredSite, sign_in, sql
from tests.support.waiting import until

UNAVAILABLE = (409, "game_unavailable")
MONTH = timedelta(days=30)
CLOCK = {"bank": 3600, "increment": 0}


def start():
    uninstalled.cache_clear()
    schema_ready.send(None)
    site_starting.send(None)


@contextmanager
def without(*slugs):
    """The site is started with these games, then without them, and at the end with them again."""
    start()
    registries = [(each, dict(each)) for each in (GAMES, BOARDS, plugins.packages())]
    try:
        for registry, _whole in registries:
            for slug in slugs:
                del registry[slug]
        start()
        yield
    finally:
        for registry, whole in registries:
            registry.clear()
            registry.update(whole)
        uninstalled.cache_clear()
    start()


@pytest.fixture(autouse=True)
def queued(monkeypatch, caplog):
    """The tasks that were queued. No test may log an error, as a failing sweep would."""
    calls = []
    monkeypatch.setattr(background, "queue", lambda task, *args: calls.append((task.name, *args)))
    yield calls
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def sweep():
    """Runs every periodic task, and gives the statements by which they changed rows."""
    changes = []

    def note(execute, sql, params, many, context):
        result, verb = execute(sql, params, many, context), sql.split()[0]
        if "django_session" in sql:
            return result
        if verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount):
            changes.append(sql)
        return result

    with connection.execute_wrapper(note):
        for periodic in settings.CELERY_BEAT_SCHEDULE.values():
            import_string(periodic["task"])()
    return changes


def run(*command):
    call_command(*command, stdout=(output := StringIO()))
    return output.getvalue()


def clocks(person, match):
    return [
        (round(each["remaining"], -1), each["running"]) for each in person.view(match)["clocks"]
    ]


def respond(visitors, entry, game):
    """As the first of those whom the route is for who has an account, and then undone."""
    who = next(each for each in ("player", "organiser", "staff") if each in entry.who)
    path, fields = entry.path, entry.fields
    for name, value in visitors.names.items():
        path, fields = (text.replace(f"{{{name}}}", str(value)) for text in (path, fields))
    path, fields = path.replace("/cities/", f"/{game}/"), fields.replace('"cities"', f'"{game}"')
    cache.clear()
    send = getattr(Client(headers={"Cookie": visitors.cookies[who]}), entry.method.lower())
    kind = {"content_type": "application/json"} if path.startswith("/api/") else {}
    with transaction.atomic():
        response = send(path) if entry.method == "GET" else send(path, json.loads(fields), **kind)
        transaction.set_rollback(True)
    return response


NEEDS_RULES = re.compile(
    r"""(GET|POST)\ (/api/v1)?/games/[a-z-]+/.*
    | \w+\ (/api/v1)?/matches/\{\w+}/(replay/.*|picture.png|states/1/|view/|moves/|analysis/)
    | GET\ /api/v1/matches/\{\w+}/decisions/
    | POST\ (/api/v1)?/matches/\{\w+}/(bots|accept|resign|return|rematch|hint)/
    | POST\ (/api/v1)?/matches/\{\w+}/(analyse/|analysis/.+|branch/|branches/)
    | POST\ /api/v1/matches/\{running}/chat/
    | GET\ /matches/\{(running|sealed)}/
    | POST\ /api/v1/(matches|leagues|events|leagues/waiting/seasons|events/later/rounds)/
    | POST\ (/api/v1)?/(seeks|quick-play)/
    | POST\ /api/v1/events/(cup/copy|cup/extra-time|later/pairings/swap)/
    | GET\ /api/v1/events/later/pairings/
    | GET\ /events/twins/rounds/1/deal/""",
    re.VERBOSE,
)


@pytest.mark.sqlite_only
def test_each_route_either_works_as_before_or_says_that_the_game_is_unavailable(db):
    visitors, faults = Visitors(), []
    # The OpenAPI document is built once, and must not be built while games are taken.
    routes = [e for e in entries() if e.who and not e.path.endswith(("/schema/", "/docs/"))]
    before = [respond(visitors, entry, "two-cities").status_code for entry in routes]
    with without("two-cities", "link-city"):
        for entry, status in zip(routes, before, strict=True):
            response, line = respond(visitors, entry, "two-cities"), f"{entry.method} {entry.path}"
            text = "" if response.streaming else response.content.decode(errors="replace")
            if NEEDS_RULES.fullmatch(line):
                reason = "game_unavailable" if "/api/" in line else "is not installed"
                good = response.status_code == 409 and reason in text
            else:
                good = response.status_code == status
            if not good or re.search(r"static/\w+/games/(two-cities|link-city)/", text):
                faults.append(f"{line}: {status}, and now {response.status_code}")
        staff = visitors.cast["staff"].browser()
        for model in admin.site._registry:
            if model._meta.app_label != "accounts" and (row := model.objects.first()):
                listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
                assert staff.get(listing).status_code == 200
                assert staff.get(f"{listing}{row.pk}/change/").status_code in (200, 302)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", ["two-cities", "link-city"])
@pytest.mark.slow
def test_results_read_the_same_without_the_game(ada, bo, game, tmp_path):
    match = play_out(ada.open_table(bo, game=game))
    play_out(ada.open_table(game=game, bots=["easy"]))
    inbox.notify([ada.player.pk], "clock", "/", game=game, seconds=60)
    title, browser = str(BOARDS[game].title), ada.fresh_browser()

    def readings():
        paths = [f"matches/{match}/", f"matches/{match}/ratings/", "players/ada/"]
        paths += ["players/ada/opponents/", "players/ada/opponents/bo/", "players/ada/ratings/"]
        run("dump_history", tmp_path)
        profile = browser.get("/players/ada/").content.decode()
        return [
            *(ada.get(path).json() for path in paths),
            *(ada.get(path, game=game).json() for path in ("matches/", "events/", "leagues/")),
            ada.get("players/ada/ratings/", game=game).status_code,
            ada.get(f"leaderboards/{game}/", board="bots", provisional=True).json(),
            ada.get("me/matches/", status="finished").json(),
            exported(ada, game=game),
            body(ada.get("matches/export/", game=game, format="csv")),
            (tmp_path / "SHA256SUMS").read_text(),
            json.loads(body(browser.get("/accounts/data/download/")))["matches"],
            re.findall(r'<section class="card panel".*?</section>', profile, re.DOTALL)[0],
        ]

    before = readings()
    assert len(exported(ada, game=game)) == 2
    with without(game):
        assert readings() == before
        PendingRecount.objects.create()
        assert "Ratings agree" in run("rebuild_ratings", "--check")
        assert not PendingRecount.objects.exists()
        assert readings() == before
        assert "skipped, since their rules are not installed: 2." in run("verify_matches")
        for path in ("/accounts/inbox/", f"/leaderboards/{game}/", f"/matches/{match}/"):
            page = browser.get(path)
            assert page.status_code == 200
            assert title in page.content.decode()
        assert game not in [each["id"] for each in ada.get("games/").json()["results"]]
        assert refusal(ada.get("games/chess/")) == (404, "not_found")
        assert refusal(ada.get("matches/", game="chess")) == (400, "invalid")
    assert readings() == before
    assert "Matches replayed: 2." in run("verify_matches")


def test_unfinished_work_waits_and_then_goes_on(ada, bo, later, queued):
    later(timedelta())
    timed = play_for_real(ada.open_table(bo, clock=CLOCK))
    with_bot, empty = ada.open_table(bots=["easy"], hints=True), ada.open_table(seats=3)
    unscored, analysed = play_out(ada.open_table(bo), score=False), play_out(ada.open_table(bo))
    assert ada.post(f"matches/{with_bot}/hint/").status_code < 300
    assert ada.post(f"matches/{analysed}/analysis/").status_code < 300
    later(timedelta(minutes=10))
    sweep()
    before = clocks(ada, timed)
    assert (3000, True) in before
    with without("two-cities"):
        assert bo.get("tables/").json()["results"] == []
        assert not any(each["my_turn"] for each in ada.get("me/matches/").json()["results"])
        assert refusal(bo.post(f"matches/{empty}/join/")) == UNAVAILABLE
        later(MONTH)
        queued.clear()
        assert (sweep(), queued) == ([], [])
        tasks.score(unscored)  # As if it were left in the queue.
        tasks.close_table(empty)
        start()
    assert clocks(ada, timed) == before
    assert [each["id"] for each in bo.get("tables/").json()["results"]].count(empty) == 1
    later(timedelta(minutes=1))
    assert max(queue_ages().values()) < 61
    sweep()
    names = {(name.rpartition(".")[2], *arguments) for name, *arguments in queued}
    analysis = Analysis.objects.get().pk
    assert names >= {("move_bots", with_bot), ("score", unscored), ("analyse", analysis)}
    assert ("close_table", empty) not in names
    assert [seat["forfeit"] for seat in ada.detail(play_out(timed))["seats"]] == [None, None]
    assert "All agree" in run("verify_matches")


def test_one_who_misses_the_return_of_the_game_loses_no_rating(ada, bo, later):
    match = play_for_real(ada.open_table(bo, clock=CLOCK))
    with without("two-cities"):
        later(MONTH)
    later(timedelta(hours=2))
    writer.time_out(match)
    assert {seat.rated for seat in Seat.objects.filter(match=match, forfeit="timeout")} == {False}


def test_a_match_of_a_missing_version_waits_while_others_are_played(ada, bo, later):
    later(timedelta())
    old, new = (ada.open_table(bo, clock=CLOCK) for _ in range(2))
    before = clocks(ada, old)
    Match.objects.filter(pk=old).update(rules_version=99)
    start()
    assert refusal(ada.get(f"matches/{old}/view/")) == UNAVAILABLE
    page = ada.browser().get(f"/matches/{old}/")
    assert page.status_code == 409
    assert "Version 99" in page.content.decode()
    assert ada.detail(play_out(new))["status"] == "finished"
    counting.catch_up(seconds=0)
    later(MONTH)
    assert sweep() == []
    Match.objects.filter(pk=old).update(rules_version=GAMES["two-cities"].version)
    start()
    assert clocks(ada, old) == before


def test_players_can_take_a_holiday_or_leave_the_site_meanwhile(ada, bo, cy, later):
    match = play_for_real(ada.open_table(bo, cy, seed=SEED, clock={"bank": 3 * 86400}))
    bo.open_table(seats=3)
    with without("two-cities"):
        holidays.begin(ada.player, 1)
        holidays.begin(cy.player, 30)
        deletion.delete(bo.player)
        assert not Player.objects.get(pk=bo.player.pk).leaving
        later(timedelta(days=2))
        sweep()
        assert sweep() == []
    view = ada.view(match)
    assert [(seat["away"], seat["forfeit"]) for seat in view["seats"]] == [
        (False, None),
        (False, "resigned"),
        (True, None),
    ]
    assert ada.detail(play_out(match))["status"] == "finished"
    assert "All agree" in run("verify_matches")


def test_a_ruling_meanwhile_changes_ratings_at_once_and_totals_on_the_return(ada, bo):
    match, staff = play_out(ada.open_table(bo)), Person("staff", is_staff=True)
    with without("two-cities"):
        ruled = staff.post(f"matches/{match}/rulings/", action="void", reason="Collusion.")
        assert ruled.status_code == 201
        assert not Rating.objects.filter(matches__gt=0).exists()
    assert sum(row.matches for row in Totals.objects.all()) == 0


def test_a_daily_deal_waits_for_its_tries(ada, bo, later):
    match = ada.open_table(bo, game="link-city", daily=True)
    later(timedelta())
    left = Deal.objects.get().closes_at - timezone.now()
    with without("link-city"):
        later(MONTH)
        assert sweep() == []
    deal = Deal.objects.get()
    assert deal.sealed
    assert deal.closes_at - timezone.now() == left
    assert ada.detail(play_out(match))["status"] == "finished"


def test_competitions_hold_still_and_lose_no_time(ada, later):
    later(timedelta())
    now = timezone.now()
    for slug in ("running", "paused", "resumed", "missed", "distant"):
        events.found(ada, slug=slug, clock={"bank": 7200})
    for person in (Person("di"), Person("ed")):
        for slug in ("running", "paused", "resumed", "missed"):
            assert person.post(f"events/{slug}/join/").status_code < 300
    Competition.objects.update(stage_minutes=60)
    for slug in ("running", "paused", "resumed"):
        events.start(ada, slug)
    for event in Competition.objects.filter(slug__in=("paused", "resumed")):
        timing.pause(event)
    Competition.objects.filter(slug="missed").update(starts_at=now + timedelta(hours=1))
    Competition.objects.filter(slug="distant").update(starts_at=now + 3 * MONTH)
    standings = ada.get("events/running/").json()["standings"]
    with without("two-cities"):
        later(timedelta(minutes=50))
        assert sweep() == []
        later(2 * MONTH)
        assert sweep() == []
        assert ada.get("events/running/").json()["standings"] == standings
        for page in ("/events/running/", "/events/running/console/"):
            assert "This is on hold" in ada.browser().get(page).content.decode()
        timing.resume(Competition.objects.get(slug="resumed"))
        assert refusal(ada.post("events/missed/rounds/")) == UNAVAILABLE
    timing.resume(Competition.objects.get(slug="paused"))
    in_an_hour = timezone.now() + timedelta(hours=1)
    assert dict(Competition.objects.values_list("slug", "starts_at")) == {
        "running": in_an_hour,
        "paused": in_an_hour,
        "resumed": in_an_hour,
        "missed": in_an_hour,
        "distant": now + 3 * MONTH,
    }
    assert Competition.objects.get(slug="running").stages.get().deadline == in_an_hour
    later(timedelta(hours=1))
    sweep()
    assert Competition.objects.get(slug="missed").stages.count() == 1
    assert Match.objects.get(event="running").finished_by_bots


def running_clocks(client, match):
    return [clock for clock in client.view(match)["clocks"] if clock["running"]]


def rename_game(folder, old, new):
    """To a site, this is as if `old` had been uninstalled, or `new` installed."""
    for (table,) in sql(folder, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if sql(folder, f"SELECT 1 FROM pragma_table_info('{table}') WHERE name = 'game'"):
            sql(folder, f"UPDATE OR REPLACE {table} SET game = '{new}' WHERE game = '{old}'")


@pytest.mark.slow
def test_an_old_site_whose_game_is_gone_is_upgraded_backed_up_and_played_on(tmp_path):
    site = StoredSite(ROOT / "tests/fixtures/site-0.1.0.sqlite3.gz")
    server = site.unpack(tmp_path)
    rename_game(tmp_path, "cities", "gone")
    ratings = "SELECT player_id, shown FROM leaderboards_rating WHERE game = 'gone' ORDER BY id"
    stored = sql(tmp_path, ratings)
    waiting = {match for match, facts in site.running.items() if facts["game"] == "cities"}
    with server:
        ada, *_ = sign_in(server)
        assert sql(tmp_path, ratings) == stored != []
        assert len(ada.get("matches/", game="gone")["results"]) == 1
        with ada.socket(min(waiting)) as socket:
            assert socket.receive()["code"] == "game_unavailable"
        with ada.news() as socket:
            started = {message["id"] for message in iter(socket.receive, {"type": "ready"})}
        assert started == site.running.keys() - waiting
        server.manage("backup", str(tmp_path / "backup"))
    assert not server.errors()
    server.manage("restore", str(tmp_path / "backup"), "--replace")
    rename_game(tmp_path, "gone", "cities")
    sql(tmp_path, "DELETE FROM games_knowngame WHERE slug = 'cities'")
    sql(tmp_path, "UPDATE games_knowngame SET slug = 'cities' WHERE slug = 'gone'")
    with server:
        ada, *_ = sign_in(server)
        for match in waiting:
            # A bot may be to move first, and has no clock.
            shown = until(partial(running_clocks, ada, match))
            assert all(each["remaining"] > BANK - 3600 for each in shown)
        assert "Ratings agree" in server.manage("rebuild_ratings", "--check").stdout
    assert not server.errors()
