from django.utils.translation import gettext_lazy as _

from accounts.lib.errors import RequestError
from games.boards.board import Board
from games.rules.protocol import RulesError
from games.rules.registry import SLUGS, package

BOARDS: dict[str, Board] = {slug: package("games.boards", slug).BOARD for slug in SLUGS}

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
