"""Each game from the waiting room to the result, by key presses alone, on a phone's screen.

Before and after each control is used, the focus must be in sight.
"""

import re
from functools import partial

import pytest

from tests.browser.access.typist import Typist
from tests.browser.partner import send
from tests.browser.visitor import expect, hold_reveals

SEED = "07" * 32
CONFIRM = "#board .primary[aria-disabled=false]"

_TAB_BACK_WITHIN_A_FRAME = """async (spots) => {
  for (const spot of spots.reverse()) spot.focus();
  for (const _ of "12") await new Promise(requestAnimationFrame);
}"""


class Table:
    """A typist in seat 1, and a program in seat 0 that moves when it is told to."""

    def __init__(self, visitor, partner, game, **terms):
        self.partner, self.typist, self.page = partner, Typist(visitor), visitor.page
        self.match = partner.open_table(game=game, seats=2, seed=SEED, **terms)
        hold_reveals(self.page)
        self.page.goto(f"/matches/{self.match}/")
        self.typist.enter_the_page("#join button")
        self.typist.reach("#join button")
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        self.typist.enter_the_page("#board button:visible")
        self.me = self.detail()["seats"][1]["player"]

    def detail(self):
        return self.partner.get(f"matches/{self.match}/")

    def view(self):
        return self.partner.view(self.match)

    def partner_plays(self):
        """For as long as it is awaited. Answers with its view after that."""
        view = self.view()
        while view["legal"]:
            path = f"matches/{self.match}/moves/"
            view = self.partner.post(path, turn=view["turn"], move=view["legal"][0])
        return view

    def hear_the_places(self):
        for seat in self.partner.finished(self.match)["seats"]:
            self.typist.hears("Place {place}: {player}, scoring {score}".format(**seat))
        assert self.typist.has_focus("#verdict")


@pytest.fixture
def sit(visit, signed_in, partners):
    return partial(Table, visit(phone=True, storage_state=signed_in), partners[0])


def test_two_cities(sit):
    table = sit("two-cities")
    ana, rival = table.typist, table.partner.name
    for turn in range(14):
        ana.is_prompted("Pick two tiles")
        ana.use(".in-hand[aria-pressed=false]")
        send(table.partner, table.match)
        ana.use(".in-hand[aria-pressed=false]")
        ana.use(CONFIRM)
        ana.is_prompted("Choose a (tile|lit spot)")
        for left in (2, 1):
            expect(table.page.locator(".place .mine .in-hand")).to_have_count(left)
            ana.use(".mine .in-hand")
            ana.use(".spot")
            if left == 2:
                table.partner_plays()
                assert ana.has_focus(CONFIRM)
            ana.use(CONFIRM)
        if turn == 0:
            for words in ("Confirm your pick", f"{rival} picked: ", "Your hand: ", "Turn 2 of 14"):
                ana.hears(words)
            ana.use(".far-city")
            tile = table.page.get_by_role("dialog").get_by_role("img")
            expect(tile).to_have_accessible_name(re.compile(r"\w+, row 1, column 1"))
            ana.press("Escape")
            assert ana.has_focus(".far-city")

    table.hear_the_places()
    for player in (table.me, rival):
        assert ana.count_heard(rf"{player} built .* row \d, column \d") == 28


def test_cities(sit):
    table = sit("cities")
    ana, rival, page = table.typist, table.partner.name, table.page
    ready = "[aria-busy=false]"

    def use(control):
        ana.use(f"{ready} {control}")
        page.locator("#board [aria-busy=true]").wait_for(state="detached")

    for turn in range(33):
        table.partner_plays()
        ana.is_prompted("Choose (your starting tile|a slot)")
        use(".slot.open")
        use(".dock .primary")
        if page.locator(".placing").count():
            while not page.locator(CONFIRM).count():
                use(".spot")
            if page.locator(".rotor").count():
                ana.press("r")
            use(".dock .primary")
        if turn == 8:
            ana.use(".neighbour:not(.own)")
            city = page.get_by_role("dialog").locator(".plan").get_by_role("img")
            expect(city).to_have_accessible_name(re.compile(r"^Row \d, from column \d: \w+"))
            ana.press("Escape")
            assert ana.has_focus(".neighbour")
    table.partner_plays()

    table.hear_the_places()
    for words in ("In hand: a tile of", r"column \d is now: \w+ lot built 1 high", "Round 4 of 4"):
        ana.hears(words)
    for player in (table.me, rival):
        assert ana.count_heard(f"{player} took ") == 32
        assert ana.count_heard(rf"{player} has \d+ point") == 32


def test_link_city(sit):
    table = sit("link-city")
    ana, rival, page = table.typist, table.partner.name, table.page
    stages = {"cones": "Cones", "plan": "plan", "guess": "debate", "misses": "Misses"}
    revealed = 0

    while True:
        envelope = table.partner_plays()
        view = envelope["view"]
        if len(view["reveals"]) > revealed:
            revealed += 1
            ana.use(".panel:has(.picks.right, .picks.wrong) .primary")
        if view["phase"] == "over":
            break
        stage = f"Round {view['round']} of 6 · .*{stages.get(view['phase'], 'Bonus')}"
        expect(page.locator("#stage")).to_have_text(re.compile(stage))
        while not page.locator(CONFIRM).count():
            prompt = ana.status.inner_text()
            if view["phase"] in ("plan", "guess"):
                ana.use(".tray [data-drags]")
                assert ana.has_focus(".socket.vacant")
                ana.press("Enter")
            else:
                ana.use(".spot")
                expect(ana.status).not_to_have_text(prompt)
        prompt = ana.status.inner_text()
        ana.use(CONFIRM)
        expect(ana.status).not_to_have_text(prompt)

    ana.hears(rf"City: {view['trees']} trees")
    assert ana.has_focus("#verdict")
    for words in (
        f"{rival} is mayor",
        "Blue cone: .* beside",
        "Your pairing: .* on blue",
    ):
        ana.hears(words)
    cones = sum(len(reveal["cones"]) for reveal in view["reveals"])
    assert ana.count_heard("was built beside|but the guess was") == cones
    places = page.locator(".world").get_by_role(
        "img", name=re.compile(r"\d (north|south|east|west)")
    )
    expect(places).to_have_count(len(view["city"]) - 1)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_tabbing_faster_than_a_large_map_is_drawn_leaves_the_focus_in_sight(sit, motion):
    """At some zoom, a spot that was passed lies under the chat's bar, or outside the window."""
    table = sit("link-city")
    ana, page = table.typist, table.page
    page.emulate_media(reduced_motion=motion)
    for _ in range(6):
        ana.reach(".spot")
        ana.press("+")
        page.locator(".spot").evaluate_all(_TAB_BACK_WITHIN_A_FRAME)
        assert page.evaluate("scrollY") == 0
        assert ana.has_focus(".spot")


def test_a_refusal_is_read_out_and_leaves_the_focus_alone(visit, signed_in, partners):
    visitor = visit(storage_state=signed_in)

    def spoil_moves(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda sent: server.send(sent.replace('"turn":0', '"turn":5')))

    visitor.page.route_web_socket("**/ws/matches/**", spoil_moves)
    ana = Table(visitor, partners[0], "two-cities").typist
    for control in (".in-hand[aria-pressed=false]", ".in-hand[aria-pressed=false]", CONFIRM):
        ana.use(control)
    expect(ana.page.locator("#refusal")).not_to_be_empty()
    ana.hears(re.escape(ana.page.locator("#refusal").inner_text()))
    assert ana.has_focus(CONFIRM)


def test_a_low_clock_and_a_rivals_resignation_are_read_out(sit):
    table = sit("two-cities", clock={"bank": 29})
    table.typist.hears(r"Your clock is low: 0:\d\d")
    table.partner.post(f"matches/{table.match}/resign/")
    table.typist.hears(f"{table.partner.name} resigned")


def test_the_focus_stays_close_when_a_rival_takes_what_it_is_on(sit):
    table = sit("cities")
    ana, rival = table.typist, table.partner.name
    ana.use(".slot.open")
    ana.use(CONFIRM)
    ana.hears(f"{table.me} chose a starting tile")
    send(table.partner, table.match)
    ana.hears(f"{rival} chose a starting tile")
    ana.reach(".cards .slot")
    send(table.partner, table.match, row="cards", slot=0)
    ana.hears(f"{rival} took the card")
    assert ana.has_focus(".market")
