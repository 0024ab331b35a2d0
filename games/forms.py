import copy
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.boards.board import Board
from games.boards.registry import BOARDS
from games.bots.registry import bots_of
from games.clocks import holidays, pace
from games.models.webhooks import LONGEST_URL, Format, Topic
from games.play.match_spec import Table

LEVEL_NAMES = {"easy": _("Easy"), "normal": _("Normal"), "strong": _("Strong")}


def level_choices(game: str) -> list[tuple[str, Any]]:
    return [(level, LEVEL_NAMES[level]) for level in bots_of(game)]


class TableForm(forms.Form):
    def __init__(self, board: Board, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files)
        self.board = board
        self.fields = {
            "seats": _numbers(_("Seats"), board.game.seats, board.usual_seats),
            "bots": _numbers(_("Bots among them"), range(board.max_seats), 0),
            "level": forms.ChoiceField(
                label=_("Bot level"),
                choices=level_choices(board.slug),
                initial="normal",
                widget=forms.RadioSelect,
            ),
            "clock": forms.ChoiceField(
                label=_("Clock"),
                choices=[("", _("No clock, or a week a turn if rated")), *pace.choices()],
                initial="relaxed",
                required=False,
                help_text=_("Each turn adds time, up to the bank. Run out, and a bot takes over."),
            ),
            "rated": forms.BooleanField(label=_("Rated"), required=False, initial=True),
            "daily": forms.BooleanField(
                label=_("Today’s deal"),
                required=False,
                help_text=_("Ranked against other teams, one try each. Friends join by your link."),
            ),
            "private": forms.BooleanField(
                label=_("Private"),
                required=False,
                help_text=_("Only people with the link can join or watch. Never rated."),
            ),
            "hints": forms.BooleanField(
                label=_("Practice, with hints"),
                required=False,
                help_text=_("Every player may ask what the strongest bot would do. Never rated."),
            ),
            **copy.deepcopy(dict(board.option_fields)),
        }
        del self.fields["rated" if board.game.cooperative else "daily"]

    def table(self) -> Table:
        chosen = self.cleaned_data
        return Table(
            game=self.board.slug,
            seats=chosen["seats"],
            bots=(chosen["level"],) * chosen["bots"],
            rated=chosen.get("rated", False),
            clock=pace.PRESETS[chosen["clock"]][1] if chosen["clock"] else None,
            daily=chosen.get("daily", False),
            private=chosen["private"],
            hints=chosen["hints"],
            options={name: chosen[name] for name in self.board.option_fields if chosen[name]},
        )


def _numbers(label: Any, numbers: range, initial: int) -> forms.Field:
    choices = [(number, str(number)) for number in numbers]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect
    )


def _paces() -> list[tuple[Any, list[tuple[str, str]]]]:
    def group(turn_based: bool) -> list[tuple[str, str]]:
        return [c for c in pace.choices() if pace.PRESETS[c[0]][1].turn_based == turn_based]

    return [(_("Live"), group(False)), (_("Turn-based"), group(True))]


class QuickPlayForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"), choices=[(slug, board.title) for slug, board in BOARDS.items()]
    )
    pace = forms.ChoiceField(label=_("Pace"), choices=_paces, initial="steady")


class SeekForm(forms.Form):
    game = forms.SlugField()
    seats = forms.IntegerField()
    bank = forms.FloatField()
    increment = forms.FloatField()


class AnalysisForm(forms.Form):
    seat = forms.IntegerField(required=False)


class BranchForm(forms.Form):
    move = forms.IntegerField()
    seat = forms.IntegerField()


class HolidayForm(forms.Form):
    days = forms.IntegerField(
        label=_("Days, from now"), min_value=1, max_value=holidays.DAYS_A_YEAR
    )


class BotAccountForm(forms.Form):
    for_good = forms.BooleanField(label=_("I understand that this cannot be undone"))


class HookForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_URL,
        widget=forms.URLInput,
        help_text=_("A public one, beginning with https://."),
    )
    format = forms.TypedChoiceField(
        label=_("Format"),
        choices=Format.choices,
        initial=Format.STANDARD,
        required=False,
        empty_value=Format.STANDARD,
        widget=forms.RadioSelect,
    )
    topics = forms.MultipleChoiceField(
        label=_("Call it when"),
        choices=Topic.choices,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one topic.")},
    )
    league = forms.SlugField(label=_("Follow a league"), max_length=50, required=False)
    event = forms.SlugField(
        label=_("Or an event"),
        max_length=50,
        required=False,
        help_text=_("By the last part of its address. With neither, it follows you."),
    )
