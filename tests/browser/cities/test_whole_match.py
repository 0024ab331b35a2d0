import pytest

from tests.browser.cities.builder import Builder
from tests.browser.visitor import expect
from tests.support.waiting import until

TURNS_A_ROUND = 8  # At two seats.

FAULTS = """() => [
    ...[...document.querySelectorAll("#board button")]
        .filter(it => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
        .map(it => `${it.className} is too small for a finger`),
    document.documentElement.scrollWidth > 360 && "the page scrolls sideways",
].filter(Boolean)"""


def skip_to_the_last_round(page):
    """Through the API, since the rounds between show nothing that the first and last do not."""
    address, route = page.url, f"/api/v1/matches/{page.url.split('/')[-2]}"
    token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.goto("about:blank")
    while True:
        now = until(lambda: (now := page.request.get(f"{route}/view/").json())["legal"] and now)
        if now["view"]["round"] == now["view"]["rounds"]:
            break
        move = {"turn": now["turn"], "move": now["legal"][0]}
        assert page.request.post(f"{route}/moves/", data=move, headers={"X-CSRFToken": token}).ok
    page.goto(address)


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_match_against_a_bot_is_played_by_pointing(visit, signed_in, server, phone):
    visitor = visit(phone=phone, storage_state=signed_in)
    ana, page = Builder(visitor), visitor.page
    page.goto("/games/cities/new/")
    page.get_by_role("group", name="Seats").get_by_label("2").check()
    page.get_by_role("group", name="Bots among them").get_by_label("1").check()
    page.get_by_label("Easy").check()
    ana.press("Make the table")

    def tap(target):
        if "primary" in target.get_attribute("class") and target.inner_text() == "End turn":
            page.wait_for_timeout(350)  # Where Take just was, it would be half of a double tap.
        target.tap()
        assert page.evaluate(FAULTS) == []

    def click(target):
        target.click()
        assert page.evaluate("scrollY") == 0

    for _ in range(1 + TURNS_A_ROUND):
        ana.play_a_turn(tap if phone else click)
    skip_to_the_last_round(page)
    for _ in range(TURNS_A_ROUND):
        ana.play_a_turn(tap if phone else click)

    detail = server.client().finished(page.url.split("/")[-2])
    expect(page.locator("#ending")).to_be_visible()
    assert visitor.fits_the_screen()
    for seat in detail["seats"]:
        city = page.locator(".gallery .city", has_text=seat["player"])
        expect(city.locator(".total")).to_have_text(str(seat["score"]))
        assert sum(map(int, city.locator(".reason strong").all_inner_texts())) == seat["score"]
