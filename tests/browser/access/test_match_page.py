"""What a match page asks of a slow line, and of someone whom motion makes ill."""

from urllib.parse import urlsplit

import pytest

from games.rules.registry import GAMES
from tests.support.meter import metered

MOST_BYTES = 250_000

_WATCH = """
window.moved = [];
for (const type of ["animationstart", "transitionrun"]) {
  addEventListener(type, ({ target }) => moved.push(target.className), true);
}
"""
_MOTION = """async () => {
  for (const _ of "12") await new Promise(requestAnimationFrame);
  return [...moved, ...document.getAnimations().map(({ effect }) => effect.target.className)];
}"""
_ENDLESS = "document.getAnimations().some((it) => it.effect.getComputedTiming().endTime > 5000)"


@pytest.mark.parametrize("game", GAMES)
def test_nothing_moves_for_someone_who_asks_for_less_motion(ana, partners, game):
    page = ana.page
    page.add_init_script(_WATCH)
    ana.join(partners[0].open_table(game=game, seats=2, seed="07" * 32))

    def motion():
        page.locator("#board button:visible").last.hover()
        page.get_by_role("button", name="Scoring", exact=True).press("Enter")
        return page.evaluate(_MOTION)

    assert motion() == []
    page.emulate_media(reduced_motion="no-preference")
    page.keyboard.press("Escape")
    assert motion() != []
    assert not page.evaluate(_ENDLESS)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_page_is_light_on_a_first_visit(server, visit, signed_in, game):
    """A guided match loads the most. Headers, sockets and the service worker's fetches count."""
    visitor = visit(storage_state=signed_in, service_workers="allow")
    page = visitor.page
    token = next(c["value"] for c in signed_in["cookies"] if c["name"] == "csrftoken")
    match = page.request.post(f"/games/{game}/learn/", headers={"X-CSRFToken": token}).url

    with metered(server) as (address, sizes):
        page.goto(address + urlsplit(match).path)
        page.locator("#guide-words:not(:empty)").wait_for()
        visitor.press("Scoring")
        page.evaluate("navigator.serviceWorker.ready")
        page.wait_for_load_state("networkidle")
        weight = sum(sizes)
        page.goto("about:blank")

    print(f"{game}: {weight:,} bytes")
    assert MOST_BYTES / 3 < weight < MOST_BYTES
