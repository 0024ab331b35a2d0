"""A person at the board of Link City."""

import re

from tests.browser.visitor import expect


class Citizen:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.status, self.press = visitor.status, visitor.press
        self.tray = self.page.get_by_role("list", name="Locations").locator("[data-drags]")
        self.sockets = self.page.locator(".socket")
        self.draft = self.page.get_by_label("Say something")
        self.chat = self.page.get_by_role("log")

    def choose_spot(self):
        """The one worth most. Reaching it by keyboard brings it onto a small screen."""
        spots = self.page.locator(".spot")
        worths = spots.locator(".worth").all_text_contents()
        spot = spots.nth(worths.index(max(worths)))
        self.page.keyboard.press("Shift")
        spot.focus()
        spot.press("Enter") if self.is_covered(spot) else spot.click()

    def is_covered(self, spot):
        return spot.evaluate("""spot => {
            const { x, y, width, height } = spot.getBoundingClientRect();
            return !spot.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def put_cones(self):
        expect(self.status).to_contain_text("choose its spot")
        while "Confirm the cones" not in (prompt := self.status.inner_text()):
            self.choose_spot()
            expect(self.status).not_to_have_text(prompt)
        self.press("Confirm the cones")

    def pair(self, names=None):
        """Taps the names onto the cones in order, or with none takes them as they come."""
        self.sockets.first.wait_for()
        for number, name in enumerate((names or self.tray.all_inner_texts())[:-1]):
            self.tray.get_by_text(name, exact=True).click()
            self.sockets.nth(number).click()
        return self.sockets.all_inner_texts()

    def plan(self):
        plan = self.pair()
        self.press("Confirm the plan")
        return plan

    def vote(self, names=None):
        self.pair(names)
        self.press("Vote")

    def swap(self, first, second):
        self.sockets.nth(first).click()
        self.sockets.nth(second).click()

    def place(self):
        """A miss, or the Bonus tile."""
        expect(self.status).to_contain_text(re.compile("Choose a (corner|spot) for"))
        tiles = self.page.locator(".place").count()
        self.choose_spot()
        self.press(re.compile("^Place the"))
        self.page.locator(".place").nth(tiles).or_(self.visitor.button("Continue")).first.wait_for()

    def carry_on(self):
        """The reveal also ends by itself, so its button may be gone."""
        self.visitor.button("Continue").evaluate_all("found => found[0]?.click()")

    def see_reveal(self, number):
        told = self.page.locator("#log").get_by_text(f"Round {number}", exact=True)
        self.visitor.button("Continue").or_(told).first.wait_for()
        self.carry_on()

    def say(self, text):
        self.draft.fill(text)
        self.draft.press("Enter")
