import re
import secrets

import pytest

from tests.browser.test_score_pad import CITIES, cell
from tests.browser.visitor import expect

START = """
from django.contrib.sessions.models import Session
from accounts.models import Player
from leaderboards.competitions import founding, stages
from leaderboards.in_person import guests, slips
ana = Player.objects.get(pk=Session.objects.get(pk="{session}").get_decoded()["_auth_user_id"])
terms = dict(name="Thursday Night", game="two-cities", seats=3, format="swiss", venue="in-person")
event = founding.found_event(ana, slug="{slug}", **terms)
for name in ("Ann", "Bartholomew Featherstonehaugh", "Cleo", "Dev", "Éva", "Finn"):
    guests.enter(event, ana, name)
print(slips.report_url(stages.start_next(event).fixtures.get(number=1)))
"""


@pytest.fixture
def evening(server, ana):
    """Ana runs two tables of three. Gives the event's address, and that of the first slip."""
    slug = f"hall-{secrets.token_hex(3)}"
    session = next(c["value"] for c in ana.page.context.cookies() if c["name"] == "sessionid")
    printed = server.manage("shell", "-c", START.format(slug=slug, session=session)).stdout
    return f"/events/{slug}/", printed.split()[-1]


def test_a_round_is_reported_from_the_pad_through_a_lost_connection_and_by_keyboard(
    evening, visit, ana
):
    event, slip = evening
    first, second = visit(phone=True), visit(phone=True)
    first.page.goto(slip)
    first.follow("Count them on the score pad")
    cell(first, 1, 1).focus()
    first.page.keyboard.type("".join(CITIES).lower())
    first.follow("Report these scores for Table 1")
    expect(first.page.get_by_role("spinbutton").first).not_to_have_value("")
    first.page.get_by_label("Who are you?").select_option(index=1)
    assert first.fits_the_screen()

    # The server gets every copy, and the phone hears nothing, also after a reload.
    def lose_the_response(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    first.page.route(re.compile("key="), lose_the_response)
    first.press("Send the scores")
    expect(first.page.get_by_text("Not sent yet")).to_be_visible()
    first.page.reload()
    expect(first.page.get_by_text("Not sent yet")).to_be_visible()
    first.page.unroute_all(behavior="wait")
    expect(first.page.get_by_text("Not sent yet")).to_be_hidden()

    second.page.goto(slip)
    second.page.get_by_label("Who are you?").first.select_option(index=1)
    second.page.context.set_offline(True)
    second.press("Confirm")
    expect(second.page.get_by_text("Not sent yet")).to_be_visible()
    second.page.context.set_offline(False)
    for phone in (second, first):
        expect(phone.page.get_by_text("Confirmed", exact=True)).to_be_visible()
        phone.errors[:] = [error for error in phone.errors if "net::ERR" not in error]

    ana.page.goto(f"{event}console/results/")
    expect(ana.page.get_by_label("Table", exact=True)).to_be_focused()
    ana.page.keyboard.type("2\n")
    expect(ana.page.get_by_role("spinbutton").first).to_be_focused()
    ana.page.keyboard.type("47\n52\n47\n3\n2\n")
    expect(ana.page.get_by_text("Pair the next round")).to_be_visible()
    expect(ana.page.get_by_label("Table", exact=True)).to_be_focused()

    one, two = ana.page.request.get(f"/api/v1{event}rounds/1/tables/").json()["results"]
    assert [report["action"] for report in one["reports"]] == ["result", "confirm"]
    assert sorted(seat["place"] for seat in one["seats"]) == [1, 2, 3]  # The pad parted the tie.
    assert [(seat["score"], seat["place"]) for seat in two["seats"]] == [(47, 3), (52, 1), (47, 2)]
