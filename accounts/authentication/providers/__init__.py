"""Signing in through Discord, Google or an OpenID Connect provider, by allauth's socialaccount.

All that is kept of an account there is its id: no token, profile or mail address.
"""

from typing import NamedTuple

from django.conf import settings


class Provider(NamedTuple):
    kind: str
    """allauth's name for it, such as `openid_connect`."""
    name: str
    stored_as: str
    """In `SocialAccount.provider`. For OpenID that is the issuer, since an id is only its own."""


class ProviderError(Exception):
    """Its text is our own, and so is safe to log."""


def offered() -> list[Provider]:
    apps = {kind: each["APPS"][0] for kind, each in settings.SOCIALACCOUNT_PROVIDERS.items()}
    return [Provider(kind, app["name"], app["provider_id"]) for kind, app in apps.items()]


def name_of(stored_as: str) -> str:
    """The operator may have stopped offering it."""
    return next((each.name for each in offered() if each.stored_as == stored_as), stored_as)
