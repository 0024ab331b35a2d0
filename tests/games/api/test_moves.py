import pytest

from games import limits
from games.models import Match, Move
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal


def table(ada, bo, cy, game="two-cities"):
    """A started match, and someone whom it awaits."""
    match = ada.open_table(bo, cy, game=game, seed=SEED)
    return match, (ada, bo, cy)[ada.view(match)["awaiting"][0]]


def stored():
    return list(Match.objects.values()), Move.objects.count()


@EVERY_GAME
def test_a_move_is_stored_and_answered_with_the_new_envelope(ada, bo, cy, game):
    match, mover = table(ada, bo, cy, game)
    before = mover.view(match)
    answer = mover.move(match).json()
    assert (answer["turn"], answer["seq"]) == (1, before["seq"] + 1)
    assert answer == mover.view(match)
    assert Move.objects.get().move == before["legal"][0]
    assert sorted(person.view(match)["turn"] for person in (ada, bo, cy)) == [0, 0, 1]


@EVERY_GAME
def test_a_repeated_request_is_one_move(ada, bo, cy, game):
    match, mover = table(ada, bo, cy, game)
    first, other = mover.view(match)["legal"][:2]
    answer = mover.move(match, first, turn=0).json()
    before = stored()

    assert mover.move(match, first, turn=0).json() == answer
    for move, turn in ((other, 0), ({"type": "?"}, 0), (first, 2), (first, 10**40)):
        assert refusal(mover.move(match, move, turn)) == (409, "turn_conflict")
    assert stored() == before


@EVERY_GAME
def test_the_last_move_can_be_repeated_after_the_end(ada, bo, cy, game):
    match = play_out(table(ada, bo, cy, game)[0])
    last = Move.objects.last()
    mover = (ada, bo, cy)[last.seat]
    assert mover.move(match, last.move, last.turn).json()["status"] == "finished"
    assert refusal(mover.move(match, last.move)) == (400, "illegal_move")


@EVERY_GAME
def test_nobody_moves_for_another_seat(ada, bo, cy, stranger, game):
    match = ada.open_table(bo, game=game, seed=SEED)
    mover = (ada, bo)[ada.view(match)["awaiting"][0]]
    move, before = mover.view(match)["legal"][0], stored()

    assert refusal(cy.move(match, move)) == (403, "not_seated")
    assert refusal(stranger.move(match, move)) == (401, "not_authenticated")
    assert refusal(ada.post(f"matches/{match}/moves/", turn=0, move=move, seat=1)) == (
        400,
        "invalid",
    )
    assert stored() == before


@pytest.mark.parametrize(
    ("move", "reason", "words"),
    [
        ({"type": "pick", "tiles": ["<b>", "X"]}, "not_in_hand", "no tile “<b>”"),
        ({"type": "place", "tile": "S", "city": 0, "x": 0, "y": 0}, "not_placing", "everyone"),
    ],
)
def test_an_illegal_move_says_why(ada, bo, cy, move, reason, words):
    match, mover = table(ada, bo, cy)
    before, response = stored(), mover.move(match, move)
    assert refusal(response) == (400, "illegal_move")
    assert response.json()["reason"] == reason
    assert words in response.json()["detail"]
    assert stored() == before


def test_nobody_moves_before_the_start(ada):
    response = ada.move(ada.open_table(seats=3), {"type": "pick", "tiles": ["S", "S"]})
    assert (refusal(response), response.json()["reason"]) == ((400, "illegal_move"), "not_started")


@EVERY_GAME
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe",
        b'{"turn": 0}',
        b'{"turn": -1, "move": {}}',
        b'{"turn": true, "move": {}}',
        b'{"turn": NaN, "move": {}}',
        b'{"turn": 1e999, "move": {}}',
        b'{"turn": 0, "move": null}',
        b'{"turn": 0, "move": {"type": "\\ud800"}}',
        b'{"turn": 0, "move": {"type": "forfeit", "reason": "time"}}',
        b'{"turn": 0, "move": ' + b"[" * 30_000 + b"]" * 30_000 + b"}",
        b'{"turn": ' + b"9" * 5000 + b', "move": {}}',
    ],
    ids=lambda body: repr(body[:40]),
)
def test_malformed_json_is_refused_and_changes_nothing(ada, bo, cy, game, body):
    match, mover = table(ada, bo, cy, game)
    before = stored()
    assert refusal(mover.post(f"matches/{match}/moves/", body)) == (400, "invalid")
    assert stored() == before


def placing(ada, bo, cy):
    match, _ = table(ada, bo, cy)
    for person in (ada, bo, cy):
        person.move(match)
    return match


def test_a_clash_with_a_partner_is_told_to_the_later_one(ada, bo, cy):
    match = placing(ada, bo, cy)
    ours = [next(m for m in p.view(match)["legal"] if m["city"] == 0) for p in (ada, bo)]
    assert ada.move(match, ours[0]).status_code == 200
    assert bo.move(match, ours[1]).json()["reason"] == "cell_taken"
    assert bo.move(match).status_code == 200


def test_optional_moves_are_limited_in_rate_and_owed_ones_are_not(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(limits, "OPTIONAL_MOVES", limits.Limit("optional_moves", 3, 10**9))
    match = placing(ada, bo, cy)
    answers = [ada.move(match, ada.view(match)["optional"][0]) for _ in range(4)]
    assert [answer.status_code for answer in answers[:3]] == [200] * 3
    assert refusal(answers[3]) == (429, "throttled")
    assert ada.move(match).json()["turn"] == 5


def test_a_seat_cannot_grow_the_log_without_end(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_A_SEAT", 2)
    match = placing(ada, bo, cy)
    assert ada.move(match, ada.view(match)["optional"][0]).status_code == 200
    assert ada.move(match, ada.view(match)["optional"][0]).json()["reason"] == "too_many_moves"
    assert ada.move(match).status_code == 200


@EVERY_GAME
def test_a_move_costs_a_fixed_number_of_queries(ada, bo, cy, game, django_assert_max_num_queries):
    match, mover = table(ada, bo, cy, game)
    move = mover.view(match)["legal"][0]
    # The token, two for the transaction, six within, and the webhooks of whoever is next.
    with django_assert_max_num_queries(10):
        mover.post(f"matches/{match}/moves/", turn=0, move=move)


@EVERY_GAME
def test_a_repeat_is_answered_even_after_a_bot_has_taken_the_seat(ada, bo, cy, game):
    match, mover = table(ada, bo, cy, game)
    move = mover.view(match)["legal"][0]
    mover.move(match, move)
    mover.post(f"matches/{match}/resign/")
    assert mover.move(match, move, turn=0).status_code == 200
    assert refusal(mover.move(match, move, turn=1)) == (403, "not_seated")
