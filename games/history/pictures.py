"""A finished match as a PNG, drawn from the same SVG art as the boards."""

import math
import textwrap
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import resvg_py
from django.contrib.staticfiles import finders
from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.text import Truncator
from django.utils.translation import get_language

from accounts.branding import brand, files
from accounts.lib.csv_export import xml_safe
from games import limits
from games.boards.board import Sight
from games.boards.registry import BOARDS
from games.models import Match, Seat
from games.play import forfeits

WIDTH, HEIGHT = 1200, 630
MARGIN, GAP, CAPTION = 28, 14, 40
SIDEBAR = 330
"""The title and the players stand left of the panels."""

_FONTS = ("site/fonts/figtree-bold.ttf", "site/fonts/fraunces-bold.ttf")


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    width: int
    height: int


def png(match: Match, seats: list[Seat], asker: object) -> bytes:
    """Only one that has to be drawn counts against the limits."""
    # Every ruling moves a match in the history, and so gives it a new picture.
    named = hash(tuple(seat.name for seat in seats))  # A guest may sign up, or a player leave.
    look = hash(brand.current())
    key = f"{match.id}:{match.history_position}:{named}:{look}:{get_language()}"
    picture: bytes | None = caches["pictures"].get(key)
    if picture is None:
        limits.PICTURES.spend(asker)
        limits.SITE_PICTURES.spend("site")
        fonts = [str(finders.find(name)) for name in _FONTS]
        picture = resvg_py.svg_to_bytes(svg(match, seats), font_files=fonts, font_family="Figtree")
        caches["pictures"].set(key, picture)
    return picture


def svg(match: Match, seats: list[Seat]) -> str:
    board = BOARDS[match.game]
    ranked = sorted(seats, key=lambda seat: seat.place or len(seats))
    own = brand.current()
    context: dict[str, Any] = {
        "brand": own,
        "logo": own.logo and b64encode(files.content(own, "icon-64.png")).decode(),
        "name_size": min(28, (380 if own.logo else 460) // len(own.name)),
        "match": match,
        "board": board,
        "title": textwrap.wrap(str(board.title), 12),
        "size": Box(0, 0, WIDTH, HEIGHT),
        "seats": [
            (seat, forfeits.label(match.game, seat, seats), 250 + 46 * row)
            for row, seat in enumerate(ranked)
        ],
    }
    if scenery := board.scenery:
        sights = scenery.sights(match.position)
        context["sprites"] = [_sprite(f"games/{board.slug}/{name}") for name in scenery.sprites]
        context["panels"] = [
            _panel(sight, box, match.game, seats)
            for sight, box in zip(sights, _boxes(len(sights)), strict=True)
        ]
    else:
        context["cover"] = b64encode(_sprite(f"games/{board.slug}/cover.svg").encode()).decode()
    return xml_safe(render_to_string("games/picture.svg", context))


@cache
def _sprite(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _boxes(count: int) -> list[Box]:
    """The grid in which square panels come out largest, in the middle of the room for them."""
    left, wide, high = SIDEBAR + MARGIN, WIDTH - SIDEBAR - 2 * MARGIN, HEIGHT - 2 * MARGIN
    if count == 1:
        return [Box(left, MARGIN, wide, high)]

    def side(columns: int) -> int:
        rows = math.ceil(count / columns)
        return min((wide + GAP) // columns, (high + GAP) // rows - CAPTION) - GAP

    columns = max(range(1, count + 1), key=side)
    across, down = side(columns) + GAP, side(columns) + CAPTION + GAP
    top = (HEIGHT + GAP - math.ceil(count / columns) * down) // 2
    boxes = []
    for number in range(count):
        row, column = divmod(number, columns)
        indent = (wide + GAP - min(columns, count - row * columns) * across) // 2
        boxes.append(
            Box(left + indent + column * across, top + row * down, across - GAP, down - GAP)
        )
    return boxes


def _panel(sight: Sight, box: Box, game: str, seats: list[Seat]) -> dict[str, Any]:
    xs, ys = ([100 * at for at in along] for along in zip(*sight.cells, strict=True))
    letters = (box.width - 50) // (8 * len(sight.builders))
    return {
        "sight": sight,
        "box": box,
        "struck": all(forfeits.bot_finished(game, seats[n], seats) for n in sight.builders),
        "frame": Box(min(xs) - 12, min(ys) - 12, max(xs) - min(xs) + 124, max(ys) - min(ys) + 124),
        "builders": " · ".join(Truncator(seats[n].name).chars(letters) for n in sight.builders),
    }
