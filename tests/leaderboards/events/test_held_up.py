"""Nothing that can no longer count keeps an event from going on, or from ending."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notice, Player
from games.models import Match
from leaderboards.competitions import entries, stages
from leaderboards.console import people, timing
from tests.leaderboards.leagues import kit
from tests.support.cast import play_out, refusal
from tests.support.events import found, play_all, seated, start
from tests.support.rulings import ruled


def leave(event, *names):
    for player in Player.objects.filter(username__in=names):
        entries.leave(event, player)


def told(kind):
    return sorted(Notice.objects.filter(kind=kind).values_list("player__username", flat=True))


@pytest.mark.parametrize("during_the_round", [True, False])
@pytest.mark.parametrize(
    "terms", [{"format": "swiss"}, {"format": "same-deal", "game": "link-city"}], ids=str
)
def test_an_event_that_cannot_fill_a_table_ends_and_says_so(ada, terms, during_the_round):
    event = found(ada, 2, rounds=3, stage_minutes=60, **terms)
    matches = start(ada)
    if during_the_round:
        leave(event, "p1")
        assert ada.get("events/cup/").json()["status"] == "playing"
    play_all(matches)
    stages.sweep()
    if not during_the_round:
        people.withdraw(event, ada.player, event.entries.get(player__username="p1"))
    answer = ada.get("events/cup/").json()
    assert (answer["status"], answer["starts_at"]) == ("finished", None)
    assert [row["played"] for row in answer["standings"]] == [1, 1]
    assert told("ended_early") == ["ada", "p0"]


@pytest.mark.parametrize("style", ["knockout", "round-robin"])
def test_a_fixed_draw_ends_only_when_nobody_is_left_in_it(ada, style):
    event = found(ada, 4, format=style)
    play_all(start(ada))
    stages.sweep()
    leave(event, "p0", "p1", "p2")
    assert ada.get("events/cup/").json()["status"] == "playing"
    leave(event, "p3")
    assert ada.get("events/cup/").json()["status"] == "finished"


def test_an_event_that_cannot_begin_stays_open_and_tells_its_entrants(ada, later):
    found(ada, 1, starts_at=(timezone.now() + timedelta(hours=1)).isoformat())
    later(timedelta(hours=1))
    stages.sweep()
    assert ada.get("events/cup/").json()["status"] == "open"
    assert told("put_off") == ["ada", "p0"]


@pytest.mark.parametrize("style", ["swiss", "round-robin", "knockout", "same-deal"])
def test_a_round_does_not_wait_for_a_voided_match(ada, style):
    found(ada, 4, format=style)
    played, stuck = start(ada)
    play_out(played)
    assert refusal(ada.post("events/cup/rounds/")) == (409, "being_played")
    ruled(ada, stuck, "void")
    answer = ada.get("events/cup/").json()
    assert answer["rounds"][0]["status"] == "finished"
    assert sorted(row["player"] for row in answer["standings"] if row["played"]) == seated(played)
    assert start(ada)
    assert Match.objects.get(pk=stuck).status == "playing"


def test_nor_does_a_season_of_teams(ada):
    league = kit.league_of(ada, 4, game="link-city", seats=2)
    stuck, *others = kit.matches(stages.start_next(league))
    play_out(others[0])
    for match in (stuck, *others[1:]):
        ruled(ada, match, "void")
    season = ada.get("leagues/ladder/seasons/1/").json()
    assert season["status"] == "finished"
    assert sorted(row["played"] for row in season["divisions"][0]["standings"]) == [0, 0, 1, 1]


def test_a_deal_keeps_its_cards_secret_while_a_voided_match_plays_them(ada, stranger):
    found(ada, 4, format="same-deal", rounds=1)
    played, stuck = start(ada)
    play_out(played)
    ruled(ada, stuck, "void")
    assert ada.get("events/cup/").json()["status"] == "finished"
    assert refusal(stranger.get(f"matches/{played}/")) == (403, "sealed")
    assert stranger.browser().get("/events/cup/rounds/1/deal/").status_code == 403
    assert 'id="compare"' not in stranger.browser().get("/events/cup/").text
    play_all([stuck])
    assert stranger.browser().get("/events/cup/rounds/1/deal/").status_code == 200
    assert 'id="compare"' in stranger.browser().get("/events/cup/").text


def test_a_match_that_its_round_has_left_behind_is_not_paused(ada):
    event = found(ada, 2)
    (stuck,) = start(ada)
    timing.pause(event)
    ruled(ada, stuck, "void")
    stages.sweep()
    assert not Match.objects.get().paused
    timing.resume(event)
    timing.pause(event)
    assert not Match.objects.get().paused


def test_a_match_restored_after_its_round_puts_nobody_out_unplayed(ada):
    found(ada, 4, format="knockout")
    played, stuck = start(ada)
    play_out(played)
    ruled(ada, stuck, "void")
    stages.sweep()
    ruled(ada, stuck, "restore")
    rounds = ada.post("events/cup/rounds/").json()
    assert set(seated(stuck)) < {*seated(*rounds["matches"]), *rounds["byes"]}
