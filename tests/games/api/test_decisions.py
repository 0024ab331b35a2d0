"""What was offered and what was taken, against what the seats were really sent."""

from random import Random

from games import tasks
from tests.support.cast import EVERY_GAME, play_for_real, play_out, refusal
from tests.support.contract import answer
from tests.support.history import quick


def test_they_are_what_each_envelope_offered(ada, bo, stranger):
    match, chance, expected, n = ada.open_table(bo, game="link-city"), Random(0), [], 0
    while sent := [(p, view) for p in (ada, bo) if (view := p.view(match))["legal"]]:
        person, view = sent[0]
        optional = view["optional"] and chance.random() < 0.3
        move = chance.choice(view["optional" if optional else "legal"])
        assert person.move(match, move, view["turn"]).status_code == 200
        if len(view["legal"]) > 1 and not optional:
            expected.append({"n": n, "seat": view["seat"], "offered": view["legal"], "taken": move})
        n += 1
    tasks.score(match)
    assert 20 < len(expected) < n
    path = f"matches/{match}/decisions/"
    assert answer(stranger.get(path)) == {"game": "link-city", "results": expected, "next": None}
    first = stranger.get(path, seat=1, limit=2).json()
    both = first["results"] + stranger.http.get(first["next"]).json()["results"]
    assert both == [each for each in expected if each["seat"] == 1][:4]
    assert refusal(stranger.get(path, seat=2)) == (400, "invalid")


@EVERY_GAME
def test_each_names_its_move_in_the_log_and_a_forfeit_is_none(ada, bo, game):
    match = play_for_real(ada.open_table(bo, game=game))
    ada.post(f"matches/{match}/resign/")
    log = ada.detail(play_out(match))["moves"]
    found = answer(ada.get(f"matches/{match}/decisions/"))["results"]
    assert len(found) > 10
    for each in found:
        assert (each["seat"], each["taken"]) == (log[each["n"]]["seat"], log[each["n"]]["move"])
        assert each["taken"] in each["offered"]
        assert len(each["offered"]) > 1


def test_they_are_shut_wherever_the_replay_is(ada, bo, cy):
    running, private = ada.open_table(bo), quick(ada, bo, private=True)
    sealed = quick(ada, bo, daily=True)
    assert refusal(ada.get(f"matches/{running}/decisions/")) == (409, "not_finished")
    assert refusal(ada.get(f"matches/{sealed}/decisions/")) == (403, "sealed")
    assert refusal(cy.get(f"matches/{private}/decisions/")) == (404, "not_found")
    key = ada.detail(private)["invitation"]
    assert cy.get(f"matches/{private}/decisions/", invitation=key).status_code == 200
