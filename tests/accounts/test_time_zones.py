from datetime import UTC, datetime

import pytest

from accounts.models import Notice
from accounts.notifications import inbox


@pytest.fixture
def browser(ada):
    inbox.notify([ada.player.pk], "report", "/", acted=True)
    Notice.objects.update(created_at=datetime(2027, 7, 1, 12, tzinfo=UTC))
    return ada.browser()


def shown(browser):
    return browser.get("/accounts/inbox/").text


def test_the_browsers_zone_is_kept_until_the_player_chooses_another(browser):
    browser.cookies["zone"] = "Europe%2FBerlin"
    assert "14:00 CEST" in shown(browser)
    browser.cookies["zone"] = "Asia%2FTokyo"
    assert "14:00 CEST" in shown(browser)
    browser.post("/accounts/settings/", {"time_zone": "America/New_York"})
    assert "08:00 EDT" in shown(browser)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../etc/passwd", "%00", ""])
def test_an_unknown_zone_is_utc(browser, zone):
    browser.cookies["zone"] = zone
    assert browser.post("/accounts/settings/", {"time_zone": zone}).status_code == 400
    assert "12:00 UTC" in shown(browser)
