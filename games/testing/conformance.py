"""What the server and the replay take for granted about any game's rules."""

from random import Random
from types import GenericAlias
from typing import Any

import msgspec

from games.rules.replay import Forfeit, replay
from games.testing.playouts import Suite, Table, as_json, as_plain, playout
from games.testing.probes import probes, rejection


def through_json(value: Any, kind: Any) -> Any:
    return msgspec.json.decode(as_json(value), type=kind)


class Conformance(Suite):
    has_chance = True
    """Set it to False for a game that deals nothing from its seed."""

    def test_random_play_ends_with_an_outcome_for_each_seat(self, table: Table) -> None:
        for attempt in range(3):
            end = playout(table, attempt).states[-1]
            outcomes = table.rules.result(end)
            assert len(as_plain(outcomes)) == table.seats
            assert len({len(outcome.tiebreaks) for outcome in outcomes}) == 1
            assert not any(table.listed(end, seat) for seat in range(table.seats))

    def test_exactly_the_awaited_seats_have_legal_moves(self, table: Table) -> None:
        for state in playout(table).states:
            able = tuple(seat for seat in range(table.seats) if table.rules.legal(state, seat))
            assert table.rules.awaiting(state) == able

    def test_every_listed_move_is_accepted(self, table: Table) -> None:
        for state in playout(table).sample():
            for seat in range(table.seats):
                for move in table.listed(state, seat):
                    assert rejection(table.rules, state, seat, move) is None, move

    def test_every_move_is_listed_once_and_survives_json(self, table: Table) -> None:
        for state in playout(table).sample():
            for seat in range(table.seats):
                moves = table.listed(state, seat)
                assert len({as_json(move) for move in moves}) == len(moves)
                assert through_json(moves, GenericAlias(list, table.rules.move_type)) == moves

    def test_any_other_move_is_refused(self, table: Table) -> None:
        rng, refused = Random(0), 0
        for state in playout(table).sample():
            for seat in range(table.seats):
                listed = {as_json(move) for move in table.listed(state, seat)}
                for move in probes(table, state, seat, rng):
                    if as_json(move) not in listed:
                        assert rejection(table.rules, state, seat, move), (seat, move)
                        refused += 1
        assert refused

    def test_a_seat_that_has_done_all_it_owed_has_ended_a_turn(self, table: Table) -> None:
        for before, seat, move, after in playout(table).steps():
            if move in table.rules.legal(before, seat) and seat not in table.rules.awaiting(after):
                assert table.rules.ends_turn(before, seat, move), move

    def test_states_survive_json(self, table: Table) -> None:
        for state in playout(table).states:
            assert through_json(state, table.rules.state_type) == state

    def test_views_survive_json(self, table: Table) -> None:
        for state in playout(table).sample():
            for reader in table.readers:
                view = table.rules.view(state, reader)
                assert through_json(view, table.rules.view_type) == view

    def test_a_move_leaves_the_old_state_alone(self, table: Table) -> None:
        state = table.start()
        for seat, move in playout(table).log:
            old, before = state, as_json(state)
            state = table.rules.apply(old, seat, move)
            assert as_json(old) == before

    def test_the_log_replays_to_the_same_state(self, table: Table) -> None:
        match = playout(table)
        assert replay(table.rules, table.seed, table.seats, {}, as_plain(match.log)) == (
            match.states[-1],
            [],
        )

    def test_forfeits_replay_in_order_and_leave_the_board_alone(self, table: Table) -> None:
        match, gone = playout(table), Forfeit("resigned")
        log = as_plain([(1, gone), *match.log[:5], (0, gone), *match.log[5:]])
        assert replay(table.rules, table.seed, table.seats, {}, log) == (match.states[-1], [1, 0])

    def test_another_seed_gives_another_deal(self, table: Table) -> None:
        other = table.rules.start(bytes(32), table.seats, table.rules.options_type())
        assert (other != table.start()) == self.has_chance

    def test_live_scores_end_as_the_result(self, table: Table) -> None:
        states = playout(table).states
        assert {len(table.rules.scores(state)) for state in states} == {table.seats}
        assert table.rules.scores(states[-1]) == tuple(
            o.score for o in table.rules.result(states[-1])
        )
        assert table.rules.scores(states[0]) != table.rules.scores(states[-1])

    def test_a_board_can_draw_the_open_view_as_it_does_any_other(self, table: Table) -> None:
        for state in playout(table).sample():
            shown = table.rules.open_view(state)
            assert isinstance(shown, table.rules.view_type)
            assert as_plain(shown).keys() >= as_plain(table.rules.view(state, None)).keys()
