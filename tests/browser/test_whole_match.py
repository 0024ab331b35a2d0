import re

from tests.browser.visitor import expect


def test_two_friends_and_a_bot_play_a_rated_match_by_clicking(visit, server):
    ana, ben = visit().sign_up(), visit(phone=True)
    ana.box("Between Two Cities").get_by_text("Play with friends").click()
    ana.page.get_by_role("group", name="Seats").get_by_label("3").check()
    ana.page.get_by_role("group", name="Bots among them").get_by_label("1").check()
    ana.press("Make the table")
    expect(ana.status).to_have_text("Waiting for 1 more player.")

    ben.page.goto(ana.page.get_by_label("Invite friends").input_value())
    ben.press("Take a seat")
    ben.follow("Sign up")
    ben.fill_in_sign_up()

    for turn in range(1, 8):
        ben.pick()
        if turn == 2:
            expect(ben.hand).to_have_count(2)
            picked = ben.hand.all_inner_texts()
            ben.page.reload()
            expect(ben.hand).to_have_text(picked)
        ana.pick()
        ana.place_both()
        # Until he sees her tiles, he could choose a spot that she has just built on.
        expect(ben.status).not_to_contain_text(ana.name)
        ben.place_both()
        assert ben.fits_the_screen()

    match = ana.page.url.split("/")[-2]
    detail = server.client().finished(match)
    for player in (ana, ben):
        seat = next(seat for seat in detail["seats"] if seat["player"] == player.name)
        expect(player.page.locator("#places .own td")).to_have_text(
            [str(seat["place"]), str(seat["score"]), re.compile(r"^\d+\? [+-]\d+$")]
        )
        cities = player.page.locator(".gallery .city")
        expect(cities).to_have_count(3)
        for city in cities.all():
            points = city.locator(".reason strong").all_inner_texts()
            expect(city.locator(".total")).to_have_text(str(sum(map(int, points))))
        assert player.fits_the_screen()

    ana.page.locator(".reason").first.hover()
    expect(ana.page.locator(".shade").first).to_be_visible()
    ana.page.get_by_text("Check the deal").click()
    expect(ana.page.locator("#seed")).to_have_text(detail["seed"])

    ana.press("Rematch")
    ben.press("Join the rematch")
    expect(ana.status).to_contain_text("Pick two tiles")

    ana.page.goto("/leaderboards/two-cities/?board=bots&provisional=true")
    ana.page.get_by_role("table").get_by_role("link", name=ben.name).click()
    expect(ana.page.get_by_text("1 rated match")).to_be_visible()
