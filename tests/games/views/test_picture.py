import re
import struct
from collections import Counter

import pytest
from defusedxml import ElementTree

from accounts.lib.rate_limits import Limit
from games import limits
from games.builtin.link_city.rules.setup import FEWEST_WORDS
from games.history import pictures
from games.models import Match
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, play_out

pytestmark = pytest.mark.sqlite_only

SVG = "{http://www.w3.org/2000/svg}"


def drawing(match_id):
    match = Match.objects.get(pk=match_id)
    return ElementTree.fromstring(pictures.svg(match, match.load_seats()))


def words(root):
    return ["".join(text.itertext()) for text in root.iter(f"{SVG}text")]


def properties(person, address):
    page = person.browser().get(address).text
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page))


@EVERY_GAME
def test_a_link_previews_with_a_png_of_the_cities(ada, stranger, game):
    match = play_out(ada.open_table(game=game, bots=["easy"] * (GAMES[game].seats[-1] - 1)))
    preview = properties(stranger, f"/matches/{match}/")
    assert preview["image"] == properties(stranger, f"/matches/{match}/replay/")["image"]
    picture = stranger.browser().get(preview["image"])
    assert picture["Content-Type"] == "image/png"
    assert picture.content.startswith(b"\x89PNG")
    size = int(preview["image:width"]), int(preview["image:height"])
    assert struct.unpack(">II", picture.content[16:24]) == size

    root = drawing(match)
    assert {"ada", str(ada.detail(match)["seats"][0]["score"])} <= set(words(root))
    ids = Counter(part.get("id") for part in root.iter())
    assert {ids[use.get("href")[1:]] for use in root.iter(f"{SVG}use")} == {1}


def test_only_a_public_unsealed_match_has_a_preview(ada, bo):
    private = play_out(ada.open_table(bo, private=True))
    sealed = play_out(ada.open_table(bo, game="link-city", daily=True))
    for address in (f"{private}/", f"{private}/replay/", f"{sealed}/"):
        assert properties(ada, f"/matches/{address}") == {}
    playing = properties(ada, f"/matches/{ada.open_table(bo)}/")
    assert "ada" in playing["description"]
    assert "image" not in playing


def test_a_hosts_words_stay_text(ada, bo):
    pack = [f"<b>&名{n}" for n in range(FEWEST_WORDS)]
    match = play_out(ada.open_table(bo, game="link-city", options={"words": pack}))
    assert set(pack) & set(words(drawing(match)))
    assert ada.browser().get(f"/matches/{match}/picture.png").status_code == 200


@pytest.mark.parametrize("limit", ["PICTURES", "SITE_PICTURES"])
def test_drawing_is_limited_and_a_kept_picture_is_free(ada, bo, settings, monkeypatch, limit):
    first, second = (play_out(ada.open_table(bo)) for _ in range(2))
    settings.THROTTLE = True
    monkeypatch.setattr(limits, limit, Limit("drawn", 1, 10**9))
    answers = [ada.browser().get(f"/matches/{m}/picture.png") for m in (first, first, second)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
