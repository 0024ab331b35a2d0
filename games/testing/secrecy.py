"""Nobody can tell two matches apart that differ only in what they may not see."""

import base64
from collections.abc import Iterator
from random import Random
from typing import Any

from games.rules.protocol import IllegalMove
from games.testing.playouts import Suite, Table, as_json, newest_tables, playout
from games.testing.probes import probes, rejection


def seen(table: Table, state: Any, reader: int | None) -> bytes:
    """All that the rules put into a reader's envelope."""
    rules = table.rules
    shown = [rules.awaiting(state), rules.view(state, reader)]
    if reader is not None:
        shown += [asked(state, reader) for asked in (rules.legal, rules.optional, rules.silence)]
    return as_json(shown)


class Secrecy(Suite):
    """For a game that hides something. Its subclass gives `scramble`."""

    @staticmethod
    def scramble(state: Any, reader: int | None, rng: Random) -> Any:
        """The state, with all redrawn that is hidden from a seat, or with None from a spectator."""
        raise NotImplementedError("The secrecy suite needs scramble(state, reader, rng).")

    def twins(self, table: Table) -> Iterator[tuple[int | None, Any, Any]]:
        """Each reader, with pairs of states that should look alike to them."""
        rng = Random(0)
        for state in playout(table).sample():
            for reader in table.readers:
                yield reader, state, self.scramble(state, reader, rng)

    def test_scramble_changes_something_for_every_reader(self, table: Table) -> None:
        changed = {reader for reader, state, twin in self.twins(table) if twin != state}
        assert changed == set(table.readers)

    def test_a_reader_sees_nothing_hidden_from_them(self, table: Table) -> None:
        for reader, state, twin in self.twins(table):
            assert seen(table, state, reader) == seen(table, twin, reader), reader

    def test_a_spectator_sees_nothing_hidden_from_any_seat(self, table: Table) -> None:
        for reader, state, twin in self.twins(table):
            assert seen(table, state, None) == seen(table, twin, None), reader

    def test_an_error_tells_nothing_hidden_from_the_seat(self, table: Table) -> None:
        rules, rng = table.rules, Random(0)
        for seat, state, twin in self.twins(table):
            if seat is not None:
                for move in probes(table, state, seat, rng):
                    assert rejection(rules, state, seat, move) == rejection(rules, twin, seat, move)

    def test_an_unnoticed_move_changes_nothing_for_the_others(self, table: Table) -> None:
        for before, seat, move, after in playout(table).steps():
            if table.rules.unnoticed(move):
                for reader in set(table.readers) - {seat}:
                    assert seen(table, before, reader) == seen(table, after, reader), move

    def test_live_scores_tell_no_secret(self, table: Table) -> None:
        for reader, state, twin in self.twins(table):
            assert table.rules.scores(state) == table.rules.scores(twin), reader

    def test_the_open_view_shows_whatever_any_seat_can_see(self, table: Table) -> None:
        rules, told_apart = table.rules, 0
        for reader, state, twin in self.twins(table):
            if reader is None:
                differs = rules.open_view(state) != rules.open_view(twin)
                seats = range(table.seats)
                assert differs or all(rules.view(state, n) == rules.view(twin, n) for n in seats)
                told_apart += differs
        assert told_apart

    def test_the_seed_is_nowhere_in_the_state(self, table: Table) -> None:
        seed = table.seed
        spellings = (
            seed.hex().encode(),
            base64.b64encode(seed),
            as_json(list(seed)),
            str(int.from_bytes(seed)).encode(),
        )
        for state in playout(table).sample():
            assert not any(spelling in as_json(state) for spelling in spellings)

    def test_a_move_that_showed_a_secret_cannot_be_taken_back(self) -> None:
        # The smallest table often has rules of its own, so this takes the next size if it can.
        table = newest_tables(self.game)[:2][-1]
        rules, played, closed = table.rules, playout(table), set[bytes]()
        for number, (before, seat, move, after) in enumerate(played.steps()):
            if self._reveals(table, before, seat, move):
                closed |= {as_json(rules.view(past, None)) for past in played.states[: number + 1]}
            for mover in range(table.seats):
                one_of_each_kind = {type(each): each for each in table.listed(after, mover)}
                for back in one_of_each_kind.values():
                    reached = rules.apply(after, mover, back)
                    assert as_json(rules.view(reached, None)) not in closed, back
        assert closed, "no move ever shows a secret"

    def _reveals(self, table: Table, state: Any, seat: int, move: Any) -> bool:
        """Whether what the mover then sees depends on anything that was hidden from them."""
        rules = table.rules
        worlds = [state, *(self.scramble(state, seat, Random(n)) for n in range(3))]
        try:
            return len({as_json(rules.view(rules.apply(w, seat, move), seat)) for w in worlds}) > 1
        except IllegalMove:
            return True
