"""What axe-core, and a ruler, find wrong with a page as it stands."""

from functools import cache
from importlib.resources import files

from tests.support.needs import missing

STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Each theme and each width is seen once. WCAG asks for reflow down to 320 px.
LOOKS = [("light", 1440, 900), ("dark", 320, 740)]

_RUN = """async (tags) => {
  await document.fonts.ready;
  // A phone's sticky bars are at the foot, and half cover something until the page's end.
  scrollTo(0, innerWidth < 400 ? 1e6 : 0);
  const options = { runOnly: tags, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(options);
  // A map slides under its own zoom buttons, so a spot may be half covered until it is moved.
  const slid = ({ target, failureSummary }) =>
    /obscured/.test(failureSummary) && document.querySelector(target).closest(".world");
  // axe does not know `overflow: clip`, and takes what is cut off for a cover.
  const cutOffFrom = (box, part) => {
    if (!part) return false;
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const apart = left >= box.right || right <= box.left || top >= box.bottom || bottom <= box.top;
    const clips = getComputedStyle(part).overflow === "clip";
    return (clips && apart) || cutOffFrom(box, part.parentElement);
  };
  // What has scrolled under a bar at the top comes out again as the reader scrolls back.
  const heldAtTop = (part) =>
    part !== null &&
    (getComputedStyle(part).position === "sticky"
      ? scrollY > 0 && part.getBoundingClientRect().top < 16
      : heldAtTop(part.parentElement));
  const uncovered = ({ target, any }) => {
    const box = document.querySelector(target).getBoundingClientRect();
    const covers = any.find(({ id }) => id === "target-size")?.relatedNodes ?? [];
    const parts = covers.map((cover) => document.querySelector(cover.target));
    const harmless = (part) => cutOffFrom(box, part) || heldAtTop(part);
    return Math.min(box.width, box.height) >= 24 && parts.length > 0 && parts.every(harmless);
  };
  const found = violations.flatMap(({ id, nodes }) =>
    nodes
      .filter((node) => !(id === "target-size" && (slid(node) || uncovered(node))))
      .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [...found, `reflow: ${scrollWidth} px wide`] : found;
}"""

# Text that is wider than the box that holds it, and so is cut off or runs over its neighbours.
_CLIPPED = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, found] = [document.createRange(), []];
  const inLine = (it) => ["inline", "contents"].includes(getComputedStyle(it).display);
  while (walker.nextNode()) {
    let holder = walker.currentNode.parentElement;
    const words = walker.currentNode.data.trim();
    if (!words || !holder.checkVisibility({ visibilityProperty: true })) continue;
    holder = holder.closest("svg") ?? holder;
    while (holder.tagName !== "svg" && inLine(holder)) holder = holder.parentElement;
    range.selectNodeContents(walker.currentNode);
    const [text, box] = [range.getBoundingClientRect(), holder.getBoundingClientRect()];
    // A fixed bar can run off the screen and leave the page no wider.
    const bar = getComputedStyle(holder.parentElement).position === "fixed";
    const right = bar ? Math.min(box.right, innerWidth) : box.right;
    const over = Math.max(box.left - text.left, text.right - right);
    const scrolls = ["auto", "scroll"].includes(getComputedStyle(holder).overflowX);
    // What is only for screen readers is in a box of one pixel.
    if (text.width && over > 2 && box.width > 1 && !scrolls) {
      found.push(`clipped by ${Math.round(over)} px in .${holder.classList}: ${words}`);
    }
  }
  return found;
}"""


@cache
def _source():
    try:
        return (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
    except ImportError:
        missing("axe-core")


def faults(page):
    if page.evaluate("!window.axe"):
        page.evaluate(_source())
        page.add_init_script(_source())  # For the tab's later pages, which is quicker.
    found = []
    # Starting with the look that the page has saves laying it out again.
    for theme, width, height in sorted(LOOKS, key=lambda it: it[1] != page.viewport_size["width"]):
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": height})
        seen = page.evaluate(_RUN, STANDARDS) + page.evaluate(_CLIPPED)
        found += [f"{theme}, {width} px: {fault}" for fault in seen]
    return found
