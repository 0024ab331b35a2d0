from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.lib.errors import RequestError
from accounts.models import Player
from games.clocks.pace import PRESETS
from games.models import Match
from games.play import writer
from leaderboards.competitions import entries, stages
from leaderboards.events import running
from leaderboards.models import Rating
from tests.support.cast import Person, play_out, refusal
from tests.support.events import found, play_all, seated, start
from tests.support.rulings import ruled


def test_an_event_is_finished_after_its_last_round(ada, stranger):
    found(ada, 3, rounds=2)
    for _ in range(2):
        matches = start(ada)
        assert refusal(ada.post("events/cup/rounds/")) == (409, "being_played")
        assert stranger.get("events/cup/").json()["status"] == "playing"
        play_all(matches)
    event = stranger.get("events/cup/").json()
    assert event["status"] == "finished"
    assert [len(each["matches"]) for each in event["rounds"]] == [1, 1]
    assert len({each["byes"][0] for each in event["rounds"]}) == 2
    assert sum(row["points"] for row in event["standings"]) == 12
    assert Match.objects.first().clock == PRESETS["relaxed"][1]
    assert refusal(ada.post("events/cup/rounds/")) == (409, "competition_over")


@pytest.mark.parametrize(
    "wrong",
    [
        {"format": "ladder"},
        {"rounds": 0},
        {"rounds": 101},
        {"rounds": "3"},
        {"seats": 9},
        {"game": "link-city"},
        {"slug": "no spaces"},
        {"round": 3},
    ],
)
def test_a_bad_event_is_refused(ada, wrong):
    body = {"slug": "cup", "name": "Cup", "game": "cities", "seats": 3, "format": "swiss"}
    assert refusal(ada.post("events/", body | wrong)) == (400, "invalid")


def test_only_an_organiser_starts_a_round_and_only_with_players(ada, bo, stranger):
    event = found(ada, 1)
    assert refusal(bo.post("events/cup/rounds/")) == (403, "not_organiser")
    assert stranger.post("events/cup/rounds/").status_code == 401
    assert refusal(ada.post("events/cup/rounds/")) == (409, "too_few_entrants")
    assert not event.stages.exists()


def test_events_are_listed_newest_first(ada, stranger):
    found(ada, slug="old")
    found(ada, slug="new-one", game="cities")
    assert [e["slug"] for e in stranger.get("events/").json()["results"]] == ["new-one", "old"]
    assert len(stranger.get("events/", game="cities").json()["results"]) == 1
    assert refusal(stranger.get("events/", status="done")) == (400, "invalid")


@pytest.mark.parametrize("style", ["swiss", "round-robin", "same-deal"])
def test_a_latecomer_is_paired_and_a_leaver_never(ada, bo, style):
    event = found(ada, 3, seats=3, format=style)
    play_all(start(ada))
    entries.leave(event, Player.objects.get(username="p1"))
    bo.post("events/cup/join/")
    assert seated(*start(ada)) == ["bo", "p0", "p2"]
    left = {row["player"]: row["withdrawn"] for row in ada.get("events/cup/").json()["standings"]}
    assert left == {"p0": False, "p1": True, "p2": False, "bo": False}


def test_a_knockout_is_seeded_by_rating_and_ends_with_its_final(ada):
    event = found(ada, 4, format="knockout", rounds=9)
    for name, shown in {"p3": 1900, "p2": 1800, "p1": 1400}.items():
        player = Player.objects.get(username=name)
        Rating.objects.create(player=player, game="two-cities", board="players", shown=shown)
    proposed = [sorted(map(str, pairing.lineup)) for pairing in running.propose(event)]
    first = start(ada)
    assert [seated(match) for match in first] == proposed == [["p1", "p3"], ["p0", "p2"]]
    play_all(first)
    (final,) = start(ada)
    play_all([final])
    answer = ada.get("events/cup/").json()
    assert answer["status"] == "finished"
    assert answer["standings"][0]["player"] == str(Match.objects.get(pk=final).seats.get(place=1))


def test_a_finalist_whose_rival_has_left_wins_by_a_bye(ada):
    event = found(ada, 4, format="knockout")
    first = start(ada)
    play_all(first)
    ada.get("events/cup/")
    for seat in Match.objects.get(pk=first[0]).load_seats():
        entries.leave(event, seat.player)
    assert start(ada) == []
    answer = ada.get("events/cup/").json()
    assert answer["status"] == "finished"
    assert answer["standings"][0]["player"] in seated(first[1])


def test_voiding_a_match_mends_the_standings(ada):
    found(ada, 2)
    (match,) = start(ada)
    play_all([match])
    assert [row["played"] for row in ada.get("events/cup/").json()["standings"]] == [1, 1]
    writer.correct(match, voided=True, places=None)
    assert [row["points"] for row in ada.get("events/cup/").json()["standings"]] == [0, 0]


def test_teams_share_their_points_and_a_short_team_waits(ada):
    found(ada, 5, game="link-city", format="same-deal", rounds=1)
    matches = start(ada)
    assert [seated(match) for match in matches] == [["p0", "p1"], ["p2", "p3"]]
    assert len({match.seed for match in Match.objects.all()}) == 1
    writer.resign(matches[0], Player.objects.get(username="p0"))
    for match in matches:
        play_out(match)
    rows = ada.get("events/cup/").json()["standings"]
    assert [(row["team"][-1], row["rank"], row["points"]) for row in rows] == [
        *[("1", 1, 3)] * 2,
        *[("0", 2, 1)] * 2,
        ("2", 3, 0),
    ]


def test_rounds_start_on_schedule(ada, later):
    soon = timezone.now() + timedelta(hours=1)
    event = found(ada, 2, rounds=2, starts_at=soon.isoformat(), stage_minutes=45)
    stages.sweep()
    assert not event.stages.exists()
    later(timedelta(hours=1))
    stages.sweep()
    play_all([Match.objects.get().pk])
    stages.sweep()
    assert event.stages.count() == 1
    later(timedelta(minutes=45))
    stages.sweep()
    assert event.stages.count() == 2


def test_two_threads_start_a_round_once(transactional_db):
    event, together = found(Person("ada"), 4), Barrier(2)

    def attempt(_):
        together.wait()
        try:
            return str(stages.start_next(event).number)
        except RequestError as refused:
            return refused.code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, range(2))) == ["1", "being_played"]
    assert Match.objects.count() == 2


def test_places_that_are_set_decide_a_same_deal_table_and_no_other(ada):
    def points():
        return {row["player"]: row["points"] for row in ada.get("events/cup/").json()["standings"]}

    found(ada, 4, format="same-deal")
    play_all(matches := start(ada))
    before = points()
    first, second = map(str, Match.objects.get(pk=matches[0]).load_seats())
    for places, earned in (([1, 2], (3, 1)), ([2, 1], (1, 3))):
        ruled(ada, matches[0], "set-places", places=places)
        assert points() == before | dict(zip((first, second), earned, strict=True))
    assert "Places by ruling" in ada.browser().get("/events/cup/rounds/1/deal/").text
    ruled(ada, matches[0], "restore")
    assert points() == before
