from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from accounts.moderation import bans
from games import limits, tasks
from games.clocks import holidays
from games.clocks.pace import DAY, Clock
from games.matchmaking import quick_play
from games.models import Match, Seek
from tests.support.cast import EVERY_GAME, Person, refusal
from tests.support.contract import answer
from tests.support.entrance import delete
from tests.support.social import inbox_of, relate

CLOCK = {"bank": 5 * DAY, "increment": DAY}
"""That of the pace `slow`."""


def seek(person, game="cities", seats=2, clock=CLOCK):
    return person.post("seeks/", game=game, seats=seats, clock=clock)


def listed(person):
    return [(each["player"], each["mine"]) for each in answer(person.get("seeks/"))["results"]]


def lineups():
    return [sorted(seat.bot or seat.name for seat in m.load_seats()) for m in Match.objects.all()]


@EVERY_GAME
def test_a_table_fills_over_a_day_with_no_page_open(ada, bo, cy, later, game):
    for person in (ada, bo):
        assert answer(seek(person, game, 3))["match"] is None
        later(timedelta(hours=12))
        tasks.remind()
    match = Match.objects.get(pk=answer(seek(cy, game, 3))["match"])
    assert (match.game, match.status, match.clock) == (game, "playing", Clock(**CLOCK))
    assert lineups() == [["ada", "bo", "cy"]]
    assert all("has begun" in inbox_of(person)[0] for person in (ada, bo, cy))
    assert ada.player.notices.get().url == match.get_absolute_url()
    assert listed(ada) == []
    assert answer(seek(ada, game, 3))["match"] is None


def test_only_those_who_agree_on_everything_are_seated(ada, bo, stranger):
    assert seek(ada).json()["id"] == seek(ada).json()["id"]
    seek(bo, "two-cities"), seek(bo, seats=3), seek(bo, clock={"bank": DAY})
    assert lineups() == []
    assert listed(bo) == [("bo", True)] * 3 + [("ada", False)]
    assert len(listed(stranger)) == 4


def test_quick_play_and_the_api_share_one_queue(ada, bo, later):
    page = ada.browser().post("/quick-play/", {"game": "link-city", "pace": "slow"}, follow=True)
    assert "You can close this page" in page.text
    ada.browser().post("/quick-play/", {"game": "cities", "pace": "fast"})
    later(timedelta(hours=1))
    tasks.remind()
    seek(bo, "link-city")
    assert lineups() == [["ada", "bo"]]


def test_the_lobby_offers_to_join_others_and_to_stop_ones_own(ada, bo):
    number = seek(ada).json()["id"]
    assert f"/seeks/{number}/cancel/" in ada.browser().get("/lobby/").text
    (queue,) = bo.browser().get("/lobby/tables/").context["queues"]
    assert (queue["own"], queue["free"]) == (False, 1)
    assert bo.browser().post("/seeks/", queue["seek"].terms | {"bank": "x"}).status_code == 400
    table = bo.browser().post("/seeks/", queue["seek"].terms).url
    assert ada.browser().post(f"/seeks/{number}/cancel/").url == table
    assert refusal(ada.http.delete(f"/api/v1/seeks/{number}/")) == (409, "already_started")


@pytest.mark.parametrize("how", ["cancelled", "expired", "deleted", "suspended", "on holiday"])
def test_someone_who_has_gone_is_neither_listed_nor_seated(ada, bo, later, how):
    path = f"/api/v1/seeks/{seek(ada).json()['id']}/"
    assert refusal(bo.http.delete(path)) == (404, "not_found")
    if how == "cancelled":
        assert ada.http.delete(path).status_code == 204
    elif how == "expired":
        later(quick_play.EXPIRES_AFTER)
    elif how == "deleted":
        delete(ada)
    elif how == "suspended":
        bans.apply(Person("steward", is_staff=True).player, ada.player, "suspend", "Rude")
    else:
        holidays.begin(ada.player, 5)
    assert listed(bo) == []
    seek(bo), tasks.remind()
    assert lineups() == []


def test_seeking_again_on_holiday_counts_as_a_new_seek_does(ada, bo):
    seek(ada), holidays.begin(ada.player, 5), seek(bo)
    assert answer(seek(ada))["match"]
    assert lineups() == [["ada", "bo"]]


def test_a_seek_that_expires_says_so_once(ada, later):
    seek(ada)
    later(quick_play.EXPIRES_AFTER)
    tasks.remind(), tasks.remind()
    assert inbox_of(ada) == ["Your search for a match of Cities has ended with too few players."]
    assert not Seek.objects.exists()


def test_a_block_keeps_two_apart_until_it_is_undone(ada, bo):
    relate(ada, bo, "block")
    seek(ada), seek(bo), tasks.remind()
    assert (lineups(), listed(ada), listed(bo)) == ([], [("ada", True)], [("bo", True)])
    relate(ada, bo, "undo"), tasks.remind()
    assert lineups() == [["ada", "bo"]]


def test_starting_with_bots_takes_along_nobody_who_is_away(ada, bo, later):
    seek(bo, seats=3)
    ada.browser().post("/quick-play/", {"game": "cities", "pace": "slow"})
    later(quick_play.BOTS_AFTER)
    ada.browser().post("/quick-play/bots/")
    assert (lineups(), listed(bo)) == ([["ada", "normal", "normal"]], [("bo", True)])


def test_bad_seeks_are_refused(ada, stranger, monkeypatch):
    for bad in ({"game": "chess"}, {"seats": 99}, {"clock": {"bank": 600}}, {"clock": None}):
        assert refusal(seek(ada, **bad)) == (400, "invalid")
    assert refusal(seek(stranger)) == (401, "not_authenticated")
    assert refusal(seek(Person("guest", is_guest=True))) == (403, "guest")
    monkeypatch.setattr(limits, "OPEN_SEEKS", 1)
    assert seek(ada).status_code == seek(ada).status_code == 201
    assert refusal(seek(ada, seats=3)) == (409, "too_many_seeks")


def test_a_crowd_that_races_for_the_last_seats_gets_one_each(server):
    people = server.players(10)
    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(lambda person: seek(person, seats=3, clock={"bank": DAY + 1}), people))
    own = [[match["id"] for match in person.get("me/matches/")["results"]] for person in people]
    assert Counter(map(len, own)) == {1: 9, 0: 1}
    assert list(Counter(ids[0] for ids in own if ids).values()) == [3, 3, 3]


def test_bot_accounts_fill_only_each_others_seeks(ada, bo):
    robots = [Person(name, is_bot=True) for name in ("tin", "zinc")]
    terms = {"game": "cities", "seats": 2, "clock": {"bank": 86400, "increment": 3600}}
    assert [each.post("seeks/", terms).json()["match"] for each in (ada, robots[0])] == [None] * 2
    quick_play.sweep()
    for joiner, waiting in ((bo, "ada"), (robots[1], "tin")):
        assert [seek["player"] for seek in joiner.get("seeks/").json()["results"]] == [waiting]
        seats = joiner.detail(joiner.post("seeks/", terms).json()["match"])["seats"]
        assert {seat["player"] for seat in seats} == {joiner.name, waiting}
