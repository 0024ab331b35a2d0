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


def test_a_league_match_shows_its_deadline_what_was_missed_a_note_and_the_standings(
    visit, signed_in, partners
):
    ana, rival = visit(phone=True, storage_state=signed_in), partners[0]
    path = f"leagues/week-{rival.name}/"
    terms = {"game": "two-cities", "seats": 2, "clock": {"bank": 172800}, "stage_minutes": 120}
    rival.post("leagues/", slug=f"week-{rival.name}", name="Week", **terms)
    rival.post(f"{path}join/")
    ana.page.goto(f"/{path}")
    ana.press("Join")
    rival.post(f"{path}seasons/")
    ana.page.goto("/")
    expect(ana.page.locator("#own-competitions .card")).to_be_in_viewport(ratio=1)
    ana.follow("Play the most urgent")
    match, clock = ana.page.url.split("/")[-2], ana.page.get_by_role("timer", name="Your clock")
    expect(clock).to_have_text(re.compile(r"^1 h 5\d min$"))
    rival.post(f"{path}extra-time/", seconds=3600)
    expect(clock).to_have_text(re.compile(r"^2 h 5\d min$"))

    ana.pick()
    ana.page.get_by_text("Private note").click()
    ana.page.get_by_label("Private note").fill("Parks")
    expect(ana.page.locator("#note-status")).to_have_text("Saved.")
    expect(ana.page.get_by_role("link", name="Next match")).to_be_in_viewport()
    while (view := rival.view(match))["legal"]:
        rival.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0])
    ana.watch(match)
    since = ana.page.get_by_role("region", name="Since your last move")
    expect(since).to_contain_text(f"{rival.name} built")
    expect(ana.page.get_by_label("Private note")).to_have_value("Parks")
    elsewhere = visit(storage_state=signed_in)
    elsewhere.watch(match)
    elsewhere.page.get_by_label("Private note").fill("Parks, then shops")
    expect(elsewhere.page.locator("#note-status")).to_have_text("Saved.")
    ana.page.get_by_label("Private note").focus()
    expect(ana.page.get_by_label("Private note")).to_have_value("Parks, then shops")
    ana.place_both()
    expect(since).to_be_hidden()

    rival.post(f"matches/{match}/resign/")
    ana.press("Resign")
    ana.press("Yes, resign")
    expect(ana.page.locator("#standings-effect")).to_contain_text("You earned")
