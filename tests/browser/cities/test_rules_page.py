from games.builtin.cities.board.content import content
from tests.browser.visitor import expect


def test_every_card_and_objective_is_listed_with_a_pictogram(visit):
    page, box = visit().page, content()
    page.goto("/games/cities/rules/")
    listed = box["cards"] + [each for board in box["boards"] for each in board["objectives"]]
    expect(page.locator("li:has([data-draw-pictogram] svg)")).to_contain_text(
        [each["text"] for each in listed]
    )
