from games.models import Match

DAY = 24 * 60 * 60


def test_my_turn_leads_from_the_most_urgent_match_to_the_next(ada, bo):
    unhurried = ada.open_table(bo)
    slow, urgent = (ada.open_table(bo, clock={"bank": days * DAY}) for days in (5, 2.5))
    browser = ada.browser()
    assert "2 days left" in browser.get("/turn/").text
    assert slow in browser.get("/turn/next/", {"after": urgent})["Location"]
    for match in (urgent, slow, unhurried):
        assert browser.get("/turn/next/")["Location"] == f"/matches/{match}/"
        ada.move(match)
    assert browser.get("/turn/next/")["Location"] == "/turn/"


def test_a_holiday_is_taken_and_ended_on_the_page_within_the_allowance(ada):
    browser = ada.browser()
    assert browser.post("/turn/", {"days": 31}).status_code == 400
    assert "stand still until" in browser.post("/turn/", {"days": 30}, follow=True).text
    assert "29 of 30 days" in browser.post("/turn/back/", follow=True).text
    refused = browser.post("/turn/", {"days": 30})
    assert (refused.status_code, "29 of 30 days of holiday" in refused.text) == (400, True)


def test_the_form_sets_a_clock(ada):
    form = {"seats": 2, "bots": 0, "level": "easy", "clock": "slow"}
    page = ada.browser().post("/games/cities/new/", form, follow=True)
    assert (Match.objects.get().bank, "5 days + 1 day" in page.text) == (5 * DAY, True)
