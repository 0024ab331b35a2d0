"""A roster's file, its preview, and then the invitations."""

import secrets
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from leaderboards.competitions.models import Kind
from leaderboards.files import columns, roster, vetting
from leaderboards.views.console.base import Console
from leaderboards.views.console.entrants import invited

KEPT_SECONDS = 3600


def page(console: Console) -> HttpResponse:
    limits = {"largest": settings.LARGEST_ROSTER, "most": roster.MOST_PLAYERS}
    with console.showing_errors():
        if console.action in ("preview", "columns"):
            stamp, listed = (
                _upload(console) if console.action == "preview" else _with_columns(console)
            )
            verdicts = vetting.vet(console.competition, listed, console.organiser)
        elif console.action == "invite":
            stamp, listed = _previewed(console)
            verdicts = vetting.invite(console.competition, listed, console.organiser)
            if not any(verdict.fault for verdict in verdicts):
                cache.delete_many([_key(console), _file_key(console)])
                return console.redirect("console-entrants", invited(verdicts))
        else:
            return console.page("roster", **limits)
        faults = [verdict for verdict in verdicts if verdict.fault]
        found = {"verdicts": verdicts, "faults": faults, **_column_choices(console, listed)}
        found["accented"] = not all(
            (v.line.name + v.line.team + v.guest).isascii() for v in verdicts
        )
        moves = [] if faults else vetting.moves(console.competition, verdicts)
        return console.page("roster", stamp=stamp, moves=moves, **found, **limits)
    return console.redirect()


def _upload(console: Console) -> tuple[str, roster.Roster]:
    if not (file := console.request.FILES.get("file")):
        raise invalid(_("Choose a file."))
    roster.UPLOADS.spend(console.organiser.pk)
    raw = file.read(settings.LARGEST_ROSTER + 1)
    return _keep(console, raw, roster.read(raw, in_person=console.competition.in_person))


def _with_columns(console: Console) -> tuple[str, roster.Roster]:
    """The same file again. A choice that cannot be had leaves the preview as it was."""
    before, sent = _previewed(console), console.request.POST
    chosen = {field: sent[field] for field in (*columns.FIELDS, *columns.PEOPLE) if field in sent}
    with console.showing_errors():
        roster.UPLOADS.spend(console.organiser.pk)
        if (raw := cache.get(_file_key(console))) is None:
            raise _out_of_date()
        return _keep(console, raw, roster.read(raw, chosen, console.competition.in_person))
    return before


def _keep(console: Console, raw: bytes, listed: roster.Roster) -> tuple[str, roster.Roster]:
    kept = secrets.token_hex(8), listed
    cache.set_many({_key(console): kept, _file_key(console): raw}, KEPT_SECONDS)
    return kept


def _column_choices(console: Console, listed: roster.Roster) -> dict[str, Any]:
    if not (layout := listed.layout) or len(layout.labels) < 2:
        return {}
    titles = {"username": _("Usernames")}
    if console.competition.in_person:
        titles = {"name": _("Names"), "surname": _("Surnames"), **titles}
    if console.competition.kind == Kind.LEAGUE:
        titles["division"] = _("Divisions")
    if console.competition.in_teams:
        titles["team"] = _("Teams")
    return {
        "layout": layout,
        "fields": [(field, title, layout.used.get(field)) for field, title in titles.items()],
    }


def _previewed(console: Console) -> tuple[str, roster.Roster]:
    stamp, listed = cache.get(_key(console), (None, None))
    if not listed or stamp != console.request.POST.get("stamp"):
        raise _out_of_date()
    return stamp, listed


def _out_of_date() -> RequestError:
    return invalid(_("That preview has been used or is out of date. Choose the file again."))


def _file_key(console: Console) -> str:
    return f"{_key(console)}:file"


def _key(console: Console) -> str:
    return f"roster:{console.competition.pk}:{console.organiser.pk}"
