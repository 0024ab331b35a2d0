import re

from tests.browser.visitor import expect


def test_a_clock_counts_down_and_a_seat_that_ran_out_is_taken_back(ana, partners, server):
    match = partners[0].open_table(seats=2, seed="07" * 32, clock={"bank": 600})
    ana.join(match)
    clock = ana.page.get_by_role("timer", name="Your clock")
    expect(clock).to_have_text(re.compile(r"^9:\d\d$"))

    spend = (
        "from games.models import Match, Seat;"
        f"Seat.objects.filter(match={match!r}, number=1).update(time_left=0);"
        f"Match.objects.filter(pk={match!r}).update(deadline=0)"
    )
    server.manage("shell", "-c", spend)
    expect(ana.status).to_contain_text("A bot is finishing for you")
    expect(clock).to_be_hidden()
    ana.press("Take my seat back")
    expect(clock).to_have_text(re.compile(r"^(5:00|4:\d\d)$"))
    expect(ana.page.locator("#seats")).to_contain_text("out of time")


def test_a_turn_based_match_leads_to_the_next(ana, partners):
    slow = {"seats": 2, "clock": {"bank": 24 * 60 * 60}}
    first, second = (partners[0].open_table(**slow) for _ in range(2))
    ana.join(second)
    ana.join(first)
    ana.pick()
    ana.follow("Next match")
    expect(ana.status).to_contain_text("Pick two tiles")
    assert first not in ana.page.url
