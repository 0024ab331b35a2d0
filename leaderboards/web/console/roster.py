"""A roster's file, its preview, and then the invitations."""

import secrets

from django.conf import settings
from django.core.cache import cache
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.refusal import invalid
from leaderboards.files import roster, vetting
from leaderboards.web.console.door import Desk
from leaderboards.web.console.entrants import invited

UPLOADS = Limit("rosters", 10, 60)
KEPT_SECONDS = 3600


def page(desk: Desk) -> HttpResponse:
    limits = {"largest": settings.LARGEST_ROSTER, "most": roster.MOST_PLAYERS}
    with desk.telling():
        if desk.action == "preview":
            stamp, listed = _upload(desk)
            verdicts = vetting.vet(desk.competition, listed, desk.organiser)
        elif desk.action == "invite":
            stamp, listed = _previewed(desk)
            verdicts = vetting.invite(desk.competition, listed, desk.organiser)
            if not any(verdict.fault for verdict in verdicts):
                cache.delete(_key(desk))
                return desk.go("console-entrants", invited(verdicts))
        else:
            return desk.page("roster", **limits)
        faults = [verdict for verdict in verdicts if verdict.fault]
        found = {"verdicts": verdicts, "faults": faults, "ignored": listed.ignored}
        moves = [] if faults else vetting.moves(desk.competition, verdicts)
        return desk.page("roster", stamp=stamp, moves=moves, **found, **limits)
    return desk.go()


def _upload(desk: Desk) -> tuple[str, roster.Roster]:
    if not (file := desk.request.FILES.get("file")):
        raise invalid(_("Choose a file."))
    UPLOADS.spend(desk.organiser.pk)
    kept = secrets.token_hex(8), roster.read(file.read(settings.LARGEST_ROSTER + 1))
    cache.set(_key(desk), kept, KEPT_SECONDS)
    return kept


def _previewed(desk: Desk) -> tuple[str, roster.Roster]:
    stamp, listed = cache.get(_key(desk), (None, None))
    if not listed or stamp != desk.request.POST.get("stamp"):
        raise invalid(_("That preview has been used or is out of date. Choose the file again."))
    return stamp, listed


def _key(desk: Desk) -> str:
    return f"roster:{desk.competition.pk}:{desk.organiser.pk}"
