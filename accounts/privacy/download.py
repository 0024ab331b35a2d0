"""All that is stored about a player, as one JSON document that is written as it is read."""

from collections.abc import Iterator
from itertools import chain

import msgspec
from django.utils import timezone

from accounts.models import Player
from accounts.privacy import registry
from accounts.privacy.registry import PersonalData

RUN = 100
"""How many rows are in memory at a time."""

_encode = msgspec.json.Encoder(enc_hook=str).encode


def document(player: Player) -> Iterator[bytes]:
    """A download that was cut short is not valid JSON, so it cannot pass for a whole one."""
    sections: dict[str, list[PersonalData]] = {}
    for data in registry.every():
        if data.section:
            sections.setdefault(data.section, []).append(data)
    yield b'{"made_at":%b,\n"account":%b' % (_encode(timezone.now()), _encode(_account(player)))
    for name, parts in sections.items():
        opening = b",\n%b:[" % _encode(name)
        comma = b""
        for run in chain.from_iterable(_runs(part, player) for part in parts):
            yield opening + comma + b",".join(b"\n" + _encode(row) for row in run)
            opening, comma = b"", b","
        yield opening + b"]"
    yield b"}\n"


def _account(player: Player) -> dict[str, object]:
    return {
        "name": player.username,
        "email": player.email or None,
        "joined_at": player.date_joined,
        "last_signed_in_at": player.last_login,
        "time_zone": player.time_zone or None,
        "language": player.language or None,
        "bot_account": player.is_bot,
        "guest": player.is_guest,
        "staff": player.is_staff,
    }


def _runs(data: PersonalData, player: Player) -> Iterator[list[object]]:
    ahead = rows = data.rows(player).order_by("pk")
    while keys := list(ahead.values_list("pk", flat=True)[:RUN]):
        if run := list(data.describe(rows.filter(pk__in=keys))):
            yield run
        ahead = rows.filter(pk__gt=keys[-1])
