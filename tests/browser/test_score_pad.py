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
    ana.button("Undo").tap()
    expect(total).to_have_text("5")
    ana.button("Rub out").tap()
    expect(total).to_have_text("2")
