from functools import cache, partial
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.authentication import caller, providers, sign_up
from accounts.authentication.adapters import sends_mail


def mail(request: HttpRequest) -> dict[str, Any]:
    """So that no page promises mail which cannot come."""
    return {"sends_mail": sends_mail}


def passkeys(request: HttpRequest) -> dict[str, Any]:
    """Browsers refuse passkeys to a site that is reached by its IP address."""

    def by_number() -> dict[str, str] | None:
        host, port = split_domain_port(request.get_host())
        try:
            local = ip_address(host.strip("[]")).is_loopback
        except ValueError:
            return None
        return {"instead": f"http://localhost:{port or 80}{request.path}" if local else ""}

    return {"by_number": by_number}


def unread(request: HttpRequest) -> dict[str, Any]:
    """It costs a query only where it is shown."""
    return {"unread": cache(lambda: caller(request).notices.filter(read=False).count())}


def ways_in(request: HttpRequest) -> dict[str, Any]:
    """So that no page offers one that is shut."""
    return {
        "sign_up_mode": settings.SIGN_UP,
        "may_sign_up": partial(sign_up.is_offered, request),
        "takes_guests": settings.GUESTS,
        "providers": providers.offered,
    }
