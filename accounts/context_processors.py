from functools import cache
from ipaddress import ip_address
from typing import Any

from django.http import HttpRequest
from django.http.request import split_domain_port

from accounts.authentication import caller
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
