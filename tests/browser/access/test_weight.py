from urllib.parse import urlsplit

import pytest

from games.rules.registry import GAMES
from tests.support.meter import metered

MOST_BYTES = 250_000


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
