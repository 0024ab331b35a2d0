"""The forms that found a league or an event, and the terms that its settings share with them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from accounts.lib.errors import RequestError
from games.boards.registry import BOARDS
from games.clocks import pace
from leaderboards.competitions import founding
from leaderboards.competitions.entries import MOST_ENTRANTS
from leaderboards.competitions.models import GROUP_SIZE, Admission, Format, Repeat, Venue

_SEATS = sorted({seats for board in BOARDS.values() for seats in board.game.seats})


def _is_true(sent: object) -> bool:
    return str(sent) == "True"


class WallClockField(forms.DateTimeField):
    """A time with no zone yet: the form has a field for that."""

    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override("UTC"):
            return super().to_python(value)


class PointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (self.prepare_value(initial) or "") != (self.prepare_value(data) or "")

    def to_python(self, value: Any) -> Any:
        typed = re.findall(r"[^\s,;/]+", super().to_python(value) or "")
        try:
            return [float(number) for number in typed] or None
        except ValueError:
            words = _("Give numbers with commas between them, such as 5, 3, 1.5, 0.")
            raise forms.ValidationError(words) from None


def show_error(form: forms.BaseForm, error: RequestError) -> None:
    """Puts an error such as `cut: …` under that field, and any other above them all."""
    name, _colon, words = error.detail.partition(": ")
    if error.code == "slug_taken":
        name, words = "slug", error.detail
    if name in form.fields:
        form.add_error(name, words)
    else:
        form.add_error(None, error.detail)


@dataclass(frozen=True)
class Fold:
    """Fields that a page folds away. `_fields.html` takes one in place of a form."""

    title: object
    visible_fields: list[forms.BoundField]

    @property
    def open(self) -> bool:
        return any(field.errors for field in self.visible_fields)


class TermsForm(forms.Form):
    """The terms that are asked both at the founding and under Settings."""

    FOLDS = [
        (_("Description, rules and prizes"), ["description", "rules", "slug"]),
        (_("Who may enter"), ["entry", "bot_accounts", "cap", "check_in"]),
        (_("Points and ratings"), ["points", "rated"]),
        (_("A final, or repeating"), ["cut", "repeat"]),
    ]
    UNFOLDED: Collection[str] = ()

    name = forms.CharField(label=_("Name"), max_length=founding.LONGEST_NAME)
    description = forms.CharField(
        label=_("Description"),
        max_length=founding.LONGEST_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("A few lines for the top of its page."),
    )
    rules = forms.CharField(
        label=_("Rules and prizes"),
        max_length=founding.LONGEST_RULES,
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("Both take Markdown: # a heading, - a list, **bold** and [a link](address)."),
    )
    entry = forms.TypedChoiceField(
        label=_("Open to"),
        choices=Admission.choices,
        empty_value=Admission.OPEN,
        required=False,
        help_text=_("Whoever you invite can always join."),
    )
    bot_accounts = forms.TypedChoiceField(
        label=_("Bot accounts"),
        choices=[(True, _("May enter")), (False, _("May not enter"))],
        coerce=_is_true,
        empty_value=True,  # type: ignore[arg-type]  # Django takes any value.
        required=False,
    )
    cap = forms.IntegerField(
        label=_("Most entrants"),
        min_value=2,
        max_value=MOST_ENTRANTS,
        required=False,
        help_text=_("Anyone further joins a waiting list, and moves up when a place comes free."),
    )
    points = PointsField(
        label=_("Points, from first place to last"),
        required=False,
        help_text=_(
            "One number for each seat, or in a league of teams for each team of a division. If"
            " empty, four places earn 10, 6, 3, 1. A smaller table is scaled to the same mean."
        ),
    )
    rated = forms.TypedChoiceField(
        label=_("Ratings"),
        choices=[(True, _("Matches are rated")), (False, _("Matches are not rated"))],
        coerce=_is_true,
        empty_value=True,  # type: ignore[arg-type]  # Django takes any value.
        required=False,
        help_text=_("Real tables and co-operative games never are."),
    )

    def add_error(self, field: str | None, error: Any) -> None:
        """The page opens at the first field in error, which may be far down."""
        if field and not self.errors:
            self.fields[field].widget.attrs["autofocus"] = True
        super().add_error(field, error)

    def visible_fields(self) -> list[forms.BoundField]:
        folded = [field for fold in self.folds() for field in fold.visible_fields]
        return [field for field in super().visible_fields() if field not in folded]

    def folds(self) -> list[Fold]:
        own = self.fields.keys() - self.UNFOLDED
        return [Fold(title, [self[n] for n in names if n in own]) for title, names in self.FOLDS]


class EventTerms(forms.Form):
    """Those that only an event has."""

    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=founding.MOST_ROUNDS,
        required=False,
        help_text=_(
            "If empty: three, or for a knockout or a round robin as many as it takes. A round"
            " robin with fewer gives players several matches at once."
        ),
    )
    cut = forms.IntegerField(
        label=_("Cut to the top"),
        min_value=2,
        max_value=founding.LARGEST_CUT,
        required=False,
        help_text=_(
            "After a Swiss event’s rounds, so many play on: at a final table if they fit at one,"
            " and otherwise in a knockout."
        ),
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"),
        choices=[("", _("Never")), *Repeat.choices],
        required=False,
        help_text=_(
            "As each starts, the next opens with its terms. Moving a start moves the rest."
        ),
    )


class CompetitionForm(TermsForm):
    """What it takes to found a league or an event. Each adds its own fields."""

    game = forms.ChoiceField(
        label=_("Game"),
        choices=[(slug, board.title) for slug, board in BOARDS.items()],
        initial=next(iter(BOARDS)),
        widget=forms.RadioSelect,
    )
    seats = forms.TypedChoiceField(
        label=_("Seats at a table"),
        choices=[(seats, seats) for seats in _SEATS],
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
        help_text=_("In a co-operative game, this is the size of a team."),
    )
    starts_at = WallClockField(
        label=_("Start"), required=False, help_text=_("Leave it empty to start when you choose.")
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones.choices,
        initial=timezone.get_current_timezone_name,
        help_text=_("That of the schedule. Everyone sees the times in their own."),
    )
    slug = forms.SlugField(
        label=_("Address"),
        max_length=50,
        required=False,
        help_text=_("Optional. It ends the page’s address, and is otherwise made from the name."),
    )

    def __init__(self, data: Any = None, copied: dict[str, Any] | None = None) -> None:
        """The terms that are `copied` may have a clock or a round's length that no menu offers."""
        super().__init__(data, initial=dict(copied or {}))
        self.clocks = {key: clock for key, (_name, clock) in pace.PRESETS.items()}
        fields: dict[str, Any] = self.fields
        if clock := self.initial.get("clock"):
            key = next((key for key, preset in self.clocks.items() if preset == clock), "copied")
            if key not in self.clocks:
                fields["clock"].choices = [*pace.choices(), (key, str(clock))]
            self.clocks[key], self.initial["clock"] = clock, key
        if minutes := self.initial.get("stage_minutes"):
            fields["stage_minutes"].choices = _schedules(minutes)

    def seats_by_game(self) -> dict[str, list[int]]:
        return {slug: list(board.game.seats) for slug, board in BOARDS.items()}

    def clean(self) -> None:
        chosen = self.cleaned_data
        if "name" in chosen and "slug" in chosen:
            chosen["slug"] = chosen["slug"].lower() or slugify(chosen["name"])[:50]
            if not chosen["slug"]:
                self.add_error("slug", _("Give an address in Latin letters or digits."))
        if chosen.get("starts_at") and "time_zone" in chosen:
            start: datetime = chosen["starts_at"].replace(tzinfo=ZoneInfo(chosen["time_zone"]))
            chosen["starts_at"] = start
            if not timedelta() < start - timezone.now() < founding.FURTHEST_START:
                self.add_error("starts_at", _("Choose a time in the coming year."))

    def terms(self) -> dict[str, Any]:
        """The arguments of `found_league` or `found_event`."""
        terms = {name: value for name, value in self.cleaned_data.items() if value is not None}
        terms["clock"] = self.clocks[terms["clock"]]
        return terms


_ROUND_MINUTES = (30, 45, 60, 90, 120, 24 * 60, 7 * 24 * 60, 14 * 24 * 60)


def _schedules(*more: int) -> list[tuple[int | str, str]]:
    lengths = sorted({*_ROUND_MINUTES, *more})
    return [("", str(_("No deadline"))), *((m, pace.in_words(m * pace.MINUTE)) for m in lengths)]


class EventForm(CompetitionForm, EventTerms):
    FOLDS = [
        (
            _("Rounds, clock and start"),
            ["rounds", "clock", "starts_at", "time_zone", "stage_minutes"],
        ),
        *TermsForm.FOLDS,
    ]
    field_order = ["name", "game", "venue", "format", "seats"]

    venue = forms.TypedChoiceField(
        label=_("Where"),
        choices=Venue.choices,
        initial=Venue.ONLINE,
        empty_value=Venue.ONLINE,
        required=False,
        widget=forms.RadioSelect,
        help_text=_("In person, the site pairs real tables and takes their scores."),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=Format.choices,
        initial=Format.SWISS,
        widget=forms.RadioSelect,
        help_text=_(
            "Swiss seats like scores together. In a round robin everyone meets. In a knockout the"
            " top half of each table goes on. On the same deal every table gets the same cards."
        ),
    )
    clock = forms.ChoiceField(label=_("Clock"), choices=pace.choices, initial=founding.EVENT_CLOCK)
    stage_minutes = forms.TypedChoiceField(
        label=_("A round lasts"),
        choices=_schedules,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_(
            "Online, bots then finish what is left and the next round starts. In person this only"
            " sets the round’s timer, and you start every round."
        ),
    )
    check_in = forms.BooleanField(
        label=_("Check-in"), required=False, help_text=_("Only those who check in are paired.")
    )

    def clean(self) -> None:
        super().clean()
        board = BOARDS.get(self.cleaned_data.get("game", ""))
        chosen = self.cleaned_data.get("format")
        if board and board.game.cooperative and chosen not in (None, Format.SAME_DEAL):
            self.add_error("format", _("This game is co-operative: choose Same deal."))


class LeagueForm(CompetitionForm):
    FOLDS = [
        (_("Divisions, seasons and start"), ["group_size", "weeks", "starts_at", "time_zone"]),
        *TermsForm.FOLDS,
    ]
    field_order = ["name", "game", "seats", "clock"]

    group_size = forms.IntegerField(
        label=_("Players or teams in a division"),
        min_value=2,
        max_value=founding.LARGEST_GROUP,
        initial=GROUP_SIZE,
        help_text=_("Seven at tables of four meet each rival twice, and sit in each seat once."),
    )
    clock = forms.ChoiceField(
        label=_("Clock"),
        choices=pace.choices,
        initial=founding.LEAGUE_CLOCK,
        help_text=_("A season’s matches all begin at once, so a clock of days suits most leagues."),
    )
    weeks = forms.IntegerField(
        label=_("Weeks in a season"),
        min_value=1,
        max_value=52,
        initial=founding.SEASON // founding.WEEK,
        help_text=_("Then bots finish what is left, and the next season starts by itself."),
    )

    def terms(self) -> dict[str, Any]:
        terms = super().terms()
        terms["stage_minutes"] = terms.pop("weeks") * founding.WEEK
        return terms
