"""Errors as RFC 9457 problem details, each with a stable `code`."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.settings import api_settings

from accounts.lib.errors import ErrorBody, RequestError, invalid
from accounts.lib.parsing import encode_json


class Problem(ErrorBody):
    """An RFC 9457 problem document."""

    type: str
    title: str
    status: int


def problem(error: RequestError) -> HttpResponse:
    body: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(error.status).phrase,
        "status": error.status,
        **error.as_json(),
    }
    return HttpResponse(
        encode_json(body),
        status=error.status,
        content_type="application/problem+json",
        headers=error.headers,
    )


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    match error:
        case RequestError():
            return problem(error)
        case Http404():
            return problem(RequestError(404, "not_found", _("There is nothing at this address.")))
        case ValidationError():
            return problem(invalid(" ".join(_sentences(error.detail))))
        case APIException():
            return problem(RequestError(error.status_code, error.default_code, str(error.detail)))
    return None


def _sentences(detail: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """DRF's nested errors as `bots.1: ...`."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            named = key != api_settings.NON_FIELD_ERRORS_KEY
            yield from _sentences(inner, (*path, str(key)) if named else path)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, path)
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)
