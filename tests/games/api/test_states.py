from games.models import Match
from tests.support.cast import EVERY_GAME, play_out, refusal
from tests.support.history import quick


@EVERY_GAME
def test_a_state_is_what_each_reader_saw_at_the_time(ada, bo, cy, stranger, game):
    match, seen = ada.open_table(bo, cy, game=game), []
    for _ in range(5):
        seen.append([reader.view(match) for reader in (ada, bo, cy, stranger)])
        next(person for person in (ada, bo, cy) if person.view(match)["legal"]).move(match)
    cy.post(f"matches/{match}/resign/")
    moves = stranger.detail(play_out(match))["moves"]

    for n, views in [*enumerate(seen), (len(moves), [ada.view(match), stranger.view(match)])]:
        for view in views:
            seat = {} if view["seat"] is None else {"seat": view["seat"]}
            state = stranger.get(f"matches/{match}/states/{n}/", **seat).json()
            assert (state["view"], state["awaiting"]) == (view["view"], view["awaiting"])
            assert (state["entry"], state["last"]) == ([None, *moves][n], len(moves))


def test_states_are_only_of_finished_matches_that_the_caller_may_see(ada, bo, stranger):
    def state(reader, match, n=0, **query):
        return reader.get(f"matches/{match}/states/{n}/", **query)

    private, sealed = quick(ada, bo, private=True), quick(ada, bo, daily=True)
    assert refusal(state(ada, ada.open_table(bo))) == (409, "not_finished")
    assert refusal(state(ada, sealed)) == refusal(state(stranger, sealed)) == (403, "sealed")
    assert refusal(state(stranger, private)) == (404, "not_found")
    invitation = Match.objects.get(pk=private).invitation
    last = state(stranger, private, invitation=invitation).json()["last"]
    assert refusal(state(ada, private, last + 1)) == (404, "not_found")
    assert refusal(state(ada, private, seat=2)) == (400, "invalid")
