"""A final that is voided, restored, ruled on or forfeited, through the routes and the pages."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notice
from games.models import Match
from games.play import writer
from leaderboards.competitions import stages
from leaderboards.models import Competition
from tests.support.cast import play_out, refusal
from tests.support.events import found, play_all, seated, start
from tests.support.rulings import result, ruled


def outcome(reader):
    """The page comes first, since the API would catch up with what a ruling had left undone."""
    page, stored = reader.browser().get("/events/cup/").text, Competition.objects.get().status
    answer = reader.get("events/cup/").json()
    assert (stored, "Won by" in page) == (answer["status"], bool(answer["winners"]))
    return answer["status"], answer["winners"]


def holders(match):
    return [seat.player for seat in Match.objects.get(pk=match).load_seats()]


def won_by_second_seat(match):
    """The second seat's name. The first resigns."""
    first, second = holders(match)
    writer.resign(match, first)
    play_all([match])
    stages.sweep()
    return second.username


@pytest.mark.parametrize("rounds", [None, 1])
@pytest.mark.parametrize("in_play", [False, True])
def test_a_voided_final_is_replayed(ada, rounds, in_play):
    found(ada, 2, format="knockout", rounds=rounds)
    (final,) = start(ada)
    if not in_play:
        winner = won_by_second_seat(final)
        assert outcome(ada) == ("finished", [winner])
    ruled(ada, final, "void")
    stages.sweep()
    assert outcome(ada) == ("playing", [])
    assert "The final was voided" in ada.browser().get("/events/cup/").text
    assert Notice.objects.filter(kind="reopened").count() == (0 if in_play else 3)
    (replay,) = start(ada)
    assert seated(replay) == ["p0", "p1"]
    winner = won_by_second_seat(replay)
    assert outcome(ada) == ("finished", [winner])
    if not in_play:
        ruled(ada, final, "restore")
        assert outcome(ada) == ("finished", [winner])


def test_each_ruling_on_a_final_and_each_undoing_decides_or_reopens_it(ada):
    found(ada, 2, format="knockout")
    (final,) = start(ada)
    winner, loser = won_by_second_seat(final), holders(final)[0].username
    void = ruled(ada, final, "void")
    for action, details, name in ("restore", {}, winner), ("set-places", {"places": [1, 2]}, loser):
        ruling = ruled(ada, final, action, **details)
        assert outcome(ada) == ("finished", [name])
        assert refusal(ada.post("events/cup/rounds/")) == (409, "competition_over")
        ruled(ada, final, "undo", ruling=ruling)
        assert outcome(ada) == ("playing", [])
    ruled(ada, final, "undo", ruling=void)
    assert outcome(ada) == ("finished", [winner])


@pytest.mark.parametrize("style", ["swiss", "round-robin", "same-deal"])
def test_places_decide_a_voided_match_in_any_format(ada, style):
    found(ada, 2, format=style, rounds=1)
    (match,) = start(ada)
    won_by_second_seat(match)
    ruled(ada, match, "void")
    assert outcome(ada) == ("finished", [])
    ruled(ada, match, "set-places", places=[1, 2])
    assert result(match) == (False, [1, 2])
    assert outcome(ada) == ("finished", [holders(match)[0].username])


def test_a_final_restored_in_play_ends_the_event(ada, django_capture_on_commit_callbacks):
    found(ada, 2, format="knockout")
    (final,) = start(ada)
    ruled(ada, final, "void")
    stages.sweep()
    ruled(ada, final, "restore")
    writer.resign(final, holders(final)[0])
    play_out(final, score=False)
    with django_capture_on_commit_callbacks(execute=True):
        play_out(final)
    assert outcome(ada) == ("finished", [holders(final)[1].username])


def test_an_event_on_a_schedule_replays_its_final_by_itself(ada, later):
    event = found(ada, 2, format="knockout", stage_minutes=60)
    (final,) = start(ada)
    won_by_second_seat(final)
    ruled(ada, final, "void")
    event.refresh_from_db()
    assert event.starts_at > timezone.now() + timedelta(minutes=59)
    later(timedelta(hours=1))
    stages.sweep()
    assert event.stages.count() == 2


def test_a_forfeit_is_marked_on_the_table_and_in_the_bracket(ada):
    found(ada, 2, format="knockout")
    won_by_second_seat(*start(ada))
    for page in ("", "bracket/", "rounds/1/"):
        assert ada.browser().get(f"/events/cup/{page}").text.count(">forfeited<") == 1


@pytest.mark.slow
def test_a_fifth_player_joins_a_round_robin_and_plays_everyone(ada, bo):
    found(ada, 4, format="round-robin")
    play_all(start(ada))
    bo.post("events/cup/join/")
    assert ada.get("events/cup/").json()["planned_rounds"] == 5
    for _ in range(4):
        play_all(start(ada))
    answer = ada.get("events/cup/").json()
    assert answer["status"] == "finished"
    assert [row["played"] for row in answer["standings"]] == [4] * 5
    assert not any(each["byes"] for each in answer["rounds"])
