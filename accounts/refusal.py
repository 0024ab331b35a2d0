"""Saying no. Any code may raise a Refusal, and each door tells it in its own form."""

import logging
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from redis import RedisError

logger = logging.getLogger(__name__)

OUTAGES = (OperationalError, InterfaceError, RedisError)


class Refusal(Exception):
    def __init__(self, status: int, code: str, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.extra = extra

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, **self.extra}

    @property
    def headers(self) -> dict[str, str]:
        if self.status == 401:
            return {"WWW-Authenticate": "Bearer"}
        if "retry_after" in self.extra:
            return {"Retry-After": str(self.extra["retry_after"])}
        return {}


def invalid(detail: str) -> Refusal:
    return Refusal(400, "invalid", detail)


def unavailable(cause: Exception) -> Refusal:
    """For any of OUTAGES. A transaction that failed stored nothing, so trying again is safe."""
    logger.warning("A request was refused for a fault in storage: %r", cause)
    words = _("Our storage cannot be reached or is full. Try again in a moment.")
    return Refusal(503, "unavailable", words, retry_after=2)


def too_large(largest_file: int | None = None) -> Refusal:
    if largest_file:
        return Refusal(413, "too_large", _("A file may hold at most %d KB.") % (largest_file >> 10))
    kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return Refusal(413, "too_large", _("A request may hold at most %d KB.") % kilobytes)
