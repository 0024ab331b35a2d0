from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.clocks import pace
from leaderboards.competitions.models import GROUP_SIZE
from leaderboards.leagues import founding
from leaderboards.views.competition_form import CompetitionForm


class LeagueForm(CompetitionForm):
    field_order = ["name", "game", "seats", "group_size", "clock", "weeks"]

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
