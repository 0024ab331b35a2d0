import pytest

from games.history import verify
from games.models import Match
from leaderboards.models import Rating, Totals
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal


def branch(person, match, move=5, seat=1, query="", **more):
    return person.post(f"matches/{match}/branches/{query}", move=move, seat=seat, **more)


@EVERY_GAME
def test_a_branch_stands_where_the_replay_did_and_counts_for_nothing(ada, bo, cy, game):
    source = play_out(ada.open_table(bo, game=game, bots=["easy"], seed=SEED))
    history = cy.get("matches/").json()["results"]
    made = branch(cy, source, move=17).json()
    assert (made["private"], made["rated"], made["branched_at"]) == (True, False, 17)
    assert [seat["bot"] for seat in made["seats"]] == ["normal", None, "easy"]
    then, now = cy.get(f"matches/{source}/states/17/", seat=1).json(), cy.view(made["id"])
    assert (now["view"], now["awaiting"], now["seat"]) == (then["view"], then["awaiting"], 1)
    assert verify.difference(Match.objects.get(pk=made["id"])) is None
    assert refusal(ada.get(f"matches/{made['id']}/")) == (404, "not_found")

    match = play_out(made["id"], seed=1)
    assert verify.difference(Match.objects.get(pk=match)) is None
    timelines = [cy.get(f"matches/{each}/replay/").json()["timeline"] for each in (source, match)]
    assert timelines[0][:18] == timelines[1][:18]
    assert cy.get("matches/").json()["results"] == history
    assert cy.get("me/matches/", status="finished").json()["results"] == []
    assert match not in cy.browser().get("/players/cy/").text
    assert not Rating.objects.filter(player=cy.player).exists()
    assert not Totals.objects.filter(player=cy.player).exists()


def test_a_forfeit_is_not_copied_and_the_bots_go_on(ada, bo):
    source = ada.open_table(bo, seed=SEED)
    ada.move(source), bo.post(f"matches/{source}/resign/")
    made = branch(ada, play_out(source), move=2, seat=0, level="easy").json()
    match = Match.objects.get(pk=made["id"])
    assert (match.branched_at, match.awaiting, match.due_at is not None) == (1, (1,), True)
    assert [(seat["bot"], seat["forfeit"]) for seat in made["seats"]][1] == ("easy", None)
    assert verify.difference(match) is None
    analysed = ada.post(f"matches/{play_out(match.pk)}/analysis/").json()
    chosen = ada.get(f"matches/{match.pk}/decisions/", seat=0).json()["results"]
    assert analysed["total"] == len(chosen) - 1  # Its first pick was only a copy.


def test_only_a_replay_that_the_caller_may_see_is_played_on(ada, bo, cy):
    match = ada.open_table(bo, private=True)
    assert refusal(branch(ada, match, move=0)) == (409, "not_finished")
    assert refusal(branch(cy, play_out(match))) == (404, "not_found")
    key = ada.detail(match)["invitation"]
    made = branch(cy, match, query=f"?invitation={key}")
    assert (made.status_code, key in made.text, "ada" in made.text) == (201, False, False)


def test_a_sealed_deal_is_shut_to_its_own_player_and_to_a_copy_of_its_seed(ada, bo):
    daily = play_out(ada.post("matches/", game="two-cities", daily=True).json()["id"])
    copy = play_out(ada.open_table(bo, seed=Match.objects.get().seed))
    for match in (daily, copy):
        assert refusal(branch(ada, match)) == (403, "sealed")
        assert refusal(ada.post(f"matches/{match}/analysis/?seat=0")) == (403, "sealed")


@pytest.mark.sqlite_only
def test_a_position_seat_or_level_that_does_not_exist_is_refused(ada, bo):
    match = play_out(ada.open_table(bo))
    end = len(ada.detail(match)["moves"])
    for bad in ({"move": end}, {"move": -1}, {"move": "3"}, {"seat": 2}, {"level": "genius"}):
        assert refusal(branch(ada, match, **bad)) == (400, "invalid")
    for bad in ({"move": -1, "seat": 0}, {"move": 0, "seat": -1}, {"move": "x", "seat": 0}, {}):
        assert ada.browser().post(f"/matches/{match}/branch/", bad).status_code == 400
    assert branch(ada, match, move=end - 1).status_code == 201
