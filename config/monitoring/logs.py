"""Log lines for people or for machines, with nothing in them that would let a reader in."""

import json
import logging
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse

requests = logging.getLogger("plaza.requests")

# Our own lines name no secret, but the text of an exception may quote anything.
_SECRETS = re.compile(
    r"""( Bearer\s
        | invitation(?:=|%3D|['"]:\s?['"])
        | /webhooks/[0-9]{15,}/          # Discord's token follows.
        | ://[^/\s:@]*:(?=[^/\s]*@)      # A password in an address.
        ) [^\s&@'"]+
      | (DETAIL:\s|CONTEXT:\s).*        # PostgreSQL quotes the row that it refused.
      | (?:plaza|whsec)_[\w+/=-]{32,}   # A token, or a webhook's secret.
      | [0-9a-f]{64}                    # A seed.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def _hidden(text: str, record: logging.LogRecord) -> str:
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest) and request.resolver_match:
        text = text.replace(request.path, _route(request))
    return _SECRETS.sub(r"\1\2[hidden]", text)


def _route(request: HttpRequest) -> str:
    """The pattern and not the path, which may hold a key from a mail."""
    return f"/{request.resolver_match.route}" if request.resolver_match else ""


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _hidden(super().format(record), record)


class Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": _hidden(record.getMessage(), record),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["exception"] = _hidden(self.formatException(record.exc_info), record)
        return json.dumps(line)


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self.get_response(request)
        facts = {
            "method": request.method,
            "route": _route(request),
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - began), 1),
            "address": request.META.get("REMOTE_ADDR"),
        }
        requests.info("request", extra={"facts": facts})
        return response
