"""Chromium has no push service here. A stand-in gives it a subscription to one on loopback."""

import json
from http.server import BaseHTTPRequestHandler

import httpx
import pytest

from tests.browser.conftest import PHONE
from tests.browser.visitor import expect
from tests.support.push_service import Phone
from tests.support.receiver import Receiver
from tests.support.server import site
from tests.support.social import members
from tests.support.waiting import until

SLOW = {"bank": 2 * 24 * 3600, "increment": 0}
STAND_IN = """
const held = { toJSON: () => (%s), unsubscribe: async () => true };
PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => held;
Object.defineProperty(Notification, "permission", { get: () => localStorage.given ?? "default" });
Notification.requestPermission = async () => (localStorage.given = "granted");
WebSocket.prototype.send = () => {};  // So that the player is never online.
"""
AN_IPHONE = "delete window.PushManager; navigator.standalone = false"
# The headless shell has no notifications of its own to show.
NOTE_WHAT_IS_SHOWN = """() => {
  registration.showNotification = async (title, options) => (self.shown = { title, ...options });
  clients.openWindow = async (url) => (self.opened = url);
}"""
TAP = """() => {
  const notification = { data: shown.data, close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
}"""


@pytest.mark.slow
def test_a_turn_reaches_a_closed_page_and_opens_its_match(browser, tmp_path):
    with (
        Receiver() as service,
        site(tmp_path, PLAZA_WEBHOOK_NETWORKS="127.0.0.1/32") as server,
        browser.new_context(base_url=server.url, **PHONE) as context,
    ):
        (ana, host), phone = members(server, 2), Phone(service)
        context.add_cookies(
            [{"name": n, "value": v, "url": ana.url} for n, v in ana.cookies.items()]
        )
        context.add_init_script(STAND_IN % json.dumps(phone.subscription))
        page = context.new_page()
        page.goto(f"/matches/{host.open_table(ana, clock=SLOW)}/")
        page.get_by_role("button", name="Turn on push").click()
        expect(page.get_by_text("Push is on in this browser.")).to_be_visible()
        page.goto("/offline/")

        path = f"/matches/{host.open_table(ana, clock=SLOW)}/"
        (push,) = until(lambda: [each for each in phone.pushes if each["url"] == path])
        (worker,), devtools, known = context.service_workers, context.new_cdp_session(page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda news: known.extend(news["registrations"]),
        )
        devtools.send("ServiceWorker.enable")
        until(lambda: worker.evaluate(NOTE_WHAT_IS_SHOWN) or known)
        to = {"origin": server.url, "registrationId": known[0]["registrationId"]}
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push)})
        shown = until(lambda: worker.evaluate("self.shown"))
        assert (shown["title"], shown["body"], shown["tag"]) == ("Your turn", push["body"], path)
        worker.evaluate(TAP)
        assert until(lambda: worker.evaluate("self.opened")) == server.url + path

        page.goto("/accounts/notifications/")
        with page.expect_response(lambda each: each.request.method == "DELETE") as removed:
            page.get_by_role("button", name="Turn off push").click()
        assert removed.value.status == 204
        expect(page.get_by_text("Push is off in this browser.")).to_be_visible()
    assert server.errors() == []


def test_an_iphone_is_told_of_the_home_screen(ana):
    ana.page.add_init_script(AN_IPHONE)
    ana.page.goto("/accounts/notifications/")
    expect(ana.page.get_by_text("then Add to Home Screen")).to_be_visible()
    expect(ana.page.get_by_role("button", name="Turn on push")).to_be_hidden()


def test_a_proxys_502_shows_the_offline_page(browser, server):
    down = []

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            real = httpx.get(server.url + self.path, trust_env=False)
            self.send_response(502 if down else real.status_code)
            self.send_header("Content-Type", real.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(b"Bad Gateway" if down else real.content)

    with Receiver() as proxy, browser.new_context() as context:
        proxy.RequestHandlerClass, page = Proxy, context.new_page()
        page.goto(f"http://127.0.0.1:{proxy.port}/accounts/login/")
        until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
        down.append(True)
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("Plaza is out of reach")
