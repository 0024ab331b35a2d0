"""A visitor at a table of Cities."""


class Builder:
    def __init__(self, visitor):
        self.page, self.press, self.button = visitor.page, visitor.press, visitor.button
        self.status, self.spots = visitor.status, visitor.spots
        self.city = self.page.get_by_role("region", name="Your city")
        self.drawing = self.city.locator(".plan").get_by_role("img")
        self.hand = self.page.get_by_role("group", name="In hand").get_by_role("button")

    def slots(self, row):
        return self.page.get_by_role("group", name=row, exact=True).get_by_role("button")

    def take(self, row):
        self.slots(row).first.click()
        self.press("Take")
        self.settle()

    def settle(self):
        self.page.locator("[aria-busy=true]").wait_for(state="detached")

    def play_a_turn(self, point):
        """Takes the first slot on offer, and puts each thing on the first lit spot."""
        ready = self.page.locator("[aria-busy=false]")
        confirm = ready.locator(".dock .primary[aria-disabled=false]")
        point(ready.locator(".slot.open").first)
        point(confirm)
        self.settle()
        if self.page.locator(".placing").count():
            while not confirm.count():
                point(ready.locator(".spot").first)
                self.settle()
            point(confirm)
