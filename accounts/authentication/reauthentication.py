"""Tokens and webhooks outlast a session, so making one takes a recent sign-in."""

import time
from collections.abc import Callable

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.account.decorators import reauthentication_required
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.authentication import caller
from accounts.authentication.providers import connections
from accounts.lib.client_address import View
from accounts.lib.errors import RequestError

_SIGNED_IN_AT = "signed_in_at"


def note_sign_in(request: HttpRequest) -> None:
    """allauth keeps no record of a sign-up, and loses that of a guest's sign-in."""
    request.session[_SIGNED_IN_AT] = time.time()


def is_due(request: HttpRequest) -> bool:
    proofs = [record["at"] for record in get_authentication_records(request, request.user)]
    latest = max([request.session.get(_SIGNED_IN_AT, 0), *proofs])
    return bool(time.time() - latest >= app_settings.REAUTHENTICATION_TIMEOUT)


def require_recent(request: HttpRequest) -> None:
    """For the API, when it is called with a cookie."""
    if is_due(request):
        words = _("This takes a recent sign-in. Sign in again, or send a token.")
        raise RequestError(403, "reauthentication_required", words)


def takes_new_sign_in(request: HttpRequest) -> bool:
    """For a suspended player with no password, who cannot reach the page that asks “Is it you?”."""
    player = caller(request)
    suspended = not player.is_active
    return suspended and bool(connections.in_place_of_password(player)) and is_due(request)


def _relies_on_provider(request: HttpRequest) -> bool:
    return request.user.is_active and bool(connections.in_place_of_password(caller(request)))


before_posting: Callable[[View], View] = reauthentication_required(allow_get=True, enabled=is_due)
"""For a page. It asks for the password or a second factor, and then takes the form as sent."""

before_changing_ways_in: Callable[[View], View] = reauthentication_required(allow_get=True)
"""Likewise, but as with second factors, having just signed in with a password is not enough."""

in_place_of_password: Callable[[View], View] = reauthentication_required(
    enabled=_relies_on_provider
)
"""For a form that asks for the password itself, of those who have one."""
