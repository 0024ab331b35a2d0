"""The next pairings, to edit and to start."""

from itertools import groupby

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from leaderboards.competitions import absences, drafts
from leaderboards.console import preview
from leaderboards.views.console.base import Console


def page(console: Console) -> HttpResponse:
    if console.action:
        with console.showing_errors():
            return _act(console)
        return console.redirect()
    number = console.competition.stages.count() + 1
    try:
        seen = preview.of(console.competition)
    except RequestError as error:
        return console.page("pairings", number=number, obstacle=error)
    numbered = zip(drafts.numbers(seen.pairings), seen.pairings, strict=True)
    by_division = groupby(numbered, lambda each: (each[1].tier, each[1].division))
    paired = {entry.pk for pairing in seen.pairings for entry in pairing.lineup}
    entered = console.competition.entries.filter(state="entered").select_related("player")
    away = absences.away(console.competition, number)
    return console.page(
        "pairings",
        number=number,
        preview=seen,
        divisions=[(tier, list(tables)) for (tier, _division), tables in by_division],
        left_out=[entry for entry in entered if entry.pk not in paired and entry.pk not in away],
        away=[entry for entry in entered if entry.pk in away],
        moves=preview.moves(console.competition, seen.pairings),
        unanswered=console.competition.entries.filter(state="invited").count(),
    )


def _act(console: Console) -> HttpResponse:
    match console.action:
        case "swap":
            chosen = {each for each in console.request.POST.getlist("entry") if each.isdecimal()}
            if len(chosen) != 2:
                raise invalid(_("Choose two different players from these pairings."))
            preview.swap(console.competition, *(int(each[:18]) for each in chosen))
        case "reset":
            drafts.discard(console.competition)
        case "start":
            preview.start(console.competition, console.request.POST.get("stamp", ""))
            return console.redirect("console")
    return console.redirect()
