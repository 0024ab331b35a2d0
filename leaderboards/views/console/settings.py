"""Settings, co-organisers and cancelling."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.lib.parsing import one_line
from accounts.moderation.restrictions import require_voice
from leaderboards.competitions import access
from leaderboards.console import people, terms
from leaderboards.files.naming import Directory
from leaderboards.views.console.base import Desk
from leaderboards.views.console.settings_form import SettingsForm


def page(desk: Desk) -> HttpResponse:
    competition = desk.competition
    form = SettingsForm(competition, desk.data("save"))
    if form.is_valid():
        with desk.telling(form):
            if any(map(form.changes().get, ("name", "description"))):
                require_voice(desk.organiser)
            terms.change(competition, **form.changes())
            return desk.go(said=_("The settings are saved."))
    if desk.action in ("appoint", "dismiss"):
        with desk.telling():
            name = one_line(desk.request.POST.get("player", ""))
            if desk.action == "appoint":
                people.appoint(competition, desk.organiser, Directory().find(name))
            else:
                people.dismiss(competition, Directory().find(name, closed=True))
        return desk.go() if access.may_run(competition, desk.organiser) else redirect(competition)
    return desk.page("settings", form=form, organisers=competition.organisers.order_by("id"))


def cancel(desk: Desk) -> HttpResponse:
    if desk.action == "cancel":
        with desk.telling():
            terms.cancel(desk.competition, desk.organiser)
        return desk.go("console")
    return desk.page("cancel")
