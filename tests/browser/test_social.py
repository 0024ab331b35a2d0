import re

from tests.browser.visitor import expect
from tests.support.social import members, submit
from tests.support.waiting import until

HIDE = "Object.defineProperty(document, 'hidden', { value: %s, configurable: true })"
LISTEN_IN = """
window.notes = 0;
window.reported = false;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  reported ||= /here/.test(text);
  send.call(this, text);
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


def at(visit, member, path, **options):
    visitor = visit(**options)
    cookies = member.cookies.items()
    visitor.page.context.add_cookies(
        [{"name": n, "value": v, "url": member.url} for n, v in cookies]
    )
    visitor.page.goto(path)
    return visitor


def test_quick_play_seats_two_who_wait(visit, server):
    visitors = [at(visit, member, "/lobby/") for member in members(server, 2)]
    visitors[0].page.get_by_label("Game").select_option("link-city")
    visitors[0].press("Find a match")
    expect(visitors[0].page.locator("#search-status")).to_have_text("Looking for 1 more player…")
    visitors[1].page.reload()
    visitors[1].press("Link City · Steady")
    visitors[1].page.wait_for_url("**/matches/**")
    expect(visitors[0].page).to_have_url(visitors[1].page.url)


def test_an_invitation_and_then_a_turn_reach_any_page_and_a_hidden_tab(visit, server):
    ana, host = members(server, 2)
    submit(ana, "/accounts/notifications/", sound="on")
    visitor = at(visit, ana, "/accounts/friends/")
    page, match = visitor.page, host.open_table(seats=3, private=True)
    page.add_init_script(LISTEN_IN)
    submit(host, f"/matches/{match}/invite/", name=ana.name)
    expect(page).to_have_title("(1) Friends · Plaza")
    page.get_by_role("link", name="Inbox, 1 unread").click()
    visitor.press("Accept")
    expect(visitor.status).to_contain_text("Waiting for 1 more player")

    page.goto("/competitions/")
    until(lambda: page.evaluate("reported"))  # It does so once it has heard how things stand.
    page.get_by_role("heading", level=1).click()
    page.evaluate(HIDE % "true")
    host.post(f"matches/{match}/bots/", level="easy")
    expect(page).to_have_title(re.compile(r"^\(1\) Your turn in Between Two Cities · "))
    until(lambda: page.evaluate("notes") == 2)
    page.evaluate(HIDE % "false" + "; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title(re.compile(r"^\(1\) Competitions"))
    visitor.follow("Your turn in Between Two Cities.")
    expect(page).to_have_title("● Between Two Cities · Plaza")


def test_someone_is_muted_from_the_chat_and_unmuted_from_the_list(visit, server):
    ana, pest = members(server, 2)
    match = ana.open_table(pest)
    pest.post(f"matches/{match}/chat/", text="Hurry up")
    ana.post(f"matches/{match}/chat/", text="Thinking")
    visitor = at(visit, ana, f"/matches/{match}/")
    lines = visitor.page.locator("#chat-lines bdi")
    expect(lines).to_have_text(["Hurry up", "Thinking"])
    visitor.press("Mute, block or report someone")
    visitor.press(f"Mute {pest.name}")
    expect(lines).to_have_text(["Thinking"])
    visitor.page.goto("/accounts/blocked/")
    visitor.press(f"Unmute {pest.name}")
    expect(visitor.page.locator(".empty")).to_contain_text("Nobody.")


def test_offline_a_match_that_was_open_is_never_shown_stale(visit, server):
    host, guest = server.players(2)
    visitor = visit(service_workers="allow")
    page, path = visitor.page, f"/matches/{host.open_table(guest)}/"
    page.goto("/")
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    page.goto(path)
    expect(visitor.status).to_contain_text("You are watching.")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"
    )
    assert all("offline" in url for url in kept)
    assert visitor.errors == []

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Plaza is out of reach")
    page.context.set_offline(False)
    expect(visitor.status).to_contain_text("You are watching.")
    visitor.errors[:] = [error for error in visitor.errors if "ERR_INTERNET" not in error]
