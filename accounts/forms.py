from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from allauth.mfa.webauthn.forms import AddWebAuthnForm, EditWebAuthnForm
from allauth.socialaccount.forms import SignupForm as SocialSignupForm
from django import forms
from django.db import transaction
from django.forms.boundfield import BoundWidget
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import languages, names, time_zones
from accounts.authentication import tokens
from accounts.authentication.scopes import Scope
from accounts.lib import name_keys
from accounts.lib.parsing import one_line
from accounts.models import NoticeTopic, Player
from accounts.moderation import restrictions


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = _(
            "Once confirmed, it lets you reset your password. No player sees it."
        )


class ProviderSignUpForm(SocialSignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _(
            "Once confirmed, it is a way back in if you lose this one. No player sees it."
        )


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        connected = self.user.socialaccount_set.exists()
        if connected or self.user.tokens.exists() or self.user.hooks.exists():
            self.fields["keep_programs"] = forms.BooleanField(
                label=_("Keep my connections, API tokens and webhooks")
                if connected
                else _("Keep my API tokens and webhooks"),
                required=False,
                help_text=_("Only if nobody else has been in your account."),
            )

    def save(self) -> None:
        super().save()
        if not self.cleaned_data.get("keep_programs"):
            tokens.revoke_all(self.user)


class PasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        alone = self.fields["passwordless"]
        alone.initial, alone.label = True, _("Sign in with it alone")
        alone.help_text = _("Your device asks for a fingerprint, face or PIN. No password needed.")


class RenamePasskeyForm(EditWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(label=_("Name"))  # allauth's has no label to translate.


class PasswordResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth finds only active players, but a suspended one must reach their data too."""
        email: str = super().clean_email()
        inactive = filter_users_by_email(email, is_active=False, prefer_verified=True)
        self.users += [player for player in inactive if restrictions.suspension_of(player.pk)]
        return email


def _language_choices() -> list[tuple[str, StrOrPromise]]:
    return [("", _("As my browser asks")), *languages.choices()]


class SettingsForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=_language_choices,
        required=False,
        help_text=_("For pages, mail and notifications, on every device."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones.choices,
        initial=timezone.get_current_timezone_name,
        help_text=_("Starts and deadlines are shown in it."),
    )


def _topics_field(label: StrOrPromise) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=NoticeTopic.choices, required=False, widget=widget
    )


def _time_field(label: StrOrPromise) -> forms.Field:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget)


class NotificationsForm(forms.Form):
    sound = forms.BooleanField(
        label=_("Play a sound"),
        required=False,
        help_text=_("A soft chime for your turn, an invitation or a low clock."),
    )
    push = _topics_field(_("Push"))
    mail = _topics_field(_("Mail"))
    quiet_from = _time_field(_("From"))
    quiet_until = _time_field(_("Until"))

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = NoticeTopic.offered_to(player)

    def topics(self) -> list[tuple[BoundWidget, BoundWidget]]:
        rows = zip(self["push"], self["mail"], strict=True)
        return [(push, mail) for push, mail in rows if push.data["value"] in self.offered]

    def quiet_hours(self) -> list[forms.BoundField]:
        return [self["quiet_from"], self["quiet_until"]]

    def clean(self) -> None:
        if self.errors:
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, _("Give both From and Until, or leave both empty."))
        elif start is not None and start == end:
            self.add_error("quiet_until", _("Until must be another time than From."))


class TokenForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=40, help_text=_("What will use it?"))
    play = forms.BooleanField(
        label=Scope.PLAY.label,
        required=False,
        help_text=_("Join tables and competitions, move, chat and resign as you."),
    )
    organise = forms.BooleanField(
        label=Scope.ORGANISE.label,
        required=False,
        help_text=_("Found and run leagues and events, and make rulings."),
    )
    webhooks = forms.BooleanField(
        label=Scope.WEBHOOKS.label,
        required=False,
        help_text=_("Add and remove your webhooks, and read their logs."),
    )

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"])[:40]:
            return name
        raise forms.ValidationError(_("Give it a name that can be seen."))


class InvitationForm(forms.Form):
    note = forms.CharField(
        label=_("Whom it is for"), max_length=60, help_text=_("Only staff see this.")
    )
    places = forms.IntegerField(
        label=_("How many people may sign up with it"), initial=1, min_value=1, max_value=10_000
    )
    days = forms.IntegerField(
        label=_("How many days it lasts"), initial=14, min_value=1, max_value=365
    )

    def clean_note(self) -> str:
        if note := one_line(self.cleaned_data["note"])[:60]:
            return note
        raise forms.ValidationError(_("Give it a name that can be seen."))


class DeleteAccountForm(forms.Form):
    name = forms.CharField(label=_("Type your name to confirm"), max_length=100)
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
    for_good = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player
        del self.fields["name" if player.has_usable_password() else "password"]

    def clean(self) -> None:
        with transaction.atomic():
            if self.player.is_superuser and restrictions.is_only_admin(self.player):
                words = _("You are the only admin. First make another: add_player NAME --staff")
                raise forms.ValidationError(words)

    def clean_name(self) -> None:
        if name_keys.spelling(self.cleaned_data["name"]) != self.player.spelling:
            raise forms.ValidationError(_("Your name is %s.") % self.player)

    def clean_password(self) -> None:
        """A wrong one counts as a failed sign-in, so this is no place to guess it."""
        if not get_adapter().reauthenticate(self.player, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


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
