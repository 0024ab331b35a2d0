"""Where django-allauth asks how this site does things."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import likeness, standing
from accounts.models import Player
from accounts.models.player import TAKEN

logger = logging.getLogger(__name__)


class Accounts(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        Player.require_free(username)
        return username

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)  # The column's length, which allauth's forms overlook.
        return email

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their matches."""
        guest = getattr(request, "guest", None)
        return Player.objects.get(pk=guest.pk) if guest else Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        super().save_user(request, user, form, commit=False)  # Slow, for the hash: so no lock yet.
        guest = Player.objects.filter(pk=user.pk, is_guest=True, is_active=True)
        try:
            with transaction.atomic():
                if user.pk and not guest.update(is_guest=False):
                    raise ValidationError(_("You have signed up already. Please sign in."))
                user.is_guest = False
                user.save()
        except IntegrityError:
            raise ValidationError(TAKEN) from None
        return user

    def set_password(self, user: Player, password: str) -> None:
        """Saving the whole row would undo a suspension or deletion that came during the hashing."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """allauth's own search knows the case of only English letters on SQLite."""
        if player := Player.named(credentials.get("username", "")).first():
            credentials["username"] = player.username
        return super().authenticate(request, **credentials)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's holds the Host header, so each port that is named would bring new tries."""
        return likeness.spelling(credentials.get("username") or credentials.get("email", ""))

    def pre_login(self, request: HttpRequest, user: Player, **more: Any) -> Any:
        """A suspended player signs in by the usual steps, and then meets the suspension gate."""
        if not user.is_active and standing.suspension_of(user.pk):
            return None
        return super().pre_login(request, user, **more)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            logger.warning("Mail was not sent: %r", error)
            self.request.mail_failed = True
            words = _("We could not send mail just now. Please ask for it again in a few minutes.")
            messages.error(self.request, words)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        untrue = hasattr(request, "mail_failed") and message_template.endswith("_sent.txt")
        if not untrue:
            super().add_message(request, level, message_template, *args, **more)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _public(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _public(super().get_reset_password_from_key_url(key))


class SecondFactors(DefaultMFAAdapter):  # type: ignore[misc]
    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": "Plaza"}

    def generate_authenticator_name(self, user: Player, *kind: str) -> str:
        made = Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN).count()
        return _("Passkey {number}").format(number=made + 1)


def _public(url: str) -> str:
    """A link in mail goes to the site's own address, whichever name the request used."""
    return f"{settings.SITE_URL}{urlsplit(url).path}" if settings.SITE_URL else url
