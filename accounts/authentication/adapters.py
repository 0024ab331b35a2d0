"""Where django-allauth asks how this site does things."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import languages, names, signals
from accounts.authentication import limits, network, reauthentication, sign_up
from accounts.authentication.providers import connections
from accounts.branding import brand
from accounts.lib import name_keys
from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.models.player import TAKEN
from accounts.moderation import restrictions

logger = logging.getLogger(__name__)

KNOWN_BROWSER = "known_browser"
KNOWN_FOR = 365 * 24 * 3600

TO_UNCONFIRMED = ("account/email/email_confirmation", "account/email/account_already_exists")
"""The mail that anyone can have sent to any address, by the start of its template's name."""


def sends_mail() -> bool:
    return not settings.EMAIL_BACKEND.endswith(".console.EmailBackend")


def sign_up_refused(request: HttpRequest, refusal: str) -> HttpResponse:
    login_url = passthrough_next_redirect_url(request, reverse("account_login"), "next")
    context = {"refusal": refusal, "login_url": login_url}
    return render(request, "account/signup_closed.html", context, status=403)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if refusal := sign_up.refusal(request):
            raise ImmediateHttpResponse(sign_up_refused(request, refusal))
        return True

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = names.composed(username)
        MaxLengthValidator(names.MAX_LENGTH)(username)  # Composing can lengthen it.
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
                sign_up.admit(request)
                if user.pk and not guest.update(is_guest=False):
                    raise ValidationError(_("You have signed up already. Please sign in."))
                user.is_guest = False
                user.language = user.language or languages.in_cookie(request)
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
        if _is_known(request, name := _name_in(credentials)):
            return super().authenticate(request, **credentials)
        wrong = limits.WrongPasswords(network(request), name)
        if not wrong.too_many():
            user = super().authenticate(request, **credentials)
            if not wrong.too_many():  # Or guesses that are sent together would all be answered.
                if user:
                    wrong.forgive()
                else:
                    wrong.add()
                return user
        raise self.validation_error("too_many_login_attempts")

    def sign_in_limit_key(self, request: HttpRequest, **credentials: Any) -> str:
        """What failed sign-ins are counted by. `config.server.allauth` puts it in place.

        A browser that has signed in under the name counts apart, so no stranger can lock it out.
        """
        name = _name_in(credentials)
        return f"{'known' if _is_known(request, name) else 'any'} {name}"

    def pre_login(self, request: HttpRequest, user: Player, **more: Any) -> Any:
        """A suspended player signs in by the usual steps, and then meets SuspensionMiddleware."""
        if not user.is_active and restrictions.suspension_of(user.pk):
            return None
        return super().pre_login(request, user, **more)

    def login(self, request: HttpRequest, user: Player) -> None:
        """The last step of signing in or up, after any second factor."""
        super().login(request, user)
        reauthentication.note_sign_in(request)
        if (guest := getattr(request, "guest", None)) and guest != user and user.is_active:
            signals.guest_signed_in.send(Player, guest=guest, player=user)

    def is_reauthentication_required(self, **more: Any) -> Any:
        """With no password to give, a recent sign-in through a provider is the proof."""
        if connections.in_place_of_password(self.request.user):
            return reauthentication.is_due(self.request)
        return super().is_reauthentication_required(**more)

    def get_reauthentication_methods(self, user: Player) -> Any:
        if user.is_authenticated and connections.to_confirm_with(user):
            return [{"id": "provider", "url": reverse("provider-confirm")}]
        return super().get_reauthentication_methods(user)

    def post_login(self, request: HttpRequest, user: Player, **more: Any) -> Any:
        response = super().post_login(request, user, **more)
        response.set_signed_cookie(
            KNOWN_BROWSER,
            "yes",
            _salt(user.spelling),
            max_age=KNOWN_FOR,
            path="/accounts/",
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def get_from_email(self) -> str:
        return brand.current().sender

    def format_email_subject(self, subject: str) -> str:
        return f"{brand.current().name}: {subject}"

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        """An address that was never confirmed may be a stranger's, by one slip of the finger."""
        confirmed = EmailAddress.objects.filter(user=user, email=email.lower(), verified=True)
        if sends_mail() and confirmed.exists():
            super().send_password_reset_mail(user, email, context)

    def send_notification_mail(
        self, template_prefix: str, user: Player, context: Any = None, email: str | None = None
    ) -> None:
        """These tell where the player is, so they too go only to a confirmed address."""
        if email or EmailAddress.objects.filter(user=user, primary=True, verified=True).exists():
            super().send_notification_mail(template_prefix, user, context, email)

    def send_confirmation_mail(self, request: HttpRequest, *args: Any, **more: Any) -> None:
        super().send_confirmation_mail(request, *args, **more)
        if not sends_mail():
            self.request.mail_failed = True
            words = _("This site sends no mail. Ask whoever runs it for the link to confirm yours.")
            messages.info(request, words)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            if template_prefix.startswith(TO_UNCONFIRMED):
                limits.spend_link(network(self.request), email)
            with translation.override(_language_for(email, context.get("user"))):
                super().send_mail(template_prefix, email, context)
        except RequestError:
            self.request.mail_failed = True
            words = _("Too many links were asked for, so we sent none. Ask again in an hour.")
            messages.error(self.request, words)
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


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": brand.current().name}

    def get_totp_issuer(self) -> str:
        return brand.current().name

    def generate_authenticator_name(self, user: Player, *kind: str) -> str:
        made = Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN).count()
        return _("Passkey {number}").format(number=made + 1)


def _language_for(email: str, player: Player | None) -> str:
    """Whoever caused the mail may be somebody else, or on a borrowed computer."""
    owner = (
        player
        or Player.objects.filter(
            emailaddress__email=email.lower(), emailaddress__verified=True
        ).first()
    )
    asked_in = translation.get_language()
    return languages.of(owner, asked_in) if owner else asked_in


def _name_in(credentials: dict[str, Any]) -> str:
    return name_keys.spelling(credentials.get("username") or credentials.get("email", ""))


def _is_known(request: HttpRequest, spelling: str) -> bool:
    return bool(request.get_signed_cookie(KNOWN_BROWSER, None, _salt(spelling), KNOWN_FOR))


def _salt(spelling: str) -> str:
    """The cookie holds no name, and is good for only one."""
    return f" {spelling}"
