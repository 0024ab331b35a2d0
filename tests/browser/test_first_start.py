import re

from tests.browser.access import axe
from tests.browser.conftest import PHONE
from tests.browser.visitor import Visitor, expect
from tests.support.server import site
from tests.support.waiting import until


def test_an_operator_goes_from_the_console_to_a_checked_backup(browser, tmp_path):
    with (
        site(tmp_path, PLAZA_BACKUPS="on", PLAZA_JSON_LOGS="on") as server,
        browser.new_context(service_workers="block", **PHONE) as context,
    ):
        link = until(lambda: re.search(r"http://\S+/staff/first/(\S+)/", server.log.read_text()))
        operator = Visitor(page := context.new_page())
        page.goto(link[0])
        assert axe.faults(page) == []
        page.get_by_label("Username").fill("mayor")
        page.get_by_label("Password").fill("a long password")
        operator.press("Make the account")
        expect(page.locator("#backups")).to_contain_text("None yet")
        assert not (tmp_path / "data/backups").exists()

        operator.press("Back up now")
        until(lambda: list(tmp_path.glob("data/backups/plaza-*.zip")))
        expect(page.locator("#backups")).to_contain_text("Up to date")
        assert operator.fits_the_screen()

        operator.click(page.locator("#name a"))
        page.get_by_label("Name of the site").fill("Owl Hall")
        operator.press("Save")
        operator.follow("Overview")
        expect(page.locator("#name")).to_have_count(0)
        expect(page.get_by_role("banner").get_by_text("Owl Hall")).to_be_in_viewport(ratio=1)
        assert context.request.get(link[0]).status == 404
    assert server.log.read_text().count(link[1]) == 1
    assert (operator.errors, server.errors()) == ([], [])
