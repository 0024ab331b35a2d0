"""The board of each installed game, and a stand-in for each game that was uninstalled."""

from functools import cache
from typing import Any, NoReturn

from django.utils.translation import gettext_lazy as _

from accounts.lib.errors import RequestError
from games import plugins
from games.boards.board import Board, Categories, Scenery
from games.models.known_game import KnownGame, game_unavailable
from games.rules.protocol import Game, RulesError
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
    ids = ["categories", "titles", *(figure.id for figure in board.figures)]
    if len(set(ids)) < len(ids):
        raise plugins.PluginError(slug, "one of its BOARD's figures has an id that is taken.")
    for kind, names in _REQUIRED_FILES.items():
        for name in names:
            if not (path := plugins.folder(slug) / kind / "games" / slug / name).is_file():
                raise plugins.PluginError(slug, f"{path} is missing.")
    return board


class Boards(dict[str, Board]):
    """It holds the installed games, but a lookup finds any game that the site has had.

    So whatever shows a stored match can read its game's title and other facts.
    """

    def __missing__(self, slug: str) -> Board:
        if board := uninstalled().get(slug):
            return board
        words = _("There is no such game. Try: %s.") % ", ".join(self)
        raise RequestError(404, "not_found", words)


BOARDS = Boards({slug: _load(slug) for slug in GAMES})

COMMON_REASONS = {
    "not_started": _("The match has not started: it waits for a full table."),
    "match_over": _("The match is over."),
    "not_your_turn": _("It is not your turn."),
    "too_many_moves": _("You have made %(most)d moves, so only those that you must make are left."),
}


def board_of(slug: str) -> Board:
    """For what needs the game to be installed."""
    if not (board := BOARDS[slug]).installed:
        raise game_unavailable()
    return board


def known_boards() -> dict[str, Board]:
    return BOARDS | uninstalled()


@cache
def uninstalled() -> dict[str, Board]:
    """Read once, since a process keeps the games that it started with."""
    gone = KnownGame.objects.exclude(slug__in=list(BOARDS)).order_by("slug")
    return {known.slug: _stand_in(known) for known in gone}


def _stand_in(known: KnownGame) -> Board:
    def unavailable(*_arguments: Any) -> NoReturn:
        raise game_unavailable()

    seats = range(known.min_seats, known.max_seats + 1)
    names, titles = dict(known.category_names), dict(known.category_titles)
    return Board(
        game=Game(slug=known.slug, seats=seats, versions={}, luck=known.luck, ring=known.ring),
        title=known.title,
        tagline="",
        minutes=known.minutes,
        usual_seats=known.usual_seats,
        reasons={},
        recap=unavailable,
        scenery=Scenery((), unavailable),
        categories=Categories(known.category_caption, names, unavailable, titles),
        free_text_options=tuple(known.free_text_options),
    )


def in_words(game: str, error: RulesError) -> str:
    words = BOARDS[game].reasons.get(error.code) or COMMON_REASONS.get(error.code)
    if words is None:
        return str(_("The rules do not allow that: %s.") % error)
    return str(words) % error.params
