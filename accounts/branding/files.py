"""The stylesheet and the pictures that are made from a site's accent and logo."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import resvg_py
from django.contrib.staticfiles import finders

from accounts.branding import logos
from accounts.branding.brand import Brand

STYLESHEET = "accent.css"
PICTURES: dict[str, Callable[[bytes], bytes]] = {
    "logo.png": logos.for_pages,
    **{f"icon-{side}.png": partial(logos.icon, side=side) for side in (64, 192, 512)},
    **{f"maskable-{side}.png": partial(logos.maskable, side=side) for side in (180, 512)},
}
_FAVICON_GROUND = "#b8431f"


@lru_cache(maxsize=1 + len(PICTURES))
def content(brand: Brand, name: str) -> bytes:
    light, dark = brand.shades
    if name == STYLESHEET:
        return f":root {{ --brand: light-dark({light}, {dark}); }}\n".encode()
    return PICTURES[name](brand.logo or _usual_logo(light))


def _usual_logo(ground: str) -> bytes:
    drawing = Path(str(finders.find("site/favicon.svg"))).read_text()
    side = logos.STORED_SIDE
    return resvg_py.svg_to_bytes(
        drawing.replace(_FAVICON_GROUND, ground), width=side, height=side, skip_system_fonts=True
    )
