"""A board draws and tells a move that its reader cannot make, as a replay needs."""

from random import Random

import msgspec
import pytest

from games.rules.registry import GAMES

_SHOW = """async (cases) => {
  const { mount } = await import(document.getElementById("match").dataset.board);
  const content = JSON.parse(document.getElementById("content").textContent);
  return cases.map(([envelope, move]) => {
    const root = document.body.appendChild(document.createElement("div"));
    const sent = [];
    const board = mount(root, { content, send: (each) => sent.push(each), report() {} });
    board.update(envelope);
    const plain = root.innerHTML;
    board.show(move);
    const seen = { words: board.tell(move), drawn: root.innerHTML !== plain, sent };
    for (const button of root.querySelectorAll(".button.primary, .spot.shown")) button.click();
    root.remove();
    return seen;
  });
}"""


def one_of_each_kind(game):
    """From a random match, a legal move of each type, with its seat's view and no moves."""
    rules, chance, cases = GAMES[game].rules, Random(1), {}
    state = rules.start(bytes(32), 3, rules.options_type())
    seats = [{"seat": seat, "player": f"p{seat}"} for seat in range(3)]
    while awaited := rules.awaiting(state):
        seat = chance.choice(awaited)
        move = chance.choice(rules.legal(state, seat))
        if type(move) not in cases:
            envelope = {"seat": seat, "seats": seats, "view": rules.view(state, seat), "turn": 0}
            cases[type(move)] = [envelope | {"legal": [], "optional": [], "awaiting": []}, move]
        state = rules.apply(state, seat, move)
    return msgspec.json.decode(msgspec.json.encode(list(cases.values())))


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_of_move_is_drawn_and_told_and_never_sent(visit, server, game):
    [host], visitor = server.players(1), visit()
    visitor.watch(host.open_table(game=game, seats=3))
    shown = visitor.page.evaluate(_SHOW, one_of_each_kind(game))
    assert len(shown) >= 2
    for seen in shown:
        assert seen["words"].endswith(".")
        assert not any(hole in seen["words"] for hole in ("undefined", "%(", "NaN"))
        assert seen["drawn"]
        assert seen["sent"] == []
