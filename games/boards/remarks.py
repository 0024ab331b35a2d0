"""A bot's reason for a move is stored as facts, and put into words for each reader."""

from typing import Any, TypedDict

import msgspec
from django.conf import settings
from django.utils import translation

from games.boards.registry import BOARDS


class Remark(TypedDict):
    game: str
    facts: Any


def to_store(game: str, facts: object) -> tuple[str, Remark]:
    """With its English, which staff read, and which outlasts the game's being uninstalled."""
    remark = Remark(game=game, facts=msgspec.json.decode(msgspec.json.encode(facts)))
    with translation.override(settings.LANGUAGE_CODE):
        return in_words(remark, ""), remark


def in_words(remark: Remark | None, stored: str) -> str:
    board = BOARDS.get(remark["game"]) if remark else None
    return board.remark_in_words(remark["facts"]) if remark and board else stored
