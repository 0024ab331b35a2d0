import gzip
import json
from datetime import timedelta

import pytest

from accounts.lib.rate_limits import Limit
from games import limits, tasks
from games.builtin.two_cities.rules.rules import TwoCities
from games.models import Match
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal

pytestmark = pytest.mark.sqlite_only

DOORS = (
    "/api/v1/matches/{}/replay/?",
    "/api/v1/matches/{}/replay/views/?eyes=all&limit=1&",
    "/matches/{}/replay/?",
    "/matches/{}/picture.png?",
)


def statuses(person, match, query=""):
    return {person.browser().get(door.format(match) + query).status_code for door in DOORS}


def views(person, match, **query):
    page = person.get(f"matches/{match}/replay/views/", **query).json()
    found = page["results"]
    while page["next"]:
        page = person.http.get(page["next"]).json()
        found += page["results"]
    return found


@EVERY_GAME
def test_a_replay_shows_each_reader_what_they_saw_at_the_time(ada, bo, stranger, game):
    match, readers = ada.open_table(bo, game=game, seed=SEED), {0: ada, 1: bo}
    seen = []
    for _ in range(6):
        seen.append({"spectator": stranger.view(match), 0: ada.view(match), 1: bo.view(match)})
        readers[seen[-1][0]["awaiting"][0]].move(match)
    play_out(match)
    for eyes in seen[0]:
        frames = stranger.get(f"matches/{match}/replay/views/", eyes=eyes, limit=6).json()
        assert [(each["view"], each["awaiting"]) for each in frames["results"]] == [
            (then[eyes]["view"], then[eyes]["awaiting"]) for then in seen
        ]

    detail, timeline = ada.detail(match), ada.get(f"matches/{match}/replay/").json()["timeline"]
    assert [point["move"] for point in timeline[1:]] == [each["move"] for each in detail["moves"]]
    assert timeline[-1]["scores"] == [seat["score"] for seat in detail["seats"]]
    assert timeline[-1]["ends_turn"]
    assert not all(point["ends_turn"] for point in timeline[1:])
    assert [each["n"] for each in views(ada, match, eyes="all")] == list(range(len(timeline)))


def test_a_forfeit_is_a_step_that_changes_nothing(ada, bo):
    match = ada.open_table(bo)
    bo.post(f"matches/{match}/resign/")
    play_out(match)
    assert ada.get(f"matches/{match}/replay/").json()["timeline"][1]["move"]["type"] == "forfeit"
    first, second = views(ada, match, eyes="all")[:2]
    assert first["view"] == second["view"]


def test_nothing_is_shown_until_the_match_is_finished(ada, bo):
    match = ada.open_table(seats=2)
    assert statuses(ada, match) == {409}
    bo.post(f"matches/{match}/join/")
    assert refusal(ada.get(f"matches/{match}/replay/views/", eyes="all")) == (409, "not_finished")
    play_out(match, score=False)
    assert statuses(ada, match) == {409}
    tasks.score(match)
    assert statuses(ada, match) == {200}


def test_a_private_match_needs_a_seat_or_the_invitation(ada, bo, cy, stranger):
    match = play_out(ada.open_table(bo, private=True))
    invitation = ada.detail(match)["invitation"]
    assert statuses(bo, match) == statuses(stranger, match, f"invitation={invitation}") == {200}
    assert statuses(cy, match) == statuses(stranger, match, "invitation=guess") == {404}
    assert "private" in bo.browser().get(f"/matches/{match}/picture.png")["Cache-Control"]


def test_a_sealed_match_is_shut_even_to_its_seats(ada, bo, cy, later):
    match = play_out(ada.open_table(bo, game="link-city", daily=True))
    assert statuses(ada, match) == statuses(cy, match) == {403}
    assert refusal(ada.get(f"matches/{match}/replay/views/")) == (403, "sealed")
    assert "/replay/" not in ada.browser().get(f"/matches/{match}/").text
    later(timedelta(days=1))
    tasks.sweep()
    assert statuses(cy, match) == {200}
    for page in (f"/matches/{match}/", "/players/ada/"):
        assert f"/matches/{match}/replay/" in cy.browser().get(page).text


def test_an_old_match_replays_under_its_own_rules(ada, bo, monkeypatch):
    class Reshuffled(TwoCities):
        def start(self, seed, seats, options):
            return super().start(seed[::-1], seats, options)

    match = play_out(ada.open_table(bo))
    before = views(ada, match, eyes="all")
    monkeypatch.setitem(GAMES["two-cities"].versions, 2, Reshuffled())
    assert Match.objects.get(pk=ada.open_table(bo)).rules_version == 2
    assert views(ada, match, eyes="all") == before


def test_bad_questions_are_refused_in_words(ada, bo):
    route = f"matches/{play_out(ada.open_table(bo))}/replay/views/"
    for query in ({"eyes": 2}, {"eyes": "-1"}, {"limit": 101}, {"offset": -1}, {"seat": 0}):
        assert refusal(ada.get(route, **query)) == (400, "invalid")
    assert "0, 1, spectator, all" in ada.get(route, eyes="mayor").json()["detail"]
    assert ada.get(route, offset=10**9).json()["results"] == []


def test_views_travel_packed(ada, bo):
    match = play_out(ada.open_table(bo))
    packed = ada.http.get(f"/api/v1/matches/{match}/replay/views/", HTTP_ACCEPT_ENCODING="gzip")
    plain = gzip.decompress(packed.content)
    assert json.loads(plain)["results"]
    assert len(packed.content) * 10 < len(plain)


@pytest.mark.parametrize("door", DOORS[:3])
def test_reading_replays_is_limited(ada, bo, door, settings, monkeypatch):
    address, browser = door.format(play_out(ada.open_table(bo))), ada.browser()
    settings.THROTTLE = True
    monkeypatch.setattr(limits, "REPLAY_READS", Limit("replay_reads", 1, 10**9))
    assert [browser.get(address).status_code for _ in range(2)] == [200, 429]
