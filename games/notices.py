"""The words of notices and mail about matches, reports and webhooks."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.notifications import wording
from games.boards.registry import BOARDS
from games.clocks import pace


def _table_invitation(player: Player, game: str) -> str:
    return _("%(by)s invites you to play %(game)s.") % {"by": player, "game": BOARDS[game].title}


def _turn(game: str, seconds: int, competition: object = None) -> str:
    words = _("It is your turn in %(game)s, with about %(time)s left.")
    return words % {"game": _match_name(game, competition), "time": pace.roughly(seconds)}


def _clock(game: str, seconds: int, competition: object = None) -> str:
    if competition:  # It may be the round or season that ends, with plenty on the clock.
        words = _("Your time is running low in %(game)s: %(time)s left.")
    else:
        words = _("Your clock is running low in %(game)s: %(time)s left.")
    return words % {"game": _match_name(game, competition), "time": pace.roughly(seconds)}


def _match_name(game: str, competition: object) -> str:
    return f"{BOARDS[game].title} ({competition})" if competition else str(BOARDS[game].title)


def _clock_added(game: str, seconds: int) -> str:
    words = _("Your rated match of %(game)s now has a clock, with %(time)s for each turn.")
    return words % {"game": BOARDS[game].title, "time": pace.in_words(seconds)}


def _restored_unrated(game: str) -> str:
    words = _(
        "The site was restored from a backup. Your match of %(game)s goes on from there, and is "
        "unrated now, since its deal may have been seen."
    )
    return words % {"game": BOARDS[game].title}


def _seated(game: str) -> str:
    return _("Your table is full, and your match of %s has begun.") % BOARDS[game].title


def _seek_expired(game: str) -> str:
    return _("Your search for a match of %s has ended with too few players.") % BOARDS[game].title


def _report(acted: bool) -> str:
    if acted:
        return _("Staff have read your report, and acted on it. Thank you.")
    return _("Staff have read your report, and took no action this time. Thank you for it.")


wording.SENTENCES |= {
    "table_invitation": _table_invitation,
    "turn": _turn,
    "clock": _clock,
    "clock_added": _clock_added,
    "restored_unrated": _restored_unrated,
    "seated": _seated,
    "seek_expired": _seek_expired,
    "report": _report,
    "new_report": gettext_lazy("A new report is waiting for staff."),
    "webhooks_revoked": gettext_lazy(
        "Your new password has removed your webhooks. Add again those that you still need."
    ),
    "webhook": gettext_lazy(
        "Your webhook to %(host)s was switched off, since it takes no messages."
    ),
}
