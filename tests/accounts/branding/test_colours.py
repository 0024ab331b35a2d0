import colorsys
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts.branding import colours, files
from accounts.branding.brand import Brand

PAIR = r"--([\w-]+): light-dark\((#\w{6}), (#\w{6})\)"
TOKENS = Path(finders.find("site/css/tokens.css")).read_text()
USUAL = {name: pair for name, *pair in re.findall(PAIR, TOKENS)}
GROUNDS = ["page", "card", "well", "calm-wash", "gold-wash", "danger-wash", "on-brand"]


def contrast(*two, brightness=1):
    def luminance(colour):
        parts = [min(1, brightness * byte / 255) for byte in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    low, high = sorted(map(luminance, two))
    return (high + 0.05) / (low + 0.05)


@settings(max_examples=300)
@given(st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#0000ff")
@example("#808080")
def test_any_accent_keeps_aa_in_both_themes(accent):
    sheet = files.content(Brand(accent=accent), files.STYLESHEET).decode()
    [(_name, *shades)] = re.findall(PAIR, sheet)
    for theme, shade in enumerate(shades):
        assert min(contrast(shade, USUAL[ground][theme]) for ground in GROUNDS) >= 4.5
        assert contrast(shade, USUAL["on-brand"][theme], brightness=1.06) >= 4.5  # A button's hover
    assert contrast(shades[1], colours.INK) >= 4.5  # The name in a link's picture


def test_a_colour_stays_as_it_is_where_it_can_and_else_keeps_its_hue():
    light, dark = colours.shades("#1d4ed8")
    hues = [colorsys.rgb_to_hls(*bytes.fromhex(each[1:]))[0] for each in (light, dark)]
    assert (light, hues[1]) == ("#1d4ed8", pytest.approx(hues[0], abs=0.01))
    assert contrast(dark, USUAL["gold-wash"][1]) < 5


def test_the_usual_shades_are_the_stylesheets():
    assert list(colours.USUAL_SHADES) == USUAL["brand"]
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
