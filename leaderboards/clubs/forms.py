"""The choice of a club, on the forms of a league or an event."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from leaderboards.clubs import access


def offer_clubs(form: forms.BaseForm, player: Player, initial: str | None) -> None:
    """Adds `club` after `name`, for a player who leads any."""
    if clubs := list(access.led_by(player).order_by("name").values_list("slug", "name")):
        form.fields["club"] = forms.ChoiceField(
            label=_("Club"),
            choices=[("", _("No club")), *clubs],
            initial=initial,
            required=False,
            show_hidden_initial=True,
            help_text=_("All of its leaders organise this."),
        )
        form.order_fields(["name", "club"])
