"""A person at a browser, who knows the site only by what it shows."""

import secrets
import time

_HOLD_REVEALS = """{
  const later = setTimeout;
  const isReveal = (delay) => delay > 1000 && new Error().stack.includes("/reveal.js");
  window.setTimeout = (act, delay, ...more) => (isReveal(delay) ? 0 : later(act, delay, ...more));
}"""


def hold_reveals(page):
    """From the next page on, a reveal in Link City waits for its button, however slow the test."""
    page.add_init_script(_HOLD_REVEALS)


def expect(subject):
    """Playwright's `expect`, imported late so that these tests can skip where it is missing."""
    from playwright import sync_api

    return sync_api.expect(subject)


class Visitor:
    def __init__(self, page):
        self.page, self.errors = page, []
        self.name = f"v{secrets.token_hex(4)}"
        self.status = page.locator("#status")
        self.hand = page.get_by_role("group", name="Your tiles").get_by_role("button")
        self.spots = page.locator(".spot:visible")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note)

    def _note(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.click(self.button(name))

    def follow(self, name):
        self.click(self.page.get_by_role("link", name=name, exact=True))

    def click(self, control):
        """Neither this nor the next step comes before its page's scripts."""
        control.wait_for()
        self.page.wait_for_load_state()
        control.click()
        self.page.wait_for_load_state()

    def double_tap(self, control, between=lambda: None):
        """Two touches that the page sees 200 ms apart, however slow the test."""
        control.tap(trial=True)
        self.page.wait_for_load_state()
        box = control.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.page.wait_for_timeout(600)  # Apart from the double tap before.
        screen, began = self.page.context.new_cdp_session(self.page), time.time()
        for when in (began, began + 0.2):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": when}
                screen.send("Input.dispatchTouchEvent", touch)
            time.sleep(0.2)
            between()

    def box(self, title):
        """A game's part of the home page."""
        return self.page.get_by_role("article", name=title, exact=True)

    def join(self, match):
        token = next(c["value"] for c in self.page.context.cookies() if c["name"] == "csrftoken")
        self.page.request.post(f"/matches/{match}/join/", headers={"X-CSRFToken": token})
        self.watch(match)

    def watch(self, match):
        """A match page goes on loading scripts after the browser calls it loaded."""
        self.page.goto(f"/matches/{match}/")
        expect(self.status).not_to_be_empty()

    def sign_up(self):
        self.page.goto("/accounts/signup/")
        return self.fill_in_sign_up()

    def fill_in_sign_up(self):
        self.page.get_by_label("Username").fill(self.name)
        self.page.get_by_label("Password").fill("bricks and mortar")
        self.press("Sign up")
        self.page.get_by_role("link", name=self.name, exact=True).wait_for()
        return self

    def pick(self):
        expect(self.status).to_contain_text("Pick two tiles")
        self.hand.nth(0).click()
        self.hand.nth(1).click()
        self.press("Confirm pick")

    def place_both(self):
        for left in (2, 1):
            self.page.locator(".rack.place").wait_for()
            expect(self.hand).to_have_count(left)
            self.hand.first.click()
            self.spots.first.click()
            self.press("Place tile")

    def fits_the_screen(self):
        width = self.page.locator("html").evaluate("root => root.scrollWidth")
        return width <= self.page.viewport_size["width"]
