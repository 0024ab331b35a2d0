"""A small form for each ruling. `rulings` decides whether it can be made."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.clocks.pace import DAY, HOUR, MINUTE, in_words
from leaderboards.console.table_status import TableStatus
from leaderboards.rulings.details import LONGEST_REASON
from leaderboards.rulings.models import Ruling
from leaderboards.rulings.wording import worded

_SPANS = (MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY)


class RulingForm(forms.Form):
    action: str
    title: StrOrPromise
    button: StrOrPromise

    def __init__(
        self, data: Any, table: TableStatus | None = None, made: Sequence[Ruling] = ()
    ) -> None:
        super().__init__(data, auto_id=f"{self.action}-%s")
        self.names = [(chair.number, chair.name) for chair in table.chairs] if table else []
        self.table, self.made = table, made
        reason = forms.CharField(
            label=_("Reason"), max_length=LONGEST_REASON, help_text=_("Everyone can read it.")
        )
        self.fields = {**self.questions(), "reason": reason}

    def questions(self) -> dict[str, forms.Field]:
        return {}

    def details(self) -> dict[str, Any]:
        return self.cleaned_data


class StageTimeForm(RulingForm):
    action, title, button = "extend", _("Extra time for everyone"), _("Add time to every clock")

    def questions(self) -> dict[str, forms.Field]:
        return {"seconds": _span()}


class TimerForm(StageTimeForm):
    """In a room it is no ruling, so it needs no reason."""

    title, button = _("Extra time"), _("Add time to the round")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        del self.fields["reason"]


class TimeForm(RulingForm):
    action, title, button = "add-time", _("Extra time"), _("Add time")

    def questions(self) -> dict[str, forms.Field]:
        chairs = (
            [c for c in self.table.chairs if c.number not in self.table.own] if self.table else []
        )
        awaited = next((chair.number for chair in chairs if chair.awaited), None)
        names = [(chair.number, chair.name) for chair in chairs]
        return {"seat": _one_of(_("For"), names, awaited), "seconds": _span()}


class SubstituteForm(RulingForm):
    action, title, button = "substitute", _("Substitute"), _("Seat the substitute")

    def questions(self) -> dict[str, forms.Field]:
        player = forms.CharField(
            label=_("Name of the substitute"),
            max_length=40,
            help_text=_("Someone entered or on the waiting list. The seat keeps its points."),
            widget=forms.TextInput({"autocapitalize": "off", "spellcheck": "false"}),
        )
        chairs = self.table.chairs if self.table else []
        free = [(chair.number, chair.name) for chair in chairs if chair.may_be_handed_on]
        return {"seat": _one_of(_("In place of"), free), "player": player}


class PlacesForm(RulingForm):
    action, title, button = "set-places", _("Places"), _("Set the places")

    def questions(self) -> dict[str, forms.Field]:
        places = [(place, str(place)) for place in range(1, len(self.names) + 1)]
        return {
            f"place{chair.number}": _one_of(chair.name, places, chair.place, forms.RadioSelect)
            for chair in (self.table.chairs if self.table else [])
        }

    def details(self) -> dict[str, Any]:
        """However a tie was marked, it skips the next place."""
        marks = [self.cleaned_data[f"place{number}"] for number, _name in self.names]
        places = [1 + sum(other < mark for other in marks) for mark in marks]
        return {"places": places, "reason": self.cleaned_data["reason"]}


class VoidForm(RulingForm):
    action, title, button = "void", _("Void"), _("Void the match")


class UndoForm(RulingForm):
    action, title, button = "undo", _("Undo a ruling"), pgettext_lazy("a ruling", "Undo")

    def questions(self) -> dict[str, forms.Field]:
        standing = [(r.pk, f"{r}: {words}") for r, words in worded(self.made) if r.may_be_undone]
        return {"ruling": _one_of(_("Ruling"), standing)}


def offered(table: TableStatus, made: Sequence[Ruling], in_teams: bool) -> list[type[RulingForm]]:
    if table.own:
        return [TimeForm] if table.playing else []
    possible = {
        TimeForm: table.playing,
        SubstituteForm: table.playing and any(chair.may_be_handed_on for chair in table.chairs),
        PlacesForm: table.finished and not in_teams,
        VoidForm: not table.voided,
        UndoForm: any(ruling.may_be_undone for ruling in made),
    }
    return [form for form in possible if possible[form]]


def _span() -> forms.Field:
    return _one_of(_("How much"), [(span, in_words(span)) for span in _SPANS], 5 * MINUTE)


def _one_of(
    label: StrOrPromise,
    choices: list[tuple[int, str]],
    initial: int | None = None,
    widget: type[forms.Widget] = forms.Select,
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=widget
    )
