from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, StaffAct
from accounts.moderation import bans, restrictions
from games.models import Report
from games.moderation import reports

Action = StaffAct.Action

_VERBS = {
    Action.DISMISS: _("Dismiss the report"),
    Action.HANDLED: _("Close it as already handled"),
    Action.MUTE: _("Mute"),
    Action.SUSPEND: _("Suspend"),
    Action.UNMUTE: _("Lift the mute"),
    Action.REINSTATE: _("Lift the suspension"),
}
_HOURS = [(1, _("An hour")), (24, _("A day")), (168, _("A week")), (720, _("30 days"))]


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    note = forms.CharField(
        label=_("What happened?"),
        required=False,
        max_length=reports.LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Only staff read this. A link to the match helps."),
    )


class DecisionForm(forms.Form):
    action = forms.ChoiceField(label=_("Decision"), widget=forms.RadioSelect)
    length = forms.TypedChoiceField(
        label=_("A mute or suspension lasts"),
        choices=[*_HOURS, (0, _("For good"))],
        coerce=lambda hours: timedelta(hours=int(hours)) or None,
        initial=24,
        help_text=_("A longer one that is in force stands. To shorten it, lift it first."),
    )
    reason = forms.CharField(
        label=_("Why"),
        max_length=bans.LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("A sanctioned player reads this. Do not name who reported them."),
    )

    def __init__(self, data: Any, staff: Player, player: Player, on_report: bool) -> None:
        super().__init__(data)
        in_force = set(player.record.filter(in_force=True).values_list("action", flat=True))
        lifts = [lift for lift, sanction in bans.LIFTS.items() if sanction in in_force]
        actions = [Action.MUTE, Action.SUSPEND]
        actions = (
            [*StaffAct.REPORT_ONLY, *actions] if on_report else [*actions, *map(Action, lifts)]
        )
        self.bar = bans.why_not(staff, player, Action.SUSPEND)
        if staff == player and restrictions.is_only_staff(staff):
            self.bar = str(_("There is no other staff, so you handle reports about yourself."))
        self.offered = [each for each in actions if not bans.why_not(staff, player, each)]
        field: Any = self.fields["action"]
        field.choices = [(action, _VERBS[action]) for action in self.offered]
        if not (player.is_active or Action.SUSPEND in in_force):
            # Hidden but still valid, so that a form that was opened earlier is told the cause.
            self.bar = str(_("This account is closed already."))
            self.offered = [each for each in self.offered if each in StaffAct.REPORT_ONLY]
            field.widget.choices = [(action, _VERBS[action]) for action in self.offered]
