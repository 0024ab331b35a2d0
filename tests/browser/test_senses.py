"""Each board, for a thumb and for someone who cannot tell colours apart."""

from xml.etree import ElementTree

import pytest

from tests.support.cast import EVERY_GAME, SEED

_TOO_SMALL = """() => [...document.querySelectorAll("#board button")]
    .filter(it => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
    .map(it => it.className)"""

# For each game: what has a colour, which colour that is, and the sign that goes with it.
SIGNS = {
    "two-cities": (".tile use", "it.href.baseVal", "it.href.baseVal"),
    "cities": (
        ":is(g:has(> .lot), g.piece):not(.any)",
        "it.classList.item(it.classList.length - 1)",
        "it.querySelector('.mark')?.href.baseVal",
    ),
    "link-city": (".cone", "it.classList.item(1)", "it.textContent"),
}
_PAINT = {"id", "class", "style", "color", "fill", "stroke"}


@pytest.fixture
def moments(visit, signed_in, partners):
    """A phone's page, at the first time that it owes each kind of move."""

    def play(game):
        ana, host, seen = visit(phone=True, storage_state=signed_in), partners[0], set()
        match, page = host.open_table(game=game, seats=2, seed=SEED), ana.page
        ana.join(match)
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        for _ in range(20):
            view = page.request.get(f"/api/v1/matches/{match}/view/").json()
            if not view["legal"]:
                view = host.view(match)
                host.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][-1])
                continue
            if (move := view["legal"][-1])["type"] not in seen:
                seen.add(move["type"])
                page.reload()
                page.locator("#board button:visible").first.wait_for()
                yield page
            sent, signed = {"turn": view["turn"], "move": move}, {"X-CSRFToken": token}
            assert page.request.post(
                f"/api/v1/matches/{match}/moves/", data=sent, headers=signed
            ).ok

    return play


def outline(page, sign):
    """A letter as it is, and a drawing without its paint."""
    address, _, name = sign.partition("#")
    if not name:
        return sign
    drawing = ElementTree.fromstring(page.request.get(address).text()).find(f".//*[@id='{name}']")
    shapes = [(each.tag, each.attrib) for each in drawing.iter()]
    return str(
        [(tag, {k: v for k, v in given.items() if k not in _PAINT}) for tag, given in shapes]
    )


@EVERY_GAME
def test_targets_fit_a_thumb_and_each_colour_has_a_sign_of_its_own(moments, game):
    coloured, colour, sign = SIGNS[game]
    pairs = set()
    for page in moments(game):
        assert page.evaluate(_TOO_SMALL) == []
        read = f"all => all.map(it => [{colour}, {sign}])"
        pairs.update(map(tuple, page.locator("#board").locator(coloured).evaluate_all(read)))
    signs = dict(pairs)
    assert all(signs.values())
    assert len({outline(page, each) for each in signs.values()}) == len(signs) == len(pairs) >= 3
