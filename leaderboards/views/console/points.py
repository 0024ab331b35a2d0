"""Adding points to an entrant's or taking them away, and undoing that."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from leaderboards.rulings import adjustments
from leaderboards.rulings.details import LONGEST_REASON
from leaderboards.rulings.wording import sentence, worded
from leaderboards.views.console.base import Console


class PointsForm(forms.Form):
    entrant = forms.TypedChoiceField(label=_("Entrant"), coerce=int)
    sign = forms.TypedChoiceField(
        label=_("Ruling"),
        choices=[(-1, _("Take away")), (1, pgettext_lazy("points", "Add"))],
        coerce=int,
        widget=forms.RadioSelect,
    )
    points = forms.FloatField(label=_("Points"), min_value=0.01, step_size=0.01)
    reason = forms.CharField(
        label=_("Reason"), max_length=LONGEST_REASON, help_text=_("It goes on the public record.")
    )


class UndoForm(forms.Form):
    ruling = forms.TypedChoiceField(label=_("Ruling"), coerce=int)
    reason = forms.CharField(label=_("Reason"), max_length=LONGEST_REASON)


def page(console: Console) -> HttpResponse:
    competition, by = console.competition, console.organiser
    entries = {entry.pk: entry for entry in adjustments.eligible(competition)}
    made = worded(list(adjustments.in_force(competition).order_by("-id")))
    form, undo = PointsForm(console.data("add")), UndoForm(console.data("undo"), auto_id="undo_%s")
    fields: dict[str, Any] = {"entrant": form.fields["entrant"], "ruling": undo.fields["ruling"]}
    by_name = sorted(entries.items(), key=lambda each: each[1].name.casefold())
    fields["entrant"].choices = [("", ""), *by_name]
    fields["ruling"].choices = [(ruling.pk, f"{ruling}: {words}") for ruling, words in made]
    if form.is_valid():
        with console.showing_errors(form):
            sent = form.cleaned_data
            entry, points = entries[sent["entrant"]], sent["sign"] * sent["points"]
            ruling = adjustments.add(competition, by, entry, points, sent["reason"])
            return console.redirect(message=sentence(ruling))
    if undo.is_valid():
        with console.showing_errors(undo):
            sent = undo.cleaned_data
            ruling = adjustments.undo(competition, by, sent["ruling"], sent["reason"])
            return console.redirect(message=sentence(ruling))
    return console.page("points", form=form, undo=undo, rulings=made, anyone=bool(entries))
