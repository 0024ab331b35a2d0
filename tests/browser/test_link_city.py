import re
import time

import pytest

from tests.browser.citizen import Citizen
from tests.browser.partner import send
from tests.browser.visitor import expect
from tests.support.waiting import until

DAY = 24 * 3600
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def seat(visitor, host, *guests, **more):
    """A match with the visitor in the last seat."""
    match = host.open_table(*guests, game="link-city", seats=2 + len(guests), **more)
    visitor.page.goto(f"/matches/{match}/")
    visitor.press("Take a seat")
    visitor.page.locator(".place").first.wait_for()
    return match


def copied_result(visitor):
    visitor.press("Copy result")
    visitor.button("Copied").wait_for()
    return visitor.page.evaluate("navigator.clipboard.readText()")


def test_one_person_and_a_bot_finish_the_daily_deal_on_a_phone(visit, signed_in):
    until(lambda: time.time() % DAY < DAY - 180, seconds=240)  # Midnight would unseal the deal.
    visitor = visit(phone=True, storage_state=signed_in, permissions=CLIPBOARD)
    ana, page = Citizen(visitor), visitor.page
    page.goto("/leaderboards/link-city/")
    ana.press("Play it with a bot")
    steps = {
        "choose its spot": ana.put_cones,
        "In secret": ana.plan,
        "Drag or tap": ana.vote,
        "Choose a corner": ana.place,
        "Choose a spot": ana.place,
        "matched": ana.carry_on,
        "perfect": ana.carry_on,
        "is over": None,
    }
    prompts = re.compile("|".join(steps))
    while True:
        expect(ana.status).to_contain_text(prompts)
        found = prompts.search(ana.status.inner_text())
        if found and not steps[found[0]]:
            break
        if found:
            steps[found[0]]()
            expect(ana.status).not_to_have_text(found.string)
        assert visitor.fits_the_screen()

    view = page.request.get(f"/api/v1/matches/{page.url.split('/')[-2]}/view/").json()["view"]
    trees, day = view["trees"], page.locator("#match").get_attribute("data-day")
    expect(page.locator("#verdict")).to_contain_text(f"City: {trees} trees")
    expect(page.locator(".grove")).to_have_count(trees)
    expect(page.locator("#ranking")).to_be_hidden()
    expect(page.locator("#log .eyebrow")).to_have_count(6)

    page.get_by_text("Check the deal").click()
    expect(page.get_by_text("The seed is shown once it is unsealed")).to_be_visible()

    line = copied_result(visitor)
    assert re.fullmatch(rf"Link City · {day} · {trees} trees · \w+ City ·( 🟩*⬜*){{6}}", line)
    assert line.count("🟩") == sum(place["kind"] == "match" for place in view["city"])
    assert not [place for place in view["city"] if place["name"] in line]


def test_three_people_debate_and_finish_a_match(visit):
    ana, ben, cy = [Citizen(visit(phone=n == 2).sign_up()) for n in range(3)]
    ana.page.goto("/games/link-city/new/")
    ana.page.get_by_role("group", name="Seats").get_by_label("3").check()
    ana.page.get_by_role("group", name="Bots among them").get_by_label("0").check()
    ana.press("Make the table")
    expect(ana.status).to_contain_text("Waiting for 2")
    ana.say("Welcome")
    for guest in (ben, cy):
        guest.page.goto(ana.page.get_by_label("Invite friends").input_value())
        expect(guest.chat).to_contain_text("Welcome")
        guest.press("Take a seat")

    names = ana.page.locator("#seats .name")
    expect(names).to_have_count(3)
    seated = names.all_inner_texts()  # Seats are drawn by lot.
    people = ana, ben, cy = sorted((ana, ben, cy), key=lambda p: seated.index(p.visitor.name))
    ben.put_cones()
    plan = ana.plan()
    ben.tray.get_by_text(plan[1], exact=True).drag_to(ben.page.locator(".marker.blue"))
    shown = cy.page.locator(".clue.blue .pick")
    expect(shown).to_have_attribute("aria-label", f"{ben.visitor.name}: {plan[1]}")
    cy.say("Surely not")
    expect(ben.chat).to_contain_text("Surely not")
    ben.tray.get_by_text(plan[0], exact=True).drag_to(ben.sockets.nth(1))
    ben.press("Vote")
    cy.vote(plan)
    expect(ben.status).to_contain_text("The votes differ")
    ben.swap(0, 2)
    ben.press("Change my vote")
    expect(shown).to_have_attribute("aria-label", f"{ben.visitor.name} (voted): {plan[2]}")
    ben.press(f"Copy {cy.visitor.name}’s pairing")
    ben.press("Settle")
    ben.press("Yes, settle")

    for number in range(6):
        mayor, deputy, third = (people[(number + n) % 3] for n in range(3))
        if number > 0:
            deputy.put_cones()
            plan = mayor.plan()
            guess = [plan[1], plan[0], *plan[2:]] if number == 1 else plan
            deputy.vote(guess)
            third.vote(guess)
        for person in people:
            person.see_reveal(number + 1)
        for _ in range(2 if number == 1 else 1):
            mayor.place()

    for person in people:
        expect(person.page.locator("#verdict")).to_contain_text("trees")
        expect(person.page.locator(".face.bonus")).to_have_count(5)
        expect(person.page.locator(".face.miss")).to_have_count(2)
    expect(cy.page.locator("#log")).to_contain_text("the deputy settled it")


@pytest.fixture
def deputy(ana, partners):
    """Ana is the first deputy, and a program is mayor."""
    return Citizen(ana), partners[0], seat(ana, partners[0], seed="07" * 32)


def test_a_plan_is_revealed_cone_by_cone_though_play_goes_on_and_only_once(deputy):
    ana, mayor, match = deputy
    ana.page.emulate_media(reduced_motion="no-preference")
    ana.page.clock.install(time=0)
    ana.page.clock.pause_at(3600)
    ana.put_cones()
    expect(ana.status).to_contain_text("Waiting for")
    plan = send(mayor, match, type="plan")["pairing"]
    ana.pair(plan)
    ana.press("Vote")
    expect(ana.status).to_contain_text("The guess is in")
    send(mayor, match, type="bonus")
    for built in range(3):
        expect(ana.page.locator(".place")).to_have_count(5 + built)
        ana.page.clock.run_for(1400)
    expect(ana.status).to_have_text("A perfect round!")
    ana.page.reload()
    expect(ana.page.locator("#stage")).to_contain_text("Round 2")


def test_the_mayor_keeps_silent_and_keeps_a_draft_and_a_plan(deputy):
    ana, other, match = deputy
    ana.choose_spot()
    ana.press(re.compile("^Lift: Blue cone"))
    expect(ana.status).to_have_text("Blue cone: choose its spot.")
    ana.put_cones()
    expect(ana.page.locator("#chat-note")).to_have_text("Nobody talks while the mayor plans.")
    ana.vote(send(other, match, type="plan")["pairing"])
    ana.see_reveal(1)
    send(other, match, type="bonus")

    expect(ana.page.locator("#chat-note")).to_contain_text("The mayor stays silent")
    ana.say("Psst")
    expect(ana.visitor.button("Send")).to_be_disabled()
    for _ in range(4):
        send(other, match, type="cone")
    ana.sockets.first.wait_for()
    expect(ana.draft).to_be_focused()
    expect(ana.draft).to_have_value("Psst")
    assert other.get(f"matches/{match}/chat/")["results"] == []

    first, *rest = ana.pair()
    turn = ana.visitor.button(re.compile(f"^Turn {first} over"))
    back = turn.get_attribute("aria-label").split(" over to ")[1]
    turn.dblclick(delay=100)
    expect(ana.sockets).to_have_text([back, *rest])


def test_the_map_pans_and_zooms_and_then_stays_where_it_was_put(deputy):
    ana, _, _ = deputy
    page, hall = ana.page, ana.page.locator(".face.hall")
    fitted = hall.bounding_box()
    ana.press("Zoom out")
    small = hall.bounding_box()
    assert small["width"] < fitted["width"]

    spot = page.locator(".spot").first
    spot.hover()
    page.mouse.down()
    box = spot.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2 + 80, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    assert hall.bounding_box()["x"] == pytest.approx(small["x"] + 80, abs=2)
    page.get_by_role("group", name="The city").press("ArrowRight")
    moved = hall.bounding_box()
    assert moved["x"] == pytest.approx(small["x"] + 20, abs=2)
    ana.choose_spot()
    expect(ana.status).to_contain_text("Orange cone")  # The drag put no cone down.
    assert hall.bounding_box() == moved

    ana.press("Show the whole city")
    assert hall.bounding_box() == fitted
    hall.hover()
    page.mouse.wheel(0, -200)
    page.locator(".world:not(.gliding)").wait_for(state="attached")
    wheeled = hall.bounding_box()["width"]
    assert wheeled > fitted["width"]

    touch = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 200), ("touchMove", 100), ("touchEnd", None)):
        points = [{"x": 400 + way * gap, "y": 500} for way in (-1, 1)] if gap else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert hall.bounding_box()["width"] == pytest.approx(wheeled / 2, rel=0.05)


def test_a_map_too_large_to_show_is_moved_by_a_tap_as_well_as_a_drag(deputy):
    ana, _, _ = deputy
    hall, meadow = ana.page.locator(".face.hall"), ana.page.locator(".meadow")
    fitted = hall.bounding_box()
    meadow.click(position={"x": 20, "y": 20})
    assert hall.bounding_box() == fitted
    for _ in range(3):
        ana.press("Zoom in")
    zoomed = hall.bounding_box()
    meadow.click(position={"x": 20, "y": 20})
    assert hall.bounding_box()["y"] > zoomed["y"] + 100


def test_names_from_a_word_pack_stay_text_and_get_the_plain_icon(ana, partners):
    words = [f"<b>{number}</b> Ж{'ш' * 18}" for number in range(56)]
    seat(ana, partners[0], options={"words": words}, rated=False)
    expect(ana.page.locator(".face.start .name").first).to_contain_text("</b> Ж")
    expect(ana.page.locator(".face.start use[href$='#signpost']")).to_have_count(4)


def test_a_host_sees_their_words_before_making_the_table(visit, signed_in):
    page = visit(phone=True, storage_state=signed_in).page
    page.goto("/games/link-city/new/")
    page.get_by_label("Your own words").fill("1. Harbour\n2. Bakery")
    expect(page.get_by_role("list", name="2 words")).to_have_text("HarbourBakery")
    page.get_by_label("Your own words").fill("")
    pack = "#,Place name\n" + "".join(f"{n},Crêperie {n}\n" for n in range(61))
    file = {"name": "pack.csv", "mimeType": "text/csv", "buffer": pack.encode()}
    page.get_by_label("Or upload them").set_input_files(file)
    expect(page.get_by_role("heading", name="61 words")).to_be_visible()
