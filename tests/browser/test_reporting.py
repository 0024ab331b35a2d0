import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.browser.visitor import expect

STAFF_SESSION = """
from django.test import Client
client = Client()
client.force_login(Player.objects.create_user("steward", is_staff=True))
print(client.session.session_key)
"""


def test_a_line_is_reported_and_its_speaker_is_shut_out_at_once(visit, server):
    troll, (program,) = visit().sign_up(), server.players(1)
    ana, steward = visit(phone=True).sign_up(), visit()
    key = server.manage("shell", "-v0", "-c", STAFF_SESSION).stdout.strip()
    steward.page.context.add_cookies([{"name": "sessionid", "value": key, "url": server.url}])
    match = program.open_table(seats=3)
    for each in (troll, ana):
        each.join(match)
    troll.page.get_by_label("Say something").fill("You are all hopeless")
    troll.press("Send")
    expect(troll.page.get_by_role("log")).to_contain_text("hopeless")

    ana.page.locator("[aria-controls=chat]:visible").click()
    ana.page.locator("#chat-people").click()
    ana.follow("Report a line of chat")
    ana.page.get_by_role("link", name="hopeless").click()
    ana.page.get_by_label("Insults, threats or hate").check()
    assert ana.fits_the_screen()
    ana.press("Send the report")
    expect(ana.page.get_by_text("Waiting for staff")).to_be_visible()

    steward.page.goto("/")
    steward.follow("Staff")
    steward.follow("Reports")
    steward.page.get_by_role("link", name=re.compile(r"Report \d")).click()
    expect(steward.page.locator(".reported")).to_contain_text("You are all hopeless")
    steward.page.get_by_label("Suspend", exact=True).check()
    steward.page.get_by_label("Why").fill("Insults.")
    cookie = "; ".join(f"{c['name']}={c['value']}" for c in troll.page.context.cookies())
    lobby = {"path": "/ws/lobby/", "additional_headers": {"Cookie": cookie}}
    with server.client().socket(**lobby) as open_before:
        open_before.receive()
        steward.press("Decide")
        told = open_before.receive_until(lambda message: "code" in message)
        with pytest.raises(ConnectionClosed, match="4403"):
            open_before.receive()
    with server.client().socket(**lobby) as opened_after:
        assert opened_after.receive() == told
    assert told["code"] == "suspended"

    expect(troll.page.get_by_role("heading", name="You cannot play just now")).to_be_visible()
    expect(troll.page.get_by_text("The reason: Insults.")).to_be_visible()
    troll.errors[:] = [error for error in troll.errors if "403" not in error]
    ana.page.goto("/accounts/inbox/")
    expect(ana.page.get_by_text("acted on it")).to_be_visible()
    assert [s["player"] for s in program.view(match)["seats"] if s["stand_in"]] == [troll.name]
