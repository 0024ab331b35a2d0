"""Settings, co-organisers and cancelling."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.lib.parsing import one_line
from leaderboards.clubs.forms import offer_clubs
from leaderboards.competitions import access
from leaderboards.console import people, terms
from leaderboards.files.naming import Directory
from leaderboards.views.console.base import Console
from leaderboards.views.console.settings_form import SettingsForm


def page(console: Console) -> HttpResponse:
    competition = console.competition
    form = SettingsForm(competition, console.data("save"))
    if not (club := competition.club) or club.leaders.contains(console.organiser):
        offer_clubs(form, console.organiser, club.slug if club else None)
    if form.is_valid():
        with console.showing_errors(form):
            terms.change(competition, console.organiser, **form.changes())
            return console.redirect(message=_("The settings are saved."))
    if console.action in ("appoint", "dismiss"):
        with console.showing_errors():
            name = one_line(console.request.POST.get("player", ""))
            if console.action == "appoint":
                people.appoint(competition, console.organiser, Directory().find(name))
            else:
                people.dismiss(competition, console.organiser, Directory().find(name, closed=True))
        return (
            console.redirect()
            if access.may_run(competition, console.organiser)
            else redirect(competition)
        )
    leaders = list(competition.club.leaders) if competition.club else []
    organisers = competition.all_organisers
    founder = people.protected_founder(competition, console.organiser)
    return console.page(
        "settings", form=form, organisers=organisers, leaders=leaders, founder=founder
    )


def cancel(console: Console) -> HttpResponse:
    if console.action == "cancel":
        with console.showing_errors():
            terms.cancel(console.competition, console.organiser, "stop" in console.request.POST)
        return console.redirect("console")
    return console.page("cancel")
