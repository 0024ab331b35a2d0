from django.utils.translation import gettext_lazy as _

from accounts.lib.errors import RequestError
from games import plugins
from games.boards.board import Board
from games.rules.protocol import RulesError
from games.rules.registry import GAMES

_REQUIRED_FILES = {
    "static": ("board.js", "board.css", "cover.svg"),
    "templates": ("rules.html", "aid.html"),
}


def _load(slug: str) -> Board:
    board = plugins.export(slug, "board", "BOARD", Board)
    if board.slug != slug:
        raise plugins.PluginError(slug, f"its BOARD is that of another game, {board.slug!r}.")
    if board.usual_seats not in board.game.seats:
        raise plugins.PluginError(slug, "its BOARD's usual_seats is not among its GAME's seats.")
    for kind, names in _REQUIRED_FILES.items():
        for name in names:
            if not (path := plugins.folder(slug) / kind / "games" / slug / name).is_file():
                raise plugins.PluginError(slug, f"{path} is missing.")
    return board


BOARDS: dict[str, Board] = {slug: _load(slug) for slug in GAMES}

COMMON_REASONS = {
    "not_started": _("The match has not started: it waits for a full table."),
    "match_over": _("The match is over."),
    "not_your_turn": _("It is not your turn."),
    "too_many_moves": _("You have made %(most)d moves, so only those that you owe are left."),
}


def board_of(slug: str) -> Board:
    if slug not in BOARDS:
        raise RequestError(
            404, "not_found", _("There is no such game. Try: %s.") % ", ".join(BOARDS)
        )
    return BOARDS[slug]


def in_words(game: str, error: RulesError) -> str:
    words = BOARDS[game].reasons.get(error.code) or COMMON_REASONS[error.code]
    return str(words) % error.params
