import json
import re
import struct
from pathlib import Path

from django.contrib.staticfiles import finders


def file_at(url):
    return Path(finders.find(url.split("/", 3)[3].partition("?")[0]))


def test_the_manifests_icons_are_as_it_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        width, height = struct.unpack(">II", file_at(icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == f"{width}x{height}"


def test_the_worker_keeps_all_that_the_offline_page_needs_and_nothing_personal(ada):
    pages = ada.browser()
    page = pages.get("/offline/").text
    kept = json.loads(re.search(r"KEPT = (.*);", pages.get("/service-worker.js").text)[1])
    assert set(kept["files"]) == set(re.findall(r'"(/static/[^"]+)"', page))
    assert all(file_at(url).is_file() for url in kept["files"])
    assert not re.search(r"\bada\b", page)
