"""A Swiss event that ends in a final table or a knockout."""

import pytest

from leaderboards.models import Fixture
from tests.support.cast import refusal
from tests.support.contract import answer
from tests.support.events import found, play_all, seated, start
from tests.support.rulings import ruled


def read(ada):
    return answer(ada.get("events/cup/"))


def ranked(ada):
    return [row["name"] for row in read(ada)["standings"]]


def play_round(ada, order=None):
    """At real tables, where the later in `order` wins. Gives those who were paired."""
    start(ada)
    number, paired = len(read(ada)["rounds"]), []
    path = f"events/cup/rounds/{number}/tables/"
    for table in ada.get(path).json()["results"]:
        names = [seat["name"] for seat in table["seats"]]
        scores = [30 + (order.index(name) if order else int(name[1:])) for name in names]
        answer(ada.post(f"{path}{table['number']}/result/", scores=scores))
    for fixture in Fixture.objects.filter(stage__number=number):
        paired += [seat.entry.name for seat in fixture.seats.all()]
    return sorted(paired)


def act_on(ada, event, name, action):
    entry = event.entries.get(player__username=name)
    return ada.post(f"events/cup/entrants/{entry.pk}/{action}/")


@pytest.mark.parametrize(("seats", "cut", "more"), [(4, 4, 1), (4, 8, 2), (2, 3, 2), (3, 50, 4)])
def test_the_cut_decides_the_top_ranks_and_the_rest_stay(ada, seats, cut, more):
    event = found(ada, 9, seats=seats, rounds=2, cut=cut, venue="in-person")
    play_round(ada), play_round(ada)
    swiss = ranked(ada)
    assert (read(ada)["status"], read(ada)["planned_rounds"]) == ("playing", 2 + more)
    assert "those above would play on" in ada.browser().get("/events/cup/").text
    assert play_round(ada, swiss) == sorted(swiss[:cut])
    for _round in range(more - 1):
        play_round(ada, swiss)
    end = read(ada)
    assert (end["status"], end["winners"]) == ("finished", [swiss[:cut][-1]])
    assert ranked(ada)[cut:] == swiss[cut:]
    bracket = ada.browser().get(f"{event.get_absolute_url()}bracket/").context["columns"]
    assert [column["number"] for column in bracket] == list(range(3, 3 + more))


def test_a_voided_final_online_is_replayed_by_the_same_players(ada):
    event = found(ada, 4, rounds=1, cut=2)
    play_all(start(ada))
    swiss = ranked(ada)
    play_all(final := start(ada))
    assert (seated(*final), read(ada)["status"]) == (sorted(swiss[:2]), "finished")
    last = event.entries.get(player__username=swiss[-1])
    ada.post("events/cup/rulings/", action="add-points", entrant=last.pk, points=99, reason="Why")
    ruled(ada, final[0], "void")
    assert seated(*start(ada)) == seated(*final)
    assert refusal(ada.patch("events/cup/", cut=4)) == (400, "invalid")


def test_the_next_goes_on_for_one_who_left_but_no_organiser_can_arrange_that(ada):
    event = found(ada, 3, seats=4, rounds=1, cut=2, venue="in-person")
    ada.post("events/cup/join/")
    play_round(ada, ["ada", "p0", "p1", "p2"])
    assert act_on(ada, event, "p2", "withdraw").status_code == 200
    assert refusal(act_on(ada, event, "p1", "withdraw")) == (403, "own_table")
    assert play_round(ada) == ["p0", "p1"]


def test_rounds_and_the_cut_change_while_a_round_is_left(ada):
    found(ada, 4, rounds=3, venue="in-person")
    play_round(ada)
    assert "no round to play" in ada.patch("events/cup/", rounds=1).json()["detail"]
    assert answer(ada.patch("events/cup/", rounds=1, cut=2))["planned_rounds"] == 2
    assert len(play_round(ada)) == 2
