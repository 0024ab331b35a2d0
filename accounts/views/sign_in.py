"""Our changes to allauth's forms and views."""

from ipaddress import ip_address
from typing import Any

from allauth.account import forms, views
from allauth.core import context
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, get_totp_secret
from allauth.mfa.webauthn.forms import AddWebAuthnForm
from django.core.exceptions import ValidationError
from django.forms import BooleanField
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from accounts import tokens
from accounts.adapters import sends_mail


class SignUpForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["email"].help_text = _(
            "Once confirmed, it lets you reset your password. No player sees it."
        )


class SignUp(views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Another request took the name since it was checked.
            form.add_error("username", error)
            return self.form_invalid(form)


class ChangePasswordForm(forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user.tokens.exists() or self.user.hooks.exists():
            self.fields["keep_programs"] = BooleanField(
                label=_("Keep my API tokens and webhooks"),
                required=False,
                help_text=_("Only if nobody else has been in your account."),
            )

    def save(self) -> None:
        super().save()
        if not self.cleaned_data.get("keep_programs"):
            tokens.revoke_all(self.user)


class AuthenticatorAppForm(ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """allauth draws a new key each time, though the last may have been scanned already."""
        shown = get_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = context.request.session[SECRET_SESSION_KEY] = shown


class PasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        alone = self.fields["passwordless"]
        alone.initial, alone.label = True, _("Sign in with it alone")
        alone.help_text = _("Your device asks for a fingerprint, face or PIN. No password needed.")


def mail(request: HttpRequest) -> dict[str, Any]:
    """For every template, so that none promises mail which cannot come."""
    return {"sends_mail": sends_mail}


def passkeys(request: HttpRequest) -> dict[str, Any]:
    """For every template. Browsers refuse passkeys to a site that is reached by its IP address."""

    def by_number() -> dict[str, str] | None:
        host, port = split_domain_port(request.get_host())
        try:
            local = ip_address(host.strip("[]")).is_loopback
        except ValueError:
            return None
        return {"instead": f"http://localhost:{port or 80}{request.path}" if local else ""}

    return {"by_number": by_number}
