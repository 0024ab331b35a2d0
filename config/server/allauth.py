"""The changes to django-allauth that need its private API. The settings name these classes."""

from typing import Any

from allauth.account.internal.flows.reauthentication import resume_request
from allauth.core import context
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, get_totp_secret
from django.http import HttpRequest

from accounts.authentication import adapters


class AccountAdapter(adapters.AccountAdapter):
    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's holds the Host header, so each port that is named would bring new tries."""
        return self.sign_in_limit_key(request, **credentials)

    def resume_request(self, request: HttpRequest) -> Any:
        """Takes up the form or page that was held back to ask “Is it you?”."""
        return resume_request(request)


class AuthenticatorAppForm(ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """allauth draws a new key each time, though the last may have been scanned already."""
        shown = get_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = context.request.session[SECRET_SESSION_KEY] = shown
