"""A newcomer on a phone does what the guide says."""

from random import Random

import msgspec
import pytest

from games.bots.protocol import situation
from games.bots.registry import bots_of
from games.rules.deal import shuffled
from games.rules.registry import GAMES
from tests.browser.citizen import Citizen
from tests.browser.visitor import expect, hold_reveals
from tests.support.fixed_deals import seed_for

_COVERED = """strip => {
  const own = strip.getBoundingClientRect();
  return own.bottom > document.getElementById("board").getBoundingClientRect().top
    || own.top < document.getElementById("status-bar").getBoundingClientRect().bottom;
}"""

_UNTOLD = """async (cases) => {
  const { board: address } = document.getElementById("match").dataset;
  const { mount } = await import(address);
  const { STEPS } = await import(address.replace("board.js", "guide.js"));
  const content = JSON.parse(document.getElementById("content").textContent);
  const untold = new Map(Object.entries(STEPS));
  const report = ({ scene }) => {
    const made = (value) => (typeof value === "function" ? value(scene) : value);
    for (const [name, { when, text, at }] of untold) {
      const told = when(scene) && !/undefined|%\\(/.test(made(text));
      if (told && document.querySelector(made(at))) untold.delete(name);
    }
  };
  const board = mount(document.getElementById("board"), { content, report });
  for (const [envelope, move] of JSON.parse(cases)) {
    if (untold.size === 0) break;
    board.update(envelope);
    board.show(move);
  }
  return [...untold.keys()];
}"""


class Pupil:
    def __init__(self, visitor, title):
        self.visitor, self.page, self.press = visitor, visitor.page, visitor.press
        self.words = self.page.locator("[aria-live=polite] #guide-words")
        self.pointed = self.page.locator("[data-pointed-at]")
        hold_reveals(self.page)
        self.page.goto("/")
        visitor.box(title).get_by_role("button", name="Learn by playing").click()

    def hears(self, words):
        expect(self.words).to_contain_text(words)
        expect(self.pointed.first).to_be_visible()
        assert self.visitor.fits_the_screen()
        assert not self.page.locator("#practice").evaluate(_COVERED)

    def reads(self, *notes):
        for words in notes:
            self.hears(words)
            self.press("Next")

    def takes_a_hint(self, words):
        self.press("Hint")
        expect(self.page.locator("#hint-words")).to_contain_text(f"Hint: {words}")


def test_two_cities(visit, signed_in):
    pupil = Pupil(visit(phone=True, storage_state=signed_in), "Between Two Cities")
    pupil.reads("You build these two cities")
    pupil.page.reload()
    pupil.reads("Only the lower")
    pupil.hears("Tap any two tiles")
    for number in range(2):
        pupil.pointed.get_by_role("button").nth(number).click()
    pupil.hears("Confirm your pick")
    pupil.pointed.click()

    pupil.page.locator(".rack.place").wait_for()
    pupil.visitor.hand.first.click()
    pupil.hears("Tap a lit spot")
    pupil.takes_a_hint("Place ")
    pupil.press("Place tile")
    pupil.hears("Your other tile")

    pupil.press("Dismiss the guide")
    pupil.page.reload()
    expect(pupil.visitor.button("Guide")).to_be_visible()
    expect(pupil.words).to_be_empty()
    expect(pupil.pointed).to_have_count(0)


def test_cities(visit, signed_in):
    pupil = Pupil(visit(phone=True, storage_state=signed_in), "Cities")
    pupil.reads("You build your own city")
    pupil.hears("Tap a starting tile")
    pupil.pointed.get_by_role("button").first.click()
    pupil.hears("Press Take")
    pupil.pointed.click()

    pupil.reads("four rows")
    pupil.hears("Tap a slot in Tiles")
    pupil.pointed.get_by_role("button").first.click()
    pupil.hears("it is final")
    pupil.pointed.click()
    pupil.hears("Tap a lit spot for the tile")
    pupil.takes_a_hint("Lay the tile")
    pupil.press("End turn")
    pupil.hears("Tap a slot in Pieces")


@pytest.mark.parametrize(("seat", "role"), list(enumerate(["As mayor", "As deputy", "Guess "])))
def test_link_city(visit, signed_in, server, seat, role):
    """Seats are shuffled, so the first role is any of the three."""
    deals = next(n for n in range(99) if shuffled(seed_for(n), "seats", range(3))[seat] == 0)
    (server.folder / "deals").write_text(str(deals))
    pupil = Pupil(visit(phone=True, storage_state=signed_in), "Link City")
    citizen = Citizen(pupil.visitor)
    pupil.reads("one team", "Trees are your points")
    pupil.hears(role)
    if role == "As deputy":
        pupil.takes_a_hint("Blue cone")
        pupil.press("Put it here")
        expect(citizen.status).to_contain_text("Orange cone")
        citizen.put_cones()
        pupil.hears("Guess ")
    if role == "As mayor":
        citizen.pair()
        pupil.hears("confirm your plan")
        pupil.takes_a_hint("")
        if "Hint: Turn" in pupil.page.locator("#hint-words").inner_text():
            pupil.page.locator(".flip.shown").click()
            expect(pupil.page.locator("#hint-words")).to_be_empty()
            citizen.pair()
        pupil.press("Confirm the plan")
    else:
        pupil.takes_a_hint("Vote for ")
        pupil.press("Vote")
        settle = pupil.visitor.button("Settle")
        settle.or_(pupil.visitor.button("Continue")).first.wait_for()
        if settle.count():
            pupil.hears("you may settle it")
            settle.click()
            pupil.press("Yes, settle")
    pupil.hears("Now the plan is shown")


def turns_of(game):
    """Each envelope of a match in which one move in three is random, with the move then made."""
    rules, chance, bot = GAMES[game].rules, Random(1), bots_of(game)["normal"]
    state = rules.start(bytes(32), 3, rules.options_type())
    seats = [{"seat": seat, "player": f"p{seat}"} for seat in range(3)]

    def envelope(now):
        moves = {"legal": now.legal, "optional": now.optional, "awaiting": rules.awaiting(state)}
        return {"seat": now.seat, "seats": seats, "view": now.view, "turn": 0} | moves

    while awaited := rules.awaiting(state):
        now = situation(rules, state, chance.choice(awaited), frozenset(range(3)))
        wild = chance.random() < 1 / 3
        move = chance.choice([*now.legal, *now.optional]) if wild else bot(now, chance)
        yield envelope(now), move if move in now.legal else None
        state = rules.apply(state, now.seat, move)
        if game == "link-city":  # Its mayor is also taught while there is nothing to do.
            yield envelope(situation(rules, state, state.mayor, frozenset())), None


@pytest.mark.parametrize("game", GAMES)
def test_every_step_comes_up_and_has_something_to_point_at(visit, server, game):
    [host], visitor = server.players(1), visit()
    visitor.watch(host.open_table(game=game, seats=3, hints=True))
    assert visitor.page.evaluate(_UNTOLD, msgspec.json.encode(list(turns_of(game))).decode()) == []
