"""The next pairings, to edit and to start."""

from itertools import groupby

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from leaderboards.competitions.sittings import table_numbers
from leaderboards.console import drafts, preview
from leaderboards.views.console.base import Desk


def page(desk: Desk) -> HttpResponse:
    if desk.action:
        with desk.telling():
            return _act(desk)
        return desk.go()
    number = desk.competition.stages.count() + 1
    try:
        seen = preview.of(desk.competition)
    except RequestError as error:
        return desk.page("pairings", number=number, obstacle=error.detail)
    numbered = zip(table_numbers(p.lineup for p in seen.pairings), seen.pairings, strict=True)
    by_division = groupby(numbered, lambda each: (each[1].tier, each[1].division))
    paired = {entry.pk for pairing in seen.pairings for entry in pairing.lineup}
    entered = desk.competition.entries.filter(state="entered").select_related("player")
    return desk.page(
        "pairings",
        number=number,
        preview=seen,
        divisions=[(tier, list(tables)) for (tier, _division), tables in by_division],
        left_out=[entry for entry in entered if entry.pk not in paired],
        moves=preview.moves(desk.competition, seen.pairings),
        unanswered=desk.competition.entries.filter(state="invited").count(),
    )


def _act(desk: Desk) -> HttpResponse:
    match desk.action:
        case "swap":
            chosen = {each for each in desk.request.POST.getlist("entry") if each.isdecimal()}
            if len(chosen) != 2:
                raise invalid(_("Choose two different players from these pairings."))
            preview.swap(desk.competition, *(int(each[:18]) for each in chosen))
        case "reset":
            drafts.discard(desk.competition)
        case "start":
            preview.start(desk.competition, desk.request.POST.get("stamp", ""))
            return desk.go("console")
    return desk.go()
