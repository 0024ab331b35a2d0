import re

import pytest
from django.template import Context, Template
from django.utils import translation

from games.rules.registry import GAMES
from tests.browser.access import axe, scenes
from tests.browser.access.german import IN_ENGLISH, decimal_commas, untranslated
from tests.browser.access.tour import LEFT_OUT, none_in, routes


@pytest.mark.slow
def test_every_route_is_toured_or_left_out_for_a_reason(tour):
    hidden = [name for name, pages in tour.answers.items() if pages is None]
    assert not hidden, f"Give furniture.py what these need, or name them in LEFT_OUT: {hidden}"
    assert set(LEFT_OUT) - {word for route in routes() for word in route} == {"admin:*"}


def test_a_page_has_no_fault_and_no_untranslated_word(tour, german):
    found, ids = {}, tour.real["match_id"]
    for name in german.every_page():
        english = [] if name.startswith(IN_ENGLISH) else untranslated(german.page, ids)
        found[name] = axe.faults(german.page) + english
    for (who, path), html in german.sources.items():
        found[f"{path} as {who}"] += decimal_commas(tour.in_english(who, path), html)
    assert len(found) > 40
    none_in(found)


@pytest.mark.parametrize("game", GAMES)
def test_a_board_has_no_fault_and_no_untranslated_word_in_any_state(tour, german, game):
    """Both are checked at once, since reaching the states is what takes the time."""
    page = german.page_of("ada")
    none_in({name: axe.faults(page) + untranslated(page) for name in scenes.of(tour, page, game)})
    assert german.errors == []


def test_the_check_finds_faults_that_are_planted(reader):
    page = reader.page
    next(reader.every_page())
    page.locator("h1").evaluate("""heading => {
        heading.style.color = "light-dark(black, #222)";
        heading.style.minWidth = "400px";
        heading.after(document.createElement("button"));
        const tight = Object.assign(document.createElement("div"), { textContent: "Tightest" });
        tight.style.cssText = "width: 20px; overflow: hidden";
        const bar = document.createElement("div");
        bar.append(Object.assign(document.createElement("div"), { textContent: "Farthest" }));
        bar.style.cssText = "position: fixed; top: 0; left: 300px; width: 200px";
        heading.after(tight, bar);
    }""")
    found = "\n".join(axe.faults(page))
    for fault in ("light, 1440 px: button-name", "dark, 320 px: color-contrast", "320 px: reflow"):
        assert fault in found
    assert "light, 1440 px: color-contrast" not in found
    assert re.search("320 px: clipped .* Tightest", found)
    assert re.search("320 px: clipped .* Farthest", found)
    assert {"untranslated: Skip to the content", "untranslated: Tightest"} < set(untranslated(page))


def test_the_check_finds_a_decimal_comma():
    drawing = Template('<path d="M 1,2" x="{{ x }}" aria-label="{{ x }}">{{ x }}')
    english = drawing.render(Context({"x": 1.5}))
    with translation.override("de"):
        german = drawing.render(Context({"x": 1.5}))
    assert decimal_commas(english, german) == ["decimal comma: x=1,5"]


def test_only_what_is_really_drawn_over_a_control_covers_it(reader):
    page = reader.page
    next(reader.every_page())
    plant = """overflow => {
        document.querySelector("#planted")?.remove();
        const box = Object.assign(document.createElement("div"), { id: "planted" });
        const lid = Object.assign(document.createElement("button"), { textContent: "Lid" });
        const under = Object.assign(document.createElement("button"), { textContent: "Under" });
        const frame = document.createElement("div");
        box.style.cssText = "position: fixed; z-index: 99; top: 200px; background: Canvas";
        under.style.cssText = "display: block; width: 60px; height: 44px";
        frame.style.cssText = `position: relative; height: 50px; overflow: ${overflow}`;
        lid.style.cssText = "position: absolute; top: -34px; width: 60px; height: 80px";
        frame.append(lid);
        box.append(under, frame);
        document.querySelector("main").append(box);
    }"""
    for overflow, covered in (("clip", False), ("visible", True)):
        page.evaluate(plant, overflow)
        found = [fault for fault in axe.faults(page) if "target-size at #planted >" in fault]
        assert bool(found) == covered, found


def test_a_bar_at_the_top_covers_only_what_cannot_be_scrolled_from_under_it(reader):
    reader.page.goto("about:blank")  # The site would refuse these styles.
    reader.page.set_content("""<!DOCTYPE html>
        <style>button { display: block; position: absolute; width: 60px; height: 30px }</style>
        <body style="margin: 0; position: relative; height: 2000px">
        <button id="first" style="top: 10px">First</button>
        <button id="later" style="bottom: 700px">Later</button>
        <div style="position: sticky; top: 0"><button style="top: 0">Bar</button></div>
    """)
    found = [fault for fault in axe.faults(reader.page) if "target-size" in fault]
    assert any("#first" in fault for fault in found)
    assert not any("#later" in fault for fault in found)
