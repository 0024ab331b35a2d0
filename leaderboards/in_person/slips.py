"""The key on a table's result slip, which lets people with no account speak for that table."""

from django.utils.crypto import constant_time_compare, salted_hmac

from leaderboards.competitions.models import Fixture


def report_url(fixture: Fixture) -> str:
    """The path for the slip's QR code. It holds the key, so show it only to organisers."""
    return f"{table_url(fixture)}?key={_key(fixture)}"


def table_url(fixture: Fixture) -> str:
    stage = fixture.stage
    return f"{stage.competition.get_absolute_url()}rounds/{stage.number}/tables/{fixture.number}/"


def opens(key: str, fixture: Fixture) -> bool:
    return constant_time_compare(key, _key(fixture))


def _key(fixture: Fixture) -> str:
    """Short, so that the QR code is coarse enough for a dim hall."""
    table = f"{fixture.stage.competition_id}:{fixture.pk}"
    return salted_hmac("result slip", table, algorithm="sha256").hexdigest()[:20]
