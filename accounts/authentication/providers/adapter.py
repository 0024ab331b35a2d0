"""Where allauth's socialaccount asks how this site does things."""

from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names
from accounts.authentication.providers import calls
from accounts.models import Player


class SocialAccountAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        return calls.Session()

    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        """A session may name one that has gone since. allauth drops that on a ValueError."""
        try:
            return super().get_provider(request, provider, client_id)
        except SocialApp.DoesNotExist:
            raise ValueError(provider) from None

    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> Player:
        """Not the guest yet, whom allauth would take for the owner of the provider's account."""
        return Player()

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        """It suggests the name that they go by there, if that is free and fits our rules."""
        if isinstance(name := data.get("username"), str) and 0 < len(name) <= names.MAX_LENGTH:
            with suppress(ValidationError):
                sociallogin.user.username = get_adapter().clean_username(name)
        return sociallogin.user

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        sociallogin.user = get_adapter().new_user(request)
        try:
            with transaction.atomic():
                return super().save_user(request, sociallogin, form)
        except IntegrityError:
            raise ValidationError(_("You have signed up already. Please sign in.")) from None
