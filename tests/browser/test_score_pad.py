import json

from tests.browser.visitor import expect

PAD = "/games/two-cities/pad/"
CITIES = ["SSSSHHOMOPOOOPHP", "FFFFDEMBOOOOPPPH", "HHHHSSPPDOOEFOOS"]


def cell(visitor, row, column):
    return visitor.page.locator(".pad-grid button").nth(4 * (row - 1) + column - 1)


def places(visitor):
    return visitor.page.get_by_role("list", name="Places").get_by_role("listitem")


def test_a_table_is_scored_by_keyboard_and_shared_by_link(visit, server):
    ana = visit()
    ana.page.goto("/")
    ana.follow("Open the score pad")
    cell(ana, 1, 1).wait_for()
    ana.page.get_by_role("radio", name="3").check()
    ana.page.get_by_text("Add names").click()
    ana.page.get_by_label("Player 2", exact=True).fill("<b>Bo & co")
    cell(ana, 1, 1).focus()
    ana.page.keyboard.type("".join(CITIES).lower()[:-1] + "b")
    ana.page.keyboard.press("Control+z")
    ana.page.keyboard.type("s")
    ana.page.keyboard.press("ArrowUp")
    expect(cell(ana, 3, 4)).to_be_focused()

    rows = ["/".join(city[n : n + 4] for n in range(0, 16, 4)) for city in CITIES]
    seats = server.players(1)[0].post("games/two-cities/score/", cities=rows)["seats"]
    ranked = sorted(
        zip(seats, ["Player 1", "<b>Bo & co", "Player 3"], strict=True), key=lambda s: s[0]["place"]
    )
    ana.press("Share these scores")
    friend = visit(phone=True)
    friend.page.goto(ana.page.get_by_label("Link to these scores").input_value())
    for each in (ana, friend):
        expect(places(each).locator("b")).to_have_text([name for _, name in ranked])
        expect(places(each).locator("strong")).to_have_text([str(s["score"]) for s, _ in ranked])
        expect(each.page.get_by_text("on the stronger city")).to_be_in_viewport()
    assert friend.fits_the_screen()


def test_a_pad_outlasts_a_lost_connection_a_reload_and_another_link(visit):
    ana = visit(phone=True)
    ana.page.goto(PAD)
    total = ana.page.locator("#sheet strong")
    ana.button("Shop").tap()
    expect(total).to_have_text("2")

    ana.page.context.set_offline(True)
    ana.button("Shop").tap()
    expect(ana.page.get_by_text("No connection")).to_be_visible()
    expect(total).to_have_count(0)
    ana.page.context.set_offline(False)
    expect(total).to_have_text("5")

    ana.page.goto(f"{PAD}#city={'P' * 16}&players=2")
    expect(cell(ana, 1, 1)).to_have_accessible_name("Row 1, column 1: empty")
    ana.page.goto(f"{PAD}#city=PPP")
    expect(ana.page.get_by_role("alert")).to_contain_text("damaged")
    ana.page.goto("/")
    ana.page.goto(PAD)
    expect(total).to_have_text("5")
    ana.button("Rub out").tap()
    expect(total).to_have_text("2")


def link(*cities, seats=3):
    return f"{PAD}#{''.join(f'city={city}&' for city in cities)}players={seats}"


def recent(page):
    return page.get_by_role("list", name="Recent pads").get_by_role("button")


def test_a_tab_that_was_opened_earlier_loses_no_tile(visit):
    ana = visit()
    ana.page.goto(PAD)
    ana.press("Shop")
    earlier = ana.page.context.new_page()
    earlier.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    earlier.goto(PAD)
    ana.page.keyboard.type("f" * 20)

    earlier.locator(".pad-tabs button").nth(1).click()
    earlier.get_by_role("button", name="Park", exact=True).click()

    expect(cell(ana, 2, 2)).to_have_accessible_name("Row 2, column 2: Park")
    ana.page.reload()
    assert f"city=S{'F' * 15}&city=FFFFFP." in ana.page.url


def test_a_link_and_a_new_game_leave_my_pad_as_it_was(visit):
    ana = visit(phone=True)
    page = ana.page
    page.goto(PAD)
    ana.press("Shop")
    mine = page.url

    page.goto(link(*CITIES))
    expect(page.get_by_text("This pad came from a link")).to_be_visible()
    page.get_by_text("Add names").click()
    page.get_by_label("Player 1", exact=True).fill("Bo")
    expect(recent(page)).to_contain_text(["Bo, Player 2", "1 of"])
    assert ana.fits_the_screen()
    ana.press("Back to my pad")
    assert page.url == mine

    ana.press("New game")
    expect(cell(ana, 1, 1)).to_have_accessible_name("Row 1, column 1: empty")
    ana.press("Undo")
    assert page.url == mine
    recent(page).filter(has_text="From a link").click()
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Bo")


def test_the_last_tile_is_replaced_only_when_chosen_and_undo_can_be_redone(visit):
    ana = visit()
    ana.page.goto(link(*CITIES[:2], CITIES[2][:-1] + "."))
    last = cell(ana, 4, 4)
    for control, shown in [
        (ana.button("Shop"), "Shop"),
        (ana.button("Park"), "Shop"),
        (last, "Shop"),
        (ana.button("Park"), "Park"),
        (ana.button("Undo"), "Shop"),
        (ana.button("Redo"), "Park"),
    ]:
        control.click()
        expect(last).to_have_accessible_name(f"Row 4, column 4: {shown}")


def test_a_pad_of_the_first_release_opens_with_its_past(visit, server):
    steps = [
        {"pad": f"name=Ana&city={tiles:.<16}&players=3", "at": {"city": 0, "cell": len(tiles)}}
        for tiles in ("S", "SP")
    ]
    kept = [{"name": "two-cities-pad", "value": json.dumps(steps)}]
    ana = visit(storage_state={"origins": [{"origin": server.url, "localStorage": kept}]})
    ana.page.goto(PAD)
    expect(cell(ana, 1, 2)).to_have_accessible_name("Row 1, column 2: Park")
    ana.press("Undo")
    expect(cell(ana, 1, 2)).to_have_accessible_name("Row 1, column 2: empty")
    expect(ana.page.locator("#city-name")).to_contain_text("Ana")
