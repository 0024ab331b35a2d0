"""Shades of any accent colour that keep WCAG AA on the backgrounds of `tokens.css`."""

import colorsys
from typing import NamedTuple

USUAL_ACCENT = "#ad3d1a"
PAPER, INK = "#fffbf3", "#33241a"

# In each theme, the background that gives accented text the least contrast.
_DARKEST_WHEN_LIGHT, _LIGHTEST_WHEN_DARK = "#efe2ca", "#43341a"
_CONTRAST = 4.6
"""A little over AA's 4.5. A button is brighter under the pointer."""


class Shades(NamedTuple):
    light: str
    dark: str


USUAL_SHADES = Shades(USUAL_ACCENT, "#f79268")


def shades(accent: str) -> Shades:
    """For each theme, the accent itself, or else the nearest of its hue that can be read."""
    return Shades(_toward(0, accent, _DARKEST_WHEN_LIGHT), _toward(1, accent, _LIGHTEST_WHEN_DARK))


def luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _parts(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _toward(end: int, accent: str, background: str) -> str:
    """Moves the lightness toward black (0) or white (1), which both have contrast to spare."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_parts(accent))
    steps = (lightness + (end - lightness) * step / 100 for step in range(101))
    tried = (_hex(colorsys.hls_to_rgb(hue, each, saturation)) for each in steps)
    return next(colour for colour in tried if _contrast(colour, background) >= _CONTRAST)


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _parts(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _hex(parts: tuple[float, float, float]) -> str:
    return "#" + bytes(round(255 * part) for part in parts).hex()
