"""Someone with a keyboard and a screen reader. They only press keys, and hear live regions."""

import re

from tests.browser.visitor import expect
from tests.support.waiting import until

TRIES = 5

_LISTEN = """
window.heard = [];
const LIVE = "[aria-live=polite], [role=status], [role=log], [role=alert]";
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    const region = (target.closest ? target : target.parentElement)?.closest(LIVE);
    if (!region?.checkVisibility() || region.closest("[aria-hidden=true]")) continue;
    const parts = ["status", "alert"].includes(region.role) ? [region] : [...addedNodes];
    heard.push(...parts.map((part) => part.textContent.trim()));
  }
}).observe(document, { subtree: true, childList: true, characterData: true });
"""

# Where the focus is, what is wrong with it, and the keys that should lead to `wanted`.
_LOOK = """async (wanted) => {
  const it = document.activeElement;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const usable = (each) => !each.disabled && each.checkVisibility({ visibilityProperty: true });
  const shows = () => {
    const { x, y, width, height } = it.getBoundingClientRect();
    const at = (down) => document.elementFromPoint(x + width / 2, y + height * down);
    return it.tabIndex < 0 || [0.5, 0.1, 0.9].some((down) => it.contains(at(down)));
  };
  if (!shows()) await new Promise(requestAnimationFrame);
  const faults = {
    lost: it === document.body || !usable(it),
    unmarked: getComputedStyle(it).outlineStyle === "none",
    hidden: !shows(),
  };
  const goal = all(wanted).find(usable);
  const stops = all("body, a, button, input, select, summary, [tabindex]").filter(
    (each) => each === it || (each.tabIndex >= 0 && usable(each)),
  );
  const steps = stops.indexOf(goal) - stops.indexOf(it);
  const tabs = Array(Math.abs(steps)).fill("Tab").join("+");
  return {
    fault: Object.keys(faults).find((name) => faults[name]),
    on: it.outerHTML.slice(0, 120),
    there: it.matches(wanted),
    keys: goal && (steps < 0 ? `Shift+${tabs}` : tabs),
  };
}"""


class Typist:
    def __init__(self, visitor):
        self.page, self.status = visitor.page, visitor.status
        self.press = self.page.keyboard.press
        self.page.add_init_script(_LISTEN)

    def look(self, wanted):
        """Fails if the focus is lost, has no outline, or is out of sight."""
        found = self.page.evaluate(_LOOK, wanted)
        assert not found["fault"], found
        return found

    def has_focus(self, wanted):
        return self.look(wanted)["there"]

    def enter_the_page(self, showing):
        self.page.locator(showing).first.wait_for()
        self.press("Tab")

    def reach(self, wanted):
        for _ in range(TRIES):
            found = self.look(wanted)
            if found["there"]:
                return
            if found["keys"]:
                self.press(found["keys"])
            else:
                self.page.locator(wanted).filter(visible=True).first.wait_for()
        raise AssertionError(f"Tab does not lead to {wanted}: {found}")

    def use(self, wanted):
        self.reach(wanted)
        self.press("Enter")

    def is_prompted(self, words):
        expect(self.status).to_contain_text(re.compile(words))

    def hears(self, words):
        assert until(lambda: self.count_heard(words)), words

    def count_heard(self, words):
        return sum(bool(re.search(words, said)) for said in self.page.evaluate("heard"))
