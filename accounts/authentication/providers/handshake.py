"""The trip to a provider and back. Whatever it does wrong becomes an error that names it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialLogin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.authentication import network, providers
from accounts.authentication.providers import Provider, ProviderError
from accounts.lib.concurrency_limits import AtOnce
from accounts.lib.errors import OUTAGES, RequestError
from accounts.lib.rate_limits import Limit

logger = logging.getLogger(__name__)

TRIPS = Limit("provider_sign_ins", 1500, 300)
CALLS = AtOnce("provider_calls", 5)
"""Half of the places in `admission.pages`, so that a slow provider leaves the rest to others."""

_ASK_AGAIN = {"discord": "consent", "google": "select_account", "openid_connect": "login"}


def named(kind: str) -> Provider:
    for provider in providers.offered():
        if provider.kind == kind:
            return provider
    raise RequestError(404, "not_found", _("This site does not offer that way to sign in."))


def begin(request: HttpRequest, provider: Provider, process: str, next_url: str | None) -> str:
    """The provider's address for this browser. `process` is login, connect or confirm."""
    TRIPS.spend(network(request))
    params = {} if process == "login" else {"prompt": _ASK_AGAIN[provider.kind]}
    with _calling(provider) as client:
        player = request.user.pk
        return str(client.redirect(request, process, next_url, player, auth_params=params).url)


def finish(request: HttpRequest, provider: Provider) -> SocialLogin | None:
    """Who they are there, and in `state` what they set out to do. None if they declined."""
    with _calling(provider) as client:
        try:
            state = client.unstash_redirect_state(request, request.GET.get("state", ""))
        except PermissionDenied:
            raise stale() from None
        if (error := request.GET.get("error")) == "access_denied":
            return None
        if error or not request.GET.get("code"):
            raise ProviderError(f"it sent no code, and the error {str(error)[:40]!r}")
        oauth, app = client.get_oauth2_adapter(request), client.app
        verifier = state.pop("pkce_code_verifier")
        granted = oauth.get_access_token_data(
            request, app, oauth.get_client(request, app), verifier
        )
        login = oauth.complete_login(request, app, oauth.parse_token(granted), response=granted)
        if not login.account.uid.isprintable():
            raise ProviderError("it sent an id that cannot be stored")
    login.account.extra_data, login.email_addresses = {}, []
    login.state = state | {"at": time.time()}
    return login


def stale() -> RequestError:
    words = _("That sign-in took too long, or began in another browser. Please start again.")
    return RequestError(400, "invalid", words)


@contextmanager
def _calling(provider: Provider) -> Iterator[Any]:
    try:
        lease = CALLS.take("site")
    except RequestError as error:
        words = _("Many people are waiting for %(provider)s. Reload this page in a moment.")
        detail = words % {"provider": provider.name}
        raise RequestError(error.status, error.code, detail, **error.extra) from None
    try:
        adapter = get_adapter()
        yield adapter.get_provider(adapter.request, provider.kind)
    except (RequestError, *OUTAGES):
        raise
    except Exception as error:  # allauth reads a response unchecked, and may quote its tokens.
        unread = f"its response could not be used ({type(error.__cause__ or error).__name__})"
        cause = error if isinstance(error, ProviderError) else unread
        logger.warning("Signing in through %s failed: %s", provider.name, cause)
        words = _("Signing in through %(provider)s failed. Try again later, or use another way in.")
        raise RequestError(503, "unavailable", words % {"provider": provider.name}) from None
    finally:
        lease.release()
