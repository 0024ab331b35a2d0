"""After a new password, a passkey signs in alone only once it has been used beside it.

Whoever knew the old password may have made one. To remove them all would let whoever holds the
mailbox past the second step.
"""

from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_used
from allauth.mfa.webauthn.forms import LoginWebAuthnForm
from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import Player

DOUBTED = "older_than_password"


class PasskeySignInForm(LoginWebAuthnForm):  # type: ignore[misc]
    def clean_credential(self) -> Authenticator:
        passkey = super().clean_credential()
        if passkey.data.get(DOUBTED):
            raise ValidationError(
                _("Your password has changed. Sign in with it once, and then use this passkey.")
            )
        return passkey


@receiver(signals.access_revoked)
def doubt_passkeys(player: Player, **_kwargs: Any) -> None:
    for passkey in Authenticator.objects.filter(user=player, type=Authenticator.Type.WEBAUTHN):
        passkey.data[DOUBTED] = True
        passkey.save(update_fields=["data"])


@receiver(authenticator_used)
def trust_passkey(authenticator: Authenticator, passwordless: bool, **_kwargs: Any) -> None:
    if not passwordless and authenticator.data.pop(DOUBTED, False):
        authenticator.save(update_fields=["data"])
