"""A change to a bot's fixed rating applies from then on."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.rules.registry import GAMES
from leaderboards.models import BotRating, Rating
from leaderboards.ratings import bots
from leaderboards.ratings.rebuild import rebuild
from leaderboards.ratings.skill import NEWCOMER, fixed, rate
from tests.support.cast import play_out

GAME = GAMES["two-cities"]


@pytest.fixture
def release(monkeypatch):
    def rating_easy_at(shown):
        monkeypatch.setitem(GAME.bot_ratings, "easy", shown)
        bots.store_changes()

    return rating_easy_at


def after_a_match(person, skill, shown):
    seats = person.detail(play_out(person.open_table(bots=["easy"])))["seats"]
    table = [fixed(shown) if seat["bot"] else skill for seat in seats]
    return rate(table, [seat["place"] for seat in seats], GAME.luck)[table.index(skill)]


def test_each_match_keeps_the_rating_that_its_bot_had_then(ada, release):
    skill = NEWCOMER
    for shown in (1100, 1700):
        release(shown)
        skill = after_a_match(ada, skill, shown)
    release(900)
    assert not list(rebuild(write=True, pause=False))
    assert Rating.objects.get().skill == skill
    assert ada.get("leaderboards/two-cities/?board=bots").json()["levels"]["easy"] == 900


def test_an_upgrade_keeps_the_ratings_that_all_games_had_before(ada, release, monkeypatch):
    BotRating.objects.all().delete()
    monkeypatch.setitem(GAME.bot_ratings, "easy", 1430)
    skill = after_a_match(ada, NEWCOMER, 1430)
    migration = import_module("leaderboards.migrations.0022_bot_ratings")
    migration.keep_past_ratings(apps, SimpleNamespace(connection=connection))
    release(1000)
    assert not list(rebuild(write=True, pause=False))
    assert after_a_match(ada, skill, 1000) == Rating.objects.get().skill


def test_a_start_with_no_change_writes_nothing(db, django_assert_num_queries):
    bots.store_changes()
    with django_assert_num_queries(sum(not game.cooperative for game in GAMES.values())):
        bots.store_changes()
