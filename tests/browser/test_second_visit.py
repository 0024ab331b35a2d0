"""Requests are counted on the wire, which misses neither a service worker's nor a cache's check."""

import re

from games.rules.registry import GAMES
from tests.support.meter import metered


def test_a_second_visit_asks_for_no_script_style_or_art(server, visit, partners):
    host, guest = partners
    matches = [host.open_table(guest, game=game) for game in GAMES]
    pages = ["/", "/lobby/", *(f"/matches/{match}/" for match in matches)]
    page, pieces = visit(service_workers="allow").page, []

    def tour(address):
        pieces.clear()
        for path in pages:
            page.goto(address + path, wait_until="networkidle")
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        return re.findall(r"GET (\S+) HTTP/1", b"".join(pieces).decode("latin-1"))

    with metered(server, pieces.append) as (address, _):
        first, second = tour(address), tour(address)
        page.goto("about:blank")

    print(f"{len(first)} requests, and then {second}")
    files = [path for path in first if path.startswith("/static/")]
    assert len({path.split("/")[2] for path in files}) == 1, "All have the same hash."
    for end in ("/dom.js", "/cities/board.js", "/fluent-emoji.svg", "/figtree.woff2", "/words.js"):
        assert any(path.endswith(end) for path in files), end
    asked = {path for path in second if not path.startswith(("/ws/", "/api/"))}
    assert asked - {"/service-worker.js", "/lobby/tables/"} == set(pages)
