from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.lib.parsing import one_line
from accounts.models import Player


class NameForm(forms.Form):
    """Finds the `player` whose name was typed, in any letter case."""

    player: Player

    name = forms.CharField(
        label=_("Player’s name"),
        max_length=names.MAX_LENGTH + 1,
        widget=forms.TextInput(
            {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_name(self) -> str:
        name = one_line(self.cleaned_data["name"]).removeprefix("@")
        if not (found := Player.named(name).first()):
            raise forms.ValidationError(_("Nobody is called “%s”.") % name)
        self.player = found
        return name
