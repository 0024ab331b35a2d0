"""The entrants: inviting, checking in and withdrawing them, and announcements to them."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.lib.errors import invalid
from accounts.lib.parsing import one_line
from leaderboards.competitions import entries
from leaderboards.competitions.entries import LONGEST_TEAM_NAME, State
from leaderboards.competitions.models import Competition
from leaderboards.console import announcements, people
from leaderboards.files import roster, vetting
from leaderboards.in_person import claims, desk, guests, names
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


class GuestForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=names.LONGEST)
    team = forms.CharField(label=gettext_lazy("Team"), max_length=LONGEST_TEAM_NAME)
    here = forms.BooleanField(label=gettext_lazy("Check them in now"), required=False)


def page(console: Console) -> HttpResponse:
    competition, name = console.competition, one_line(console.request.GET.get("name", ""))
    form = InviteForm(console.data("invite"))
    guest = GuestForm(console.data("enter"), auto_id="guest-%s", initial={"here": True})
    if not competition.in_teams:
        del form.fields["team"], guest.fields["team"]
    if not competition.check_in or competition.stages.exists():
        del guest.fields["here"]
    if form.is_valid():
        with console.showing_errors(form):
            return _invite(console, form.cleaned_data["names"], form.cleaned_data.get("team", ""))
    elif guest.is_valid():
        with console.showing_errors(guest):
            entry = guests.enter(competition, console.organiser, **guest.cleaned_data)
            words = (
                _("%s is entered.")
                if entry.state == State.ENTERED
                else _("%s is on the waiting list.")
            )
            return console.redirect("console-entrants", words % entry)
    elif console.action and not (form.is_bound or guest.is_bound):
        with console.showing_errors():
            _act(console)
        return console.redirect()
    every = competition.entries
    page = Paginator(_in_order(competition, name), SHOWN).get_page(console.request.GET.get("page"))
    shown = every.select_related("player").in_bulk(page.object_list)
    page.object_list = [shown[pk] for pk in page.object_list if pk in shown]
    return console.page(
        "entrants",
        form=form,
        guest=guest,
        claims=claims.pending(competition)[:SHOWN] if competition.in_person else [],
        unseated=desk.to_seat(competition) if competition.in_person else [],
        name=name,
        page=page,
        counts=dict(every.order_by().values_list("state").annotate(Count("id"))),
        present=every.filter(state=State.ENTERED, checked_in=True).count(),
    )


def _in_order(competition: Competition, search: str) -> list[Any]:
    """The ids of those who fit. The waiting list is a queue, and the rest are found by name."""
    named = names.of(competition)
    states = dict(competition.entries.order_by("joined_at", "pk").values_list("pk", "state"))

    def place(pk: int) -> tuple[int, str]:
        state = State(states[pk])
        return _ORDER.index(state), "" if state == State.WAITING else names.plain(named[pk])

    fitting = (pk for pk in states if pk in named and (not search or names.fits(named[pk], search)))
    return sorted(fitting, key=place)


def invited(verdicts: list[vetting.Verdict]) -> str:
    count = sum(not verdict.entry for verdict in verdicts)
    if not count:
        return _("They are all entered or invited already.")
    if any(verdict.guest for verdict in verdicts):
        return ngettext("%d person was added.", "%d people were added.", count) % count
    return ngettext("%d player was invited.", "%d players were invited.", count) % count


def _invite(console: Console, typed: str, team: str) -> HttpResponse:
    listed = roster.typed(one_line(typed), one_line(team))
    verdicts = vetting.invite(console.competition, listed, console.organiser)
    if faults := [verdict.fault for verdict in verdicts if verdict.fault]:
        raise invalid(" ".join([_("Nobody was invited."), *faults]))
    return console.redirect(message=invited(verdicts))


def _act(console: Console) -> None:
    competition = console.competition
    if console.action == "check-in-all":
        people.mark_present(competition, console.organiser, True)
        return
    if console.action in ("agree", "refuse"):
        claims.answer(competition, console.number("claim"), console.action == "agree")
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
