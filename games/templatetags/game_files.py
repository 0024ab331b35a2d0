"""Pages find a game's files by its slug, and so need to know no game."""

from django import template
from django.templatetags.static import static

from games.boards.board import Board

register = template.Library()


@register.simple_tag
def game_static(board: Board, name: str) -> str:
    """Of an uninstalled game, pages ask only for the cover."""
    return static(f"games/{board.slug}/{name}" if board.installed else "games/no-cover.svg")


@register.filter
def game_template(board: Board, name: str) -> str:
    return f"games/{board.slug}/{name}"
