"""The desk by the door: inviting, checking in and withdrawing."""

import re

from django import forms
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, When
from django.db.models.functions import Coalesce, Lower
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.lib.errors import invalid
from accounts.lib.name_keys import spelling
from accounts.lib.parsing import one_line
from leaderboards.competitions.entries import LONGEST_TEAM_NAME, State
from leaderboards.console import people
from leaderboards.files import roster, vetting
from leaderboards.files.naming import Directory
from leaderboards.views.console.base import Desk

SHOWN = 100

_ORDER = (State.ENTERED, State.WAITING, State.INVITED, State.WITHDRAWN)


class InviteForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Names"),
        max_length=2000,
        help_text=gettext_lazy("With spaces or commas between them."),
        widget=forms.TextInput({"autocapitalize": "off", "spellcheck": "false"}),
    )
    team = forms.CharField(label=gettext_lazy("Team"), max_length=LONGEST_TEAM_NAME, required=False)


def page(desk: Desk) -> HttpResponse:
    form = InviteForm(desk.data("invite"))
    if not desk.competition.in_teams:
        del form.fields["team"]
    if form.is_valid():
        with desk.telling(form):
            return _invite(desk, form.cleaned_data["names"], form.cleaned_data.get("team", ""))
    elif desk.action and not form.is_bound:
        with desk.telling():
            _act(desk)
        return desk.go()
    every, name = desk.competition.entries, one_line(desk.request.GET.get("name", ""))
    named = Q(player__spelling__contains=spelling(name)) | Q(entered_as__iregex=re.escape(name))
    listed = (every.filter(named) if name else every.all()).select_related("player")
    # The waiting list is a queue, and the rest are found by name.
    ordered = listed.order_by(
        Case(*(When(state=state, then=n) for n, state in enumerate(_ORDER))),
        Case(When(state=State.WAITING, then="joined_at")),
        Lower(Coalesce("player__username", "entered_as")),
    )
    return desk.page(
        "entrants",
        form=form,
        name=name,
        page=Paginator(ordered, SHOWN).get_page(desk.request.GET.get("page")),
        counts=dict(every.order_by().values_list("state").annotate(Count("id"))),
        present=every.filter(state=State.ENTERED, checked_in=True).count(),
    )


def invited(verdicts: list[vetting.Verdict]) -> str:
    count = sum(not verdict.entry for verdict in verdicts)
    if not count:
        return _("They are all entered or invited already.")
    return ngettext("%d player was invited.", "%d players were invited.", count) % count


def _invite(desk: Desk, names: str, team: str) -> HttpResponse:
    listed = roster.typed(one_line(names), one_line(team))
    verdicts = vetting.invite(desk.competition, listed, desk.organiser)
    if faults := [verdict.fault for verdict in verdicts if verdict.fault]:
        raise invalid(" ".join([_("Nobody was invited."), *faults]))
    return desk.go(said=invited(verdicts))


def _act(desk: Desk) -> None:
    competition, name = desk.competition, one_line(desk.request.POST.get("player", ""))
    match desk.action:
        case "check-in-all":
            people.mark_present(competition, desk.organiser, True)
        case "check-in" | "check-out":
            present = desk.action == "check-in"
            people.mark_present(competition, desk.organiser, present, Directory().find(name))
        case "withdraw":
            people.withdraw(competition, desk.organiser, Directory().find(name, closed=True))
        case "invite-back":
            _invite(desk, name, "")
