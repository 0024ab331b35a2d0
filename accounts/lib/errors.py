"""RequestError, which any code may raise. Pages, the API and sockets each report it their way."""

import logging
from typing import TypedDict, Unpack

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from redis import RedisError

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError, RedisError)


class ErrorDetails(TypedDict, total=False):
    reason: str
    """With `illegal_move`: the rules' own code."""
    match: str
    """With `already_tried`: the match that used up the try."""
    scope: str | None
    """With `missing_scope`: the one that is needed."""
    limit: str
    """With `throttled`: the limit that was reached."""
    retry_after: int
    """Seconds to wait before sending the same again."""


class ErrorBody(ErrorDetails):
    code: str
    """Stable, and meant for programs."""
    detail: str
    """The cause in words, meant for people."""


class RequestError(Exception):
    def __init__(self, status: int, code: str, detail: str, **extra: Unpack[ErrorDetails]) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.extra = extra

    def as_json(self) -> ErrorBody:
        return {"code": self.code, "detail": self.detail, **self.extra}

    @property
    def headers(self) -> dict[str, str]:
        if self.status == 401:
            return {"WWW-Authenticate": "Bearer"}
        if "retry_after" in self.extra:
            return {"Retry-After": str(self.extra["retry_after"])}
        return {}


def invalid(detail: str) -> RequestError:
    return RequestError(400, "invalid", detail)


def unavailable(cause: Exception) -> RequestError:
    """For any of OUTAGES. A transaction that failed stored nothing, so trying again is safe."""
    logger.warning("A request was refused for a fault in storage: %r", cause)
    words = _("Our storage cannot be reached or is full. Try again in a moment.")
    return RequestError(503, "unavailable", words, retry_after=2)


def too_large(largest_file: int | None = None) -> RequestError:
    if largest_file:
        return RequestError(
            413, "too_large", _("A file may hold at most %d KB.") % (largest_file >> 10)
        )
    kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return RequestError(413, "too_large", _("A request may hold at most %d KB.") % kilobytes)
