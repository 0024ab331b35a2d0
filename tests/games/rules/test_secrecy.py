"""Nobody can tell two matches apart that differ only in what they may not see.

Each game has a `kit.py` in its folder here, whose `scramble(state, reader, rng)` redraws all that
is hidden from that seat, or with None from a spectator.
"""

import base64
import dataclasses
from importlib import import_module
from random import Random

import pytest

from games import plugins
from games.models.snapshot import SeatSnapshot, Snapshot
from games.play.envelope import envelope
from games.rules.protocol import IllegalMove
from games.rules.registry import GAMES
from tests.games.rules.playouts import TABLES, as_json, playout
from tests.games.rules.probes import probes, refusal

pytestmark = pytest.mark.parametrize("table", TABLES, ids=str)


def told(table, state, reader):
    """The reader's whole envelope, as it goes down the wire."""
    match = Snapshot(
        id="match",
        game=table.game,
        rules_version=table.version,
        status="playing",
        seq=1,
        seat_count=table.seats,
        seats=tuple(SeatSnapshot(n, f"player {n}", player=n) for n in range(table.seats)),
        state=as_json(state).decode(),
    )
    return as_json(envelope(match, reader))


def twins(table):
    """Pairs of states that should look alike to a reader."""
    kit = import_module(f"tests.{plugins.packages()[table.game]}.rules.kit")
    rng = Random(0)
    for state in playout(table).sample():
        for reader in table.readers:
            yield reader, state, kit.scramble(state, reader, rng)


def envelope_leaks(table):
    for reader, state, twin in twins(table):
        if told(table, state, reader) != told(table, twin, reader):
            yield reader, state


def spectator_leaks(table):
    for reader, state, twin in twins(table):
        if reader is not None and told(table, state, None) != told(table, twin, None):
            yield reader, state


def refusal_leaks(table):
    rules, rng = table.rules, Random(0)
    for seat, state, twin in twins(table):
        if seat is not None:
            for move in probes(table, state, seat, rng):
                if refusal(rules, state, seat, move) != refusal(rules, twin, seat, move):
                    yield seat, move


def unnoticed_leaks(table):
    for before, seat, move, after in playout(table).steps():
        if table.rules.unnoticed(move):
            for reader in table.readers:
                if reader != seat and told(table, before, reader) != told(table, after, reader):
                    yield reader, move


def test_an_envelope_shows_nothing_hidden_from_its_reader(table):
    assert next(envelope_leaks(table), None) is None


def test_a_spectator_sees_nothing_hidden_from_any_seat(table):
    assert next(spectator_leaks(table), None) is None


def test_a_refusal_tells_nothing_hidden_from_the_seat(table):
    assert next(refusal_leaks(table), None) is None


def test_an_unnoticed_move_changes_no_other_envelope(table):
    assert next(unnoticed_leaks(table), None) is None


def test_the_seed_is_nowhere_in_the_state(table):
    seed = table.seed
    spellings = (
        seed.hex().encode(),
        base64.b64encode(seed),
        as_json(list(seed)),
        str(int.from_bytes(seed)).encode(),
    )
    for state in playout(table).sample():
        assert not any(spelling in as_json(state) for spelling in spellings)


def test_the_kit_really_scrambles_for_every_reader(table):
    assert {reader for reader, state, twin in twins(table) if twin != state} == set(table.readers)


class Leaky:
    """Sound rules, made to blab in every way that the checks above look for."""

    def __init__(self, rules):
        self.rules = rules

    def __getattr__(self, name):
        return getattr(self.rules, name)

    def view(self, state, seat):
        return self.rules.view(state, seat), state

    def apply(self, state, seat, move):
        try:
            return self.rules.apply(state, seat, move)
        except IllegalMove as error:
            raise IllegalMove(error.code, hint=repr(state)) from error

    def unnoticed(self, move):
        return True


@pytest.mark.parametrize("leaks", [envelope_leaks, spectator_leaks, refusal_leaks, unnoticed_leaks])
def test_leaky_rules_are_caught(table, leaks, monkeypatch):
    leaky = dataclasses.replace(GAMES[table.game], versions={table.version: Leaky(table.rules)})
    monkeypatch.setitem(GAMES, table.game, leaky)
    assert next(leaks(table), None) is not None
