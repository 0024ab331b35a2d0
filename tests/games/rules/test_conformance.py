"""What the server takes for granted about any game. Secrets are in test_secrecy.py."""

from random import Random

import msgspec
import pytest

from games.rules.replay import Forfeit, replay
from tests.games.rules.playouts import TABLES, as_json, as_plain, playout
from tests.games.rules.probes import probes, refusal

pytestmark = pytest.mark.parametrize("table", TABLES, ids=str)


def through_json(value, kind):
    return msgspec.json.decode(as_json(value), type=kind)


def test_random_play_ends_with_an_outcome_for_each_seat(table):
    for attempt in range(3):
        end = playout(table, attempt).states[-1]
        outcomes = table.rules.result(end)
        assert len(as_plain(outcomes)) == table.seats
        assert len({len(outcome.tiebreaks) for outcome in outcomes}) == 1
        assert not any(table.listed(end, seat) for seat in range(table.seats))


def test_exactly_the_awaited_seats_have_legal_moves(table):
    for state in playout(table).states:
        able = tuple(seat for seat in range(table.seats) if table.rules.legal(state, seat))
        assert table.rules.awaiting(state) == able


def test_every_listed_move_is_accepted(table):
    for state in playout(table).sample():
        for seat in range(table.seats):
            for move in table.listed(state, seat):
                assert refusal(table.rules, state, seat, move) is None, move


def test_every_move_is_listed_once_and_survives_json(table):
    for state in playout(table).sample():
        for seat in range(table.seats):
            moves = table.listed(state, seat)
            assert len({as_json(move) for move in moves}) == len(moves)
            assert through_json(moves, list[table.rules.move_type]) == moves


def test_any_other_move_is_refused(table):
    rng, refused = Random(0), 0
    for state in playout(table).sample():
        for seat in range(table.seats):
            listed = {as_json(move) for move in table.listed(state, seat)}
            for move in probes(table, state, seat, rng):
                if as_json(move) not in listed:
                    assert refusal(table.rules, state, seat, move), (seat, move)
                    refused += 1
    assert refused


def test_a_seat_that_has_done_all_it_owed_has_ended_a_turn(table):
    for before, seat, move, after in playout(table).steps():
        if move in table.rules.legal(before, seat) and seat not in table.rules.awaiting(after):
            assert table.rules.ends_turn(before, seat, move), move


def test_states_survive_json(table):
    for state in playout(table).states:
        assert through_json(state, table.rules.state_type) == state


def test_views_survive_json(table):
    for state in playout(table).sample():
        for reader in table.readers:
            view = table.rules.view(state, reader)
            assert through_json(view, table.rules.view_type) == view


def test_a_move_leaves_the_old_state_alone(table):
    state = table.start()
    for seat, move in playout(table).log:
        old, before = state, as_json(state)
        state = table.rules.apply(old, seat, move)
        assert as_json(old) == before


def test_the_log_replays_to_the_same_state(table):
    match = playout(table)
    assert replay(table.rules, table.seed, table.seats, {}, as_plain(match.log)) == (
        match.states[-1],
        [],
    )


def test_forfeits_replay_in_order_and_leave_the_board_alone(table):
    match, gone = playout(table), Forfeit("resigned")
    log = as_plain([(1, gone), *match.log[:5], (0, gone), *match.log[5:]])
    assert replay(table.rules, table.seed, table.seats, {}, log) == (match.states[-1], [1, 0])


def test_another_seed_gives_another_deal(table):
    other = table.rules.start(bytes(32), table.seats, table.rules.options_type())
    assert other != table.start()
