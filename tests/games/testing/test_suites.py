"""The suites catch what they are there to catch, and every built-in game runs them."""

import dataclasses
import sys
from importlib import import_module

import pytest

from games import plugins
from games.models.snapshot import SeatSnapshot, Snapshot
from games.play.envelope import envelope
from games.rules.protocol import IllegalMove
from games.rules.registry import GAMES
from games.testing import Bots, Conformance, Golden, Secrecy
from games.testing.__main__ import main
from games.testing.playouts import as_json, tables

BUILT_IN = [slug for slug in GAMES if plugins.packages()[slug].startswith("games.builtin.")]
every_table = pytest.mark.parametrize("table", [t for g in BUILT_IN for t in tables(g)], ids=str)


def suites_of(game):
    return import_module(f"tests.{plugins.packages()[game]}.test_suites").TestSuites()


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_built_in_game_runs_every_suite(game):
    suites = suites_of(game)
    assert suites.game == game
    assert all(isinstance(suites, suite) for suite in (Bots, Conformance, Golden, Secrecy))


def test_a_game_that_is_not_installed_is_named():
    with pytest.raises(LookupError, match="'chess' is not installed"):
        tables("chess")


def sent(table, state, reader):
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


@every_table
def test_the_envelope_adds_no_secret_to_what_the_suite_checks(table):
    for reader, state, twin in suites_of(table.game).twins(table):
        for who in {reader, None}:
            assert sent(table, state, who) == sent(table, twin, who)


class Leaky:
    """Sound rules, made to blab in every way that the secrecy suite looks for."""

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

    def scores(self, state):
        return (hash(repr(state)),)

    def open_view(self, state):
        return self.rules.view(state, None)


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize(
    "check",
    [
        Secrecy.test_a_reader_sees_nothing_hidden_from_them,
        Secrecy.test_a_spectator_sees_nothing_hidden_from_any_seat,
        Secrecy.test_an_error_tells_nothing_hidden_from_the_seat,
        Secrecy.test_an_unnoticed_move_changes_nothing_for_the_others,
        Secrecy.test_live_scores_tell_no_secret,
        Secrecy.test_the_open_view_shows_whatever_any_seat_can_see,
        Golden.test_a_recorded_match_plays_as_it_always_did,
    ],
)
def test_leaky_rules_are_caught(game, check, monkeypatch):
    table = tables(game)[1]
    leaky = dataclasses.replace(GAMES[game], versions={table.version: Leaky(table.rules)})
    monkeypatch.setitem(GAMES, game, leaky)
    with pytest.raises(AssertionError):
        check(suites_of(game), table)


def test_recorded_matches_pass_and_are_never_recorded_again(tmp_path, monkeypatch):
    game = BUILT_IN[-1]
    monkeypatch.setattr(sys, "argv", ["record", game, str(tmp_path)])
    main()
    suites = suites_of(game)
    suites.golden = tmp_path
    suites.test_a_recorded_match_plays_as_it_always_did(tables(game)[0])

    (tmp_path / "v1.json").write_text("[]")
    main()
    assert (tmp_path / "v1.json").read_text() == "[]"
