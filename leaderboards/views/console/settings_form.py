from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.forms.utils import from_current_timezone
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from games.clocks import pace
from leaderboards.competitions.models import Competition, Format, Kind
from leaderboards.console import terms
from leaderboards.forms import EventTerms, TermsForm

_HOUR, _DAY = 60, 24 * 60
_LENGTHS = (15, 30, 45, _HOUR, 90, 2 * _HOUR, *(days * _DAY for days in (1, 3, 7, 14, 28, 56)))
_WALL_CLOCK = "%Y-%m-%dT%H:%M"


class SettingsForm(TermsForm, EventTerms):
    UNFOLDED = ("cap", "check_in")
    field_order = ["name", "cap", "check_in", "starts_at", "time_zone", "stage_minutes", "clock"]

    check_in = forms.BooleanField(
        label=_("Check-in"), required=False, help_text=_("Only those who check in are paired.")
    )
    starts_at = forms.CharField(
        label=_("Next start"),
        required=False,
        widget=forms.TextInput({"type": "datetime-local"}),
        help_text=_("Leave it empty to start by hand. A running deadline is put back with it."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones.choices)
    stage_minutes = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("At each deadline, bots finish what is left and the next one starts."),
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        help_text=_("For matches that have not begun. Entrants are asked to accept a shorter one."),
    )

    def __init__(self, competition: Competition, data: Any = None) -> None:
        clocks = {str(c): (pace.label(name, c), c) for name, c in pace.PRESETS.values()}
        clocks.setdefault(str(competition.clock), (str(competition.clock), competition.clock))
        start, zone = competition.starts_at, ZoneInfo(competition.time_zone)
        initial = {name: getattr(competition, name) for name in self.base_fields} | {
            "starts_at": start.astimezone(zone).strftime(_WALL_CLOCK) if start else "",
            "clock": str(competition.clock),
        }
        super().__init__(data, initial=initial)
        self.clocks = {key: clock for key, (_label, clock) in clocks.items()}
        fields: dict[str, Any] = self.fields
        fields["clock"].choices = [(key, label) for key, (label, _clock) in clocks.items()]
        lengths = sorted({*_LENGTHS, competition.stage_minutes or _HOUR})
        fields["stage_minutes"].choices = [
            ("", _("No deadline")),
            *((minutes, pace.in_words(60 * minutes)) for minutes in lengths),
        ]
        league = competition.kind == Kind.LEAGUE
        fields["stage_minutes"].label = _("A season lasts") if league else _("A round lasts")
        unused = terms.settled(competition) | set(EventTerms.base_fields if league else ())
        unused |= {"cut"} if competition.format != Format.SWISS else set()
        unused |= {"rated"} if competition.in_person or competition.in_teams else set()
        if competition.in_person:
            unused |= {"clock"}
            fields["starts_at"].help_text = _("It tells people when to come. You start each round.")
            fields["stage_minutes"].help_text = _("For the timer, from the next round on.")
        for name in unused:
            del fields[name]
        # Only what was edited is saved, since the schedule or a co-organiser may move the rest.
        for field in fields.values():
            field.show_hidden_initial = True

    def clean(self) -> None:
        typed, zone = self.cleaned_data.pop("starts_at", ""), self.cleaned_data.get("time_zone")
        if zone and {"starts_at", "time_zone"} & set(self.changed_data):
            try:
                self.cleaned_data["starts_at"] = _moment(typed, zone) if typed else None
            except forms.ValidationError as error:
                self.add_error("starts_at", error)

    def changes(self) -> dict[str, Any]:
        edited = {*self.changed_data, "starts_at"}
        changes = {name: value for name, value in self.cleaned_data.items() if name in edited}
        if clock := self.clocks.get(changes.pop("clock", "")):
            changes["clock"] = clock
        return changes


def _moment(typed: str, zone: str) -> datetime:
    """A time that the zone skips or repeats when its clocks change is refused."""
    try:
        wall = datetime.fromisoformat(typed).replace(tzinfo=None)
    except ValueError:
        raise forms.ValidationError(_("Give a date and a time, as in 2030-01-31 19:00.")) from None
    now = timezone.now()
    if now.year - 1 <= wall.year <= now.year + 5:
        with timezone.override(zone):
            if (moment := from_current_timezone(wall)) > now:
                return moment
    raise forms.ValidationError(_("Choose a time in the next five years."))
