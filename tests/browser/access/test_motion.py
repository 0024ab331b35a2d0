import pytest

from games.rules.registry import GAMES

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
