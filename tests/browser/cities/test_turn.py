import re

import pytest

from games.builtin.cities.rules import GAME
from games.builtin.cities.rules.draft import Options
from games.builtin.cities.rules.moves import Choose
from tests.browser.cities.builder import Builder
from tests.browser.partner import send
from tests.browser.visitor import expect

ANA = 1


def offers_to_ana(seed):
    """What the first cards are worth on the first starting tile."""
    rules = GAME.rules
    state = rules.start(seed, 2, Options())
    return rules.view(rules.apply(state, ANA, Choose(state.starting_tiles[0])), ANA).offers


SEEDS = (bytes([n]) * 32 for n in range(256))
SEED = next(seed for seed in SEEDS if offers_to_ana(seed)[0].cells)


@pytest.fixture
def host(partners):
    return partners[0]


@pytest.fixture
def match(ana, host):
    """Both have a starting tile, and the host is to move."""
    match = host.open_table(game="cities", seats=2, seed=SEED.hex())
    ana.join(match)
    expect(ana.page.locator(".dock")).to_contain_text("More coloured lots are better")
    Builder(ana).take("Starting tiles")
    send(host, match)
    return match


@pytest.fixture
def builder(ana, host, match):
    """Ana, on her first turn."""
    send(host, match, row="cards", slot=3)
    expect(ana.status).to_contain_text("Choose a slot")
    return Builder(ana)


def test_a_tile_is_laid_as_it_was_turned_by_button_key_and_tap(builder, host, match):
    builder.take("Tiles")
    first, second, third, fourth = host.view(match)["view"]["held"][0]
    builder.button(re.compile("^Rotate")).click()
    builder.page.keyboard.press("r")
    builder.page.get_by_label("Say something").press("r")  # In the chat it is only a letter.
    builder.spots.first.click()
    builder.spots.first.click()
    builder.press("End turn")
    builder.settle()

    view = host.view(match)["view"]
    city = view["seats"][ANA]["city"]
    x, y = min(view["log"][-1]["cells"])
    rows = [row.split()[x - city["left"] :] for row in city["rows"][y - city["top"] :]]
    laid = [[word[0] for word in row[:2]] for row in rows[:2]]
    assert laid == [[second, third], [first, fourth]]


def test_a_placement_is_taken_back(builder):
    builder.take("Pieces")
    before = builder.drawing.get_attribute("aria-label")
    builder.spots.first.click()
    expect(builder.drawing).to_have_attribute("aria-label", re.compile("built 1 high"))
    expect(builder.hand).to_have_count(3)

    builder.press("Undo")

    expect(builder.drawing).to_have_attribute("aria-label", before)
    expect(builder.hand).to_have_count(4)


def test_discarding_what_has_a_space_warns_first(builder):
    builder.take("Pieces")
    builder.press("Discard")
    expect(builder.status).to_contain_text("It has a legal space")
    builder.press("Keep it")
    expect(builder.hand).to_have_count(4)

    builder.press("Discard")
    builder.press("Discard anyway")
    expect(builder.hand).to_have_count(3)


def test_pointing_at_a_card_lights_its_spaces_on_offer_and_once_owned(builder):
    offer, lit = offers_to_ana(SEED)[0], builder.city.locator(".lit-spaces")
    card = builder.slots("Cards").first
    expect(card.locator(".worth")).to_have_text(f"+{offer.points}")
    card.hover()
    expect(lit).to_have_attribute("data-spaces", str(len(offer.cells)))

    builder.take("Cards")
    expect(lit).to_have_count(0)
    builder.page.get_by_role("region", name="Your cards").get_by_role("button").focus()
    expect(lit).to_have_attribute("data-spaces", str(len(offer.cells)))


def test_a_turn_is_played_by_keyboard(builder, host):
    keyboard = builder.page.keyboard
    builder.slots("Tiles").first.focus()
    for next_step in (builder.button("Take"), builder.spots.first):
        keyboard.press("Enter")
        expect(next_step).to_be_focused()
    keyboard.press("Tab")
    expect(builder.spots.nth(1)).to_be_focused()
    for next_step in (builder.button("End turn"), builder.page.get_by_label("Market")):
        keyboard.press("Enter")
        expect(next_step).to_be_focused()
    expect(builder.status).to_have_text(f"Waiting for {host.name}.")


def test_a_push_leaves_selection_and_focus_alone_and_marks_what_is_new(ana, host, match):
    slots = Builder(ana).slots("Features")
    slots.nth(1).click()
    slots.nth(2).focus()

    for kind in ({"row": "tiles"}, {"type": "lay"}, {"type": "end"}):
        send(host, match, **kind)

    expect(ana.status).to_contain_text("Take it?")
    expect(slots.nth(1)).to_have_attribute("aria-pressed", "true")
    expect(slots.nth(2)).to_be_focused()
    expect(ana.page.locator(".neighbour .fresh")).to_be_visible()
    expect(ana.page.locator("#log")).to_contain_text(f"{host.name} took a tile.")


def test_a_selection_is_dropped_when_a_rival_takes_it(ana, host, match):
    Builder(ana).slots("Cards").first.click()
    send(host, match, row="cards", slot=0)
    expect(ana.status).to_contain_text("Choose a slot")
    expect(ana.button("Take")).to_be_disabled()


def test_a_spectator_inspects_a_city_and_its_cards(visit, builder, host, match):
    page = visit(phone=True).page
    page.goto(f"/matches/{match}/")
    page.get_by_role("button", name=f"Inspect the city of {host.name}").tap()
    expect(page.get_by_role("dialog", name=host.name).locator(".reason")).to_have_count(1)
