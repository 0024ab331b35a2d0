"""Who is behind a request: signing in, guests, API tokens and their scopes, and sockets."""

from django.http import HttpRequest

from accounts.lib.client_address import Network, network_of
from accounts.models import Player


def caller(request: HttpRequest) -> Player:
    """The player behind a request that was let in only because it is signed in."""
    assert isinstance(request.user, Player)
    return request.user


def asker(request: HttpRequest) -> object:
    """Whose limit a request counts against: its player's, or else its address's."""
    return request.user.pk or network(request)


def network(request: HttpRequest) -> Network:
    return network_of(request.META.get("REMOTE_ADDR", ""))
