"""The key on a table's result slip, which lets people with no account speak for that table."""

import hmac
from collections.abc import Iterable

from django.utils.crypto import constant_time_compare

from accounts.models import SigningKey
from leaderboards.competitions.models import Fixture


def report_url(fixture: Fixture) -> str:
    """The path for the slip's QR code. It holds the key, so show it only to organisers."""
    return report_urls([fixture])[fixture]


def report_urls(fixtures: Iterable[Fixture]) -> dict[Fixture, str]:
    secret = _secret()
    return {each: f"{table_url(each)}?key={_key(each, secret)}" for each in fixtures}


def table_url(fixture: Fixture) -> str:
    stage = fixture.stage
    return f"{stage.competition.get_absolute_url()}rounds/{stage.number}/tables/{fixture.number}/"


def opens(key: str, fixture: Fixture) -> bool:
    return bool(key) and constant_time_compare(key, _key(fixture, _secret()))


def _secret() -> bytes:
    """Not the site's secret key, so that printed slips work on a laptop that takes over."""
    return SigningKey.of("result slip")


def _key(fixture: Fixture, secret: bytes) -> str:
    """Short, so that the QR code is coarse enough for a dim hall."""
    table = f"{fixture.stage.competition_id}:{fixture.pk}"
    return hmac.new(secret, table.encode(), "sha256").hexdigest()[:20]
