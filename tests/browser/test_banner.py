from tests.browser.visitor import expect
from tests.support.waiting import until

_POST = "from accounts.models import Branding; Branding(1, banner={!r}).save()"


def test_a_new_banner_reaches_an_open_match_and_leaves_its_board_in_place(ana, match, server):
    page, words = ana.page, "Maintenance at nine <img src=x>"
    board = page.locator("#board").bounding_box()
    try:
        server.manage("shell", "-c", _POST.format("**Maintenance** at nine <img src=x>"))
        expect(page.locator("#alerts").get_by_role("link")).to_have_text(words)
        banner = page.get_by_role("region", name="From the staff")
        expect(banner).to_have_text(words)
        expect(banner.locator("strong")).to_have_text("Maintenance")
        assert page.locator("#board").bounding_box() == board
    finally:
        server.manage("shell", "-c", _POST.format(""))
        until(lambda: "Maintenance" not in page.request.get("/about/").text())
    expect(banner).to_be_hidden()
    expect(page.locator("#alerts")).to_be_empty()
