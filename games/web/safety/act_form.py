from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import sanctions
from accounts.models import Player, StaffAct

Action = StaffAct.Action

_VERBS = {
    Action.DISMISS: _("Dismiss the report"),
    Action.MUTE: _("Mute"),
    Action.SUSPEND: _("Suspend"),
    Action.UNMUTE: _("Lift the mute"),
    Action.REINSTATE: _("Lift the suspension"),
}
_HOURS = [(1, _("An hour")), (24, _("A day")), (168, _("A week")), (720, _("30 days"))]


class ActForm(forms.Form):
    action = forms.ChoiceField(label=_("Decision"), widget=forms.RadioSelect)
    length = forms.TypedChoiceField(
        label=_("A mute or suspension lasts"),
        choices=[*_HOURS, (0, _("For good"))],
        coerce=lambda hours: timedelta(hours=int(hours)) or None,
        initial=24,
    )
    reason = forms.CharField(
        label=_("Why"),
        max_length=sanctions.LONGEST_REASON,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("The player reads this, unless you dismiss. Do not name who reported them."),
    )

    def __init__(self, data: Any, staff: Player, player: Player, on_report: bool) -> None:
        super().__init__(data)
        in_force = set(player.record.filter(in_force=True).values_list("action", flat=True))
        lifts = [lift for lift, sanction in sanctions.LIFTS.items() if sanction in in_force]
        actions = [Action.MUTE, Action.SUSPEND]
        actions = [Action.DISMISS, *actions] if on_report else [*actions, *map(Action, lifts)]
        self.bar = sanctions.why_not(staff, player, Action.SUSPEND)
        self.offered = [each for each in actions if not sanctions.why_not(staff, player, each)]
        field: Any = self.fields["action"]
        field.choices = [(action, _VERBS[action]) for action in self.offered]
