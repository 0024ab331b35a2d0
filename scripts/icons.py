"""Draws the home screen's icons from the favicon: `python scripts/icons.py`."""

import re
from pathlib import Path

import resvg_py

SITE = Path(__file__).resolve().parents[1] / "config" / "static" / "site"


def main() -> None:
    rounded = (SITE / "favicon.svg").read_text()
    # A launcher cuts its own shape, and promises to keep only a circle of 80% of the width.
    square = re.sub(
        r'<rect [^>]*?fill="', '<rect x="-6" y="-6" width="44" height="44" fill="', rounded
    )
    square = square.replace('viewBox="0 0 32 32"', 'viewBox="-5 -5 42 42"')
    wanted = [("icon", 192, rounded), ("icon", 512, rounded)]
    wanted += [("maskable", 512, square), ("maskable", 180, square)]
    for name, size, drawing in wanted:
        picture = resvg_py.svg_to_bytes(drawing, width=size, height=size)
        (SITE / "icons" / f"{name}-{size}.png").write_bytes(picture)


if __name__ == "__main__":
    main()
