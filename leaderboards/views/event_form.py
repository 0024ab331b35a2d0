from django import forms
from django.utils.translation import gettext_lazy as _

from games.boards.registry import BOARDS
from games.clocks import pace
from leaderboards.competitions.models import Format
from leaderboards.events import founding
from leaderboards.views.competition_form import CompetitionForm

_ROUND_MINUTES = (30, 45, 60, 90, 120, 24 * 60, 7 * 24 * 60, 14 * 24 * 60)


def _schedules() -> list[tuple[int | str, str]]:
    every = [(m, _("Every %s") % pace.in_words(m * pace.MINUTE)) for m in _ROUND_MINUTES]
    return [("", str(_("When I start them"))), *every]


class EventForm(CompetitionForm):
    field_order = ["name", "game", "format", "seats", "rounds", "clock", "starts_at", "time_zone"]
    field_order += ["stage_minutes", "cap", "check_in"]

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
    clock = forms.ChoiceField(label=_("Clock"), choices=pace.choices, initial=founding.EVENT_CLOCK)
    stage_minutes = forms.TypedChoiceField(
        label=_("Later rounds"),
        choices=_schedules,
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("On a schedule, bots finish any match that outlasts its round."),
    )
    check_in = forms.BooleanField(
        label=_("Check-in"), required=False, help_text=_("Only those who check in are paired.")
    )

    def clean(self) -> None:
        super().clean()
        board, chosen = (
            BOARDS.get(self.cleaned_data.get("game", "")),
            self.cleaned_data.get("format"),
        )
        if board and board.game.cooperative and chosen not in (None, Format.SAME_DEAL):
            self.add_error("format", _("This game is co-operative: choose Same deal."))
