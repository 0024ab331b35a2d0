"""Only what people played is rated, and every rated match has an end."""

from datetime import timedelta

import pytest

from games.clocks.pace import DAY
from games.models import REAL_PLAY, Match, Seat
from games.play import writer
from tests.support.cast import RATED_GAMES, Person, play_for_real, play_out
from tests.support.rulings import command, gains


def resign(match, *people):
    for person in people:
        assert person.post(f"matches/{match}/resign/").status_code == 200
    return match


@RATED_GAMES
def test_a_match_that_everyone_leaves_at_once_is_aborted(ada, bo, cy, game):
    match = resign(ada.open_table(bo, cy, game=game), ada, bo, cy)
    assert (ada.detail(match)["status"], gains()) == ("aborted", {})
    assert ada.get("matches/").json()["results"] == []
    command("verify_matches")


def test_leaving_the_bots_at_once_counts_toward_nothing(ada):
    match = play_out(resign(ada.open_table(bots=["easy", "easy"]), ada))
    assert (ada.detail(match)["rated"], gains()) == (False, {})


@RATED_GAMES
def test_a_rival_who_left_at_once_lifts_nobody(ada, bo, game):
    match = play_out(resign(ada.open_table(bo, game=game), ada))
    assert (ada.detail(match)["rated"], gains()) == (False, {})


@pytest.mark.parametrize("rated", [True, False])
def test_a_rematch_is_on_the_terms_of_a_match_that_had_no_real_play(ada, bo, rated):
    match = play_out(resign(ada.open_table(bo, rated=rated), ada))
    assert ada.post(f"matches/{match}/rematch/").json()["rated"] == rated


@pytest.mark.parametrize(("moves", "rated"), [(REAL_PLAY - 1, False), (REAL_PLAY, True)])
def test_real_play_begins_with_the_third_move(ada, bo, moves, rated):
    match = ada.open_table(bo)
    while ada.view(match)["turn"] < moves:
        play_out(match, score=False, moves=1)
    play_out(resign(match, ada))
    assert (REAL_PLAY, bool(gains())) == (3, rated)


def test_leaving_two_who_play_on_costs_rating_and_gives_them_none(ada, bo, cy):
    match = play_out(resign(ada.open_table(bo, cy), ada))
    Seat.objects.filter(match=match).exclude(player=ada.player).update(earned_place=1)
    command("rebuild_ratings")
    drawn = play_out((di := Person("di")).open_table(Person("ed")))
    Seat.objects.filter(match=drawn).update(earned_place=1)
    command("rebuild_ratings")
    assert gains()["ada"] < 0
    assert gains()["bo"] == gains()["cy"] == gains()[di.name]


def test_resigning_last_gains_nothing(ada, bo, cy):
    play_out(resign(play_for_real(ada.open_table(bo, cy)), ada, bo, cy))
    assert sorted(gains()) == ["ada", "bo"]
    assert gains()["ada"] <= gains()["bo"] < 0


@pytest.mark.parametrize(("bank", "rated"), [(1, False), (59, False), (60, True)])
def test_a_clock_too_short_to_play_under_is_unrated(ada, bo, bank, rated):
    assert ada.detail(ada.open_table(bo, clock={"bank": bank}))["rated"] == rated


def test_what_bots_finish_at_a_deadline_is_unrated(ada, bo):
    writer.finish_by_bots(match := play_for_real(ada.open_table(bo)))
    assert (ada.detail(play_out(match))["rated"], gains()) == (False, {})


@pytest.mark.parametrize(("moves", "rated"), [(47, False), (48, True)])
def test_stalling_the_last_quarter_until_the_deadline_spares_no_loss(ada, bo, cy, moves, rated):
    match = play_out(ada.open_table(bo, cy), score=False, moves=moves)
    writer.finish_by_bots(match)
    assert len(ada.detail(play_out(match))["moves"]) == 63
    assert (ada.detail(match)["rated"], bool(gains())) == (rated, rated)


def test_a_deadline_spares_nobody_their_forfeit(ada, bo, cy):
    writer.finish_by_bots(match := resign(play_for_real(ada.open_table(bo, cy)), ada))
    play_out(match)
    assert gains()["ada"] < 0 < gains()["bo"] == gains()["cy"]


def test_a_bot_that_minds_a_suspended_seat_takes_no_rating(ada, bo, cy):
    writer.set_suspended(match := play_for_real(ada.open_table(bo, cy)), ada.player.pk, True)
    play_out(match)
    assert sorted(gains()) == ["bo", "cy"]


@RATED_GAMES
def test_a_rated_match_that_is_left_ends_within_a_week(ada, bo, game, later):
    later(timedelta())
    match = play_for_real(ada.open_table(bo, game=game))
    assert ada.detail(match)["clock"] == {"bank": 7 * DAY, "increment": 7 * DAY}
    while len(awaited := ada.view(match)["awaiting"]) > 1:
        play_out(match, score=False, moves=1)
    absent = Match.objects.get().seats.get(number=awaited[0]).name
    assert ada.view(match)["clocks"] is None
    later(timedelta(days=1))
    clock = ada.view(match)["clocks"][awaited[0]]
    assert clock == {"remaining": pytest.approx(6 * DAY, abs=60), "running": True}
    later(timedelta(days=6))
    writer.time_out(match)
    play_out(match)
    assert gains()[absent] < 0


def test_an_unrated_match_needs_no_clock(ada, bo):
    assert ada.detail(ada.open_table(bo, rated=False))["clock"] is None
