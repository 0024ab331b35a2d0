"""The forms with which a phone or the console speaks of a real table's result."""

import secrets
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.boards.registry import BOARDS
from leaderboards.in_person import reporting, scores
from leaderboards.in_person.reporting import Sender
from leaderboards.in_person.tables import RealTable


class ReplyForm(forms.Form):
    """Confirms or disputes. With `names`, it asks which of those seats is speaking."""

    request_id = forms.CharField(
        required=False, max_length=100, initial=secrets.token_hex, widget=forms.HiddenInput
    )
    report = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, table: RealTable, names: Mapping[int, str] | None = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s")
        self.table = table
        if names is not None:
            choices = [("", _("Choose your name")), *names.items()]
            self.fields["seat"] = forms.TypedChoiceField(
                label=_("Who are you?"), choices=choices, coerce=int
            )

    def send(self, sender: Sender, action: str) -> RealTable | None:
        """None if it is refused, and the form then says why."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        if "seat" in given:
            sender = Sender(given["seat"], browser=sender.browser)
        results, report = given.get("results", ()), given["report"]
        try:
            return reporting.send(self.table, sender, action, results, report, given["request_id"])
        except RequestError as error:
            self.add_error(None, error.detail)
            return None


class ScoreForm(ReplyForm):
    """A team has one row. `score-form.js` asks `clean`'s questions before anything is sent."""

    checked = forms.BooleanField(required=False)
    lineup = forms.CharField(required=False)

    def __init__(self, data: Any, table: RealTable, names: Mapping[int, str] | None = None) -> None:
        super().__init__(data, table, names)
        event, size = table.fixture.stage.competition, len(table.entries)
        self.in_teams, self.plausible = event.in_teams, scores.plausible(event.game, size)
        self.tiebreak = BOARDS[event.game].tiebreak_rule(size)
        self.names = [_("The team")] if self.in_teams else [entry.name for entry in table.entries]
        self.tied: set[int] = set()
        self.questioned = False
        keys = {"autocomplete": "off"} | (
            {"inputmode": "numeric"} if self.plausible[0] >= 0 else {}
        )
        places = [("", "?"), *((n, str(n)) for n in range(1, size + 1))]
        for seat, name in enumerate(self.names):
            self.fields[f"score{seat}"] = forms.IntegerField(
                label=name,
                required=False,
                min_value=-scores.LARGEST,
                max_value=scores.LARGEST,
                widget=forms.NumberInput(keys),
            )
            self.fields[f"place{seat}"] = forms.TypedChoiceField(
                label=name, required=False, choices=places, coerce=int
            )
            self.fields[f"absent{seat}"] = forms.BooleanField(label=name, required=False)

    def prefill(self) -> None:
        """With the table's result as it stands, for an organiser to accept or correct."""
        lines = self.table.lines
        for seat, line in enumerate(lines):
            tied = line.place and sum(other.score == line.score for other in lines) > 1
            self.initial[f"score{seat}"] = None if line.forfeit else line.score
            self.initial[f"place{seat}"] = line.place if tied else None
            self.initial[f"absent{seat}"] = line.forfeit

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {part: self[f"{part}{n}"] for part in ("score", "place", "absent")}
            | {"tied": n in self.tied}
            for n in range(len(self.names))
        ]

    @property
    def any_absent(self) -> bool:
        return any(row["absent"].value() for row in self.rows)

    def clean(self) -> dict[str, Any]:
        given, seats = self.cleaned_data, range(len(self.names))
        if given.get("lineup") not in ("", self.table.lineup):
            raise forms.ValidationError(reporting.reseated().detail)
        absent = [n for n in seats if given[f"absent{n}"]]
        played: dict[int, int] = {}
        for n in [n for n in seats if n not in absent]:
            if (score := given.get(f"score{n}")) is not None:
                played[n] = score
            elif not self.has_error(f"score{n}"):
                self.add_error(f"score{n}", _("Give a score for %s.") % self.names[n])
        self.tied = {n for n in played if [*played.values()].count(played[n]) > 1}
        if any(not given.get(f"place{n}") for n in self.tied):
            self.add_error(None, _("Scores are tied. Give those players their places, below."))
        if len(played) + len(absent) < len(seats):
            return given
        marks = [given.get(f"place{n}") or 0 for n in seats]
        places = None if self.in_teams else scores.placed(played, marks)
        typed = [played.get(n, 0) for n in seats]
        try:
            given["results"] = scores.read(self.table, typed, places, absent, given["checked"])
        except RequestError as error:
            self.questioned = True
            self.add_error(None, error.detail.partition(":")[2].strip())
        return given
