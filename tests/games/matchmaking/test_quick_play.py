from datetime import timedelta
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import tasks
from games.boards.registry import BOARDS
from games.clocks import pace
from games.matchmaking import quick_play
from games.models import Match, Seek
from tests.support.cast import EVERY_GAME, Person
from tests.support.social import crowd_is_seated_once, members, relate


@pytest.fixture(autouse=True)
def _stopped_clock(later):
    later(timedelta())


def seek(person, game="link-city", pace="fast"):
    return person.browser().post("/quick-play/", {"game": game, "pace": pace})


def wait(person, **fields):
    answer = person.browser().post("/quick-play/wait/", fields)
    return answer.json() if answer.content else None


def lineups():
    return [sorted(seat.bot or seat.name for seat in m.load_seats()) for m in Match.objects.all()]


@EVERY_GAME
@pytest.mark.parametrize("preset", ["fast", "slow"])
def test_the_usual_number_who_want_the_same_are_seated(db, game, preset):
    people = [Person(f"p{n}") for n in range(BOARDS[game].usual_seats)]
    for person in people[:-1]:
        seek(person, game, preset)
        assert "go" not in wait(person)
    seek(people[-1], game, preset)
    ways = {wait(person)["go"] for person in people}
    match = Match.objects.get()
    assert ways == {match.get_absolute_url()}
    assert (match.game, match.status, match.clock) == (game, "playing", pace.PRESETS[preset][1])
    assert lineups() == [[person.name for person in people]]


def test_another_game_or_pace_is_another_queue_and_a_second_tab_replaces_the_first(ada, bo, cy):
    seek(ada), seek(bo, pace="slow"), seek(cy, game="cities")
    assert [wait(person)["present"] for person in (ada, bo, cy)] == [1, 1, 1]
    seek(bo), seek(bo)
    wait(bo)
    assert lineups() == [["ada", "bo"]]


def test_a_repeated_press_or_a_late_cancel_leads_to_the_one_table(ada, bo):
    seek(ada), seek(bo)
    table = wait(bo)["go"]
    seek(ada)
    assert wait(ada)["go"] == ada.browser().post("/quick-play/cancel/").url == table
    assert Match.objects.count() == 1


@EVERY_GAME
def test_bots_are_offered_after_a_short_wait(ada, game, later):
    seek(ada, game)
    assert not wait(ada)["bots"]
    assert ada.browser().post("/quick-play/bots/").url == "/quick-play/"
    later(quick_play.BOTS_AFTER)
    assert wait(ada)["bots"]
    for _ in range(2):
        ada.browser().post("/quick-play/bots/")
    assert lineups() == [["ada", *["normal"] * (BOARDS[game].usual_seats - 1)]]


def test_people_come_before_bots(ada, bo, later):
    seek(ada, "two-cities")
    later(quick_play.BOTS_AFTER)
    seek(bo, "two-cities")
    ada.browser().post("/quick-play/bots/")
    assert lineups() == [["ada", "bo", "normal", "normal"]]


@pytest.mark.parametrize("how", ["silent", "closed", "cancelled"])
def test_someone_who_has_gone_is_not_seated(ada, bo, later, how):
    seek(ada)
    if how == "silent":
        later(quick_play.GONE_AFTER)
    elif how == "closed":
        wait(ada, away="")
    else:
        ada.browser().post("/quick-play/cancel/")
    seek(bo)
    assert wait(bo)["present"] == 1
    later(quick_play.FORGOTTEN_AFTER)
    tasks.remind()
    assert not Seek.objects.exists()
    assert wait(ada) == {"go": "/lobby/"}


def test_a_block_keeps_two_apart_and_holds_nobody_else_up(ada, bo, cy):
    relate(ada, bo, "block")
    seek(ada), seek(bo)
    assert wait(ada)["present"] == wait(bo)["present"] == 1
    seek(cy), wait(bo)
    assert lineups() == [["bo", "cy"]]


@given(st.sets(st.frozensets(st.integers(0, 7), min_size=2, max_size=2)), st.integers(0, 7))
def test_no_party_holds_a_block_or_turns_away_someone_who_fits(apart, first):
    party = quick_play.party_of(first, range(8), apart, 4)
    assert first in party
    assert len(set(party)) == len(party) <= 4
    assert not {frozenset(pair) for pair in combinations(party, 2)} & apart
    for other in set(range(8)) - set(party) if len(party) < 4 else ():
        assert {frozenset((other, mate)) for mate in party} & apart


def test_a_bad_choice_and_a_guest_are_refused(ada):
    assert seek(ada, game="chess").status_code == seek(ada, pace="\0").status_code == 400
    assert seek(Person("guest", is_guest=True)).url.startswith("/accounts/signup/")
    assert not Seek.objects.exists()


def test_a_crowd_with_two_tabs_each_gets_one_seat_each(server):
    crowd_is_seated_once(members(server, 9), server.url, server.url)


@pytest.mark.parametrize(("times", "minutes"), [(3, 5), (4, 10), (10, 60)])
def test_one_who_keeps_leaving_matches_waits_longer(ada, bo, cy, later, times, minutes):
    for _ in range(times):
        match = ada.open_table(bo)
        ada.post(f"matches/{match}/resign/")
        later(timedelta())
        bo.post(f"matches/{match}/resign/")  # Left alone, and so not to blame.
    seek(ada), seek(bo)
    assert f"starts in {pace.in_words(minutes * 60)}" in wait(ada)["status"]
    assert wait(bo)["status"] == "Looking for 1 more player…"
    later(timedelta(minutes=minutes - 1))
    assert not wait(ada)["bots"]
    assert "go" not in wait(bo)
    later(timedelta(minutes=1))
    wait(bo)
    assert "go" in wait(ada)


def test_leaving_twice_or_leaving_bots_or_leaving_yesterday_is_forgiven(ada, bo, later):
    def leave(times, *others, **table):
        for _ in range(times):
            ada.post(f"matches/{ada.open_table(*others, **table)}/resign/")

    leave(5, bo)
    later(timedelta(days=1))
    leave(2, bo), leave(3, bots=["easy"]), leave(3, bo, private=True)
    seek(ada), seek(bo)
    assert "go" in wait(ada)
