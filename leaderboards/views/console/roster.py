"""A roster's file, its preview, and then the invitations."""

import secrets
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from leaderboards.competitions.models import Kind
from leaderboards.files import columns, roster, vetting
from leaderboards.views.console.base import Desk
from leaderboards.views.console.entrants import invited

UPLOADS = Limit("rosters", 10, 60)
KEPT_SECONDS = 3600


def page(desk: Desk) -> HttpResponse:
    limits = {"largest": settings.LARGEST_ROSTER, "most": roster.MOST_PLAYERS}
    with desk.telling():
        if desk.action in ("preview", "columns"):
            stamp, listed = _upload(desk) if desk.action == "preview" else _with_columns(desk)
            verdicts = vetting.vet(desk.competition, listed, desk.organiser)
        elif desk.action == "invite":
            stamp, listed = _previewed(desk)
            verdicts = vetting.invite(desk.competition, listed, desk.organiser)
            if not any(verdict.fault for verdict in verdicts):
                cache.delete_many([_key(desk), _file_key(desk)])
                return desk.go("console-entrants", invited(verdicts))
        else:
            return desk.page("roster", **limits)
        faults = [verdict for verdict in verdicts if verdict.fault]
        found = {"verdicts": verdicts, "faults": faults, **_column_choices(desk, listed)}
        found["accented"] = not all((line.name + line.team).isascii() for line in listed.lines)
        moves = [] if faults else vetting.moves(desk.competition, verdicts)
        return desk.page("roster", stamp=stamp, moves=moves, **found, **limits)
    return desk.go()


def _upload(desk: Desk) -> tuple[str, roster.Roster]:
    if not (file := desk.request.FILES.get("file")):
        raise invalid(_("Choose a file."))
    UPLOADS.spend(desk.organiser.pk)
    raw = file.read(settings.LARGEST_ROSTER + 1)
    return _keep(desk, raw, roster.read(raw))


def _with_columns(desk: Desk) -> tuple[str, roster.Roster]:
    """The same file again. A choice that cannot be had leaves the preview as it was."""
    before, sent = _previewed(desk), desk.request.POST
    chosen = {field: sent[field] for field in columns.FIELDS if field in sent}
    with desk.telling():
        UPLOADS.spend(desk.organiser.pk)
        if (raw := cache.get(_file_key(desk))) is None:
            raise _out_of_date()
        return _keep(desk, raw, roster.read(raw, chosen))
    return before


def _keep(desk: Desk, raw: bytes, listed: roster.Roster) -> tuple[str, roster.Roster]:
    kept = secrets.token_hex(8), listed
    cache.set_many({_key(desk): kept, _file_key(desk): raw}, KEPT_SECONDS)
    return kept


def _column_choices(desk: Desk, listed: roster.Roster) -> dict[str, Any]:
    if not (layout := listed.layout) or len(layout.labels) < 2:
        return {}
    titles = {"username": _("Usernames")}
    if desk.competition.kind == Kind.LEAGUE:
        titles["division"] = _("Divisions")
    if desk.competition.in_teams:
        titles["team"] = _("Teams")
    return {
        "layout": layout,
        "fields": [(field, title, layout.used.get(field)) for field, title in titles.items()],
    }


def _previewed(desk: Desk) -> tuple[str, roster.Roster]:
    stamp, listed = cache.get(_key(desk), (None, None))
    if not listed or stamp != desk.request.POST.get("stamp"):
        raise _out_of_date()
    return stamp, listed


def _out_of_date() -> RequestError:
    return invalid(_("That preview has been used or is out of date. Choose the file again."))


def _file_key(desk: Desk) -> str:
    return f"{_key(desk)}:file"


def _key(desk: Desk) -> str:
    return f"roster:{desk.competition.pk}:{desk.organiser.pk}"
