"""The entrants: inviting, checking in and withdrawing them, and announcements to them."""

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
from leaderboards.competitions import entries
from leaderboards.competitions.entries import LONGEST_TEAM_NAME, State
from leaderboards.console import announcements, people
from leaderboards.files import roster, vetting
from leaderboards.views.console.base import Console

SHOWN = 100

_ORDER = (State.REQUESTED, State.ENTERED, State.WAITING, State.INVITED, State.WITHDRAWN)


class InviteForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("Names"),
        max_length=2000,
        help_text=gettext_lazy("With spaces or commas between them."),
        widget=forms.TextInput({"autocapitalize": "off", "spellcheck": "false"}),
    )
    team = forms.CharField(label=gettext_lazy("Team"), max_length=LONGEST_TEAM_NAME, required=False)


def page(console: Console) -> HttpResponse:
    form = InviteForm(console.data("invite"))
    if not console.competition.in_teams:
        del form.fields["team"]
    if form.is_valid():
        with console.showing_errors(form):
            return _invite(console, form.cleaned_data["names"], form.cleaned_data.get("team", ""))
    elif console.action and not form.is_bound:
        with console.showing_errors():
            _act(console)
        return console.redirect()
    every, name = console.competition.entries, one_line(console.request.GET.get("name", ""))
    named = Q(player__spelling__contains=spelling(name)) | Q(entered_as__iregex=re.escape(name))
    listed = (every.filter(named) if name else every.all()).select_related("player")
    # The waiting list is a queue, and the rest are found by name.
    ordered = listed.order_by(
        Case(*(When(state=state, then=n) for n, state in enumerate(_ORDER))),
        Case(When(state=State.WAITING, then="joined_at")),
        Lower(Coalesce("player__username", "entered_as")),
    )
    return console.page(
        "entrants",
        form=form,
        name=name,
        page=Paginator(ordered, SHOWN).get_page(console.request.GET.get("page")),
        counts=dict(every.order_by().values_list("state").annotate(Count("id"))),
        present=every.filter(state=State.ENTERED, checked_in=True).count(),
    )


def invited(verdicts: list[vetting.Verdict]) -> str:
    count = sum(not verdict.entry for verdict in verdicts)
    if not count:
        return _("They are all entered or invited already.")
    return ngettext("%d player was invited.", "%d players were invited.", count) % count


def _invite(console: Console, names: str, team: str) -> HttpResponse:
    listed = roster.typed(one_line(names), one_line(team))
    verdicts = vetting.invite(console.competition, listed, console.organiser)
    if faults := [verdict.fault for verdict in verdicts if verdict.fault]:
        raise invalid(" ".join([_("Nobody was invited."), *faults]))
    return console.redirect(message=invited(verdicts))


def _act(console: Console) -> None:
    competition = console.competition
    if console.action == "check-in-all":
        people.mark_present(competition, console.organiser, True)
        return
    entry = console.entry()
    match console.action:
        case "check-in" | "check-out":
            people.mark_present(competition, console.organiser, console.action == "check-in", entry)
        case "approve":
            entries.approve(competition, entry)
        case "withdraw":
            people.withdraw(competition, console.organiser, entry)
        case "invite-back":
            _invite(console, entry.name, "")


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Announcement"),
        help_text=gettext_lazy("It goes to every entrant’s inbox, and onto the public page."),
        widget=forms.Textarea({"rows": 4, "maxlength": announcements.LONGEST}),
    )


def announcements_page(console: Console) -> HttpResponse:
    form = AnnouncementForm(console.data("announce"))
    if form.is_valid():
        with console.showing_errors(form):
            announcements.announce(
                console.competition, console.organiser, form.cleaned_data["text"]
            )
            return console.redirect(message=_("The announcement has gone out."))
    made = console.competition.announcements.select_related("by")[:50]
    return console.page("announcements", form=form, announcements=made)
