"""A player's public matches as a spreadsheet: a row for each, from that player's side."""

import codecs
from collections.abc import Iterator
from datetime import UTC

from accounts.lib.csv_export import Cell, csv_lines
from accounts.models import Player
from games.history import feed
from games.history.seat_rows import SeatRow, seats_of
from games.models import Match
from games.play import forfeits

# Programs may read these, so they are not translated.
HEADER = ["id", "game", "finished_at", "player", "place", "score", "others", "seat", "seat_count"]
HEADER += ["forfeit", "bot_finished", "rated", "voided", "league", "event", "url"]


def as_csv(player: Player, site: str) -> Iterator[bytes]:
    """Without the byte order mark, Excel would misread accents."""
    held = player.appearances.filter(place__isnull=False).values("position")
    span = feed.span(feed.public().filter(history_position__in=held))
    yield codecs.BOM_UTF8 + "".join(csv_lines([HEADER])).encode()
    for run in span.runs():
        seats = seats_of([match.id for match in run.values()])
        rows = (_row(player, match, seats[match.id], site) for match in run.values())
        yield "".join(csv_lines(rows)).encode()


def _row(player: Player, match: Match, seats: list[SeatRow], site: str) -> list[Cell]:
    own = next(seat for seat in seats if seat.player_id == player.pk)
    flags = (forfeits.bot_finished(match.game, own, seats), match.rated, match.voided)
    return [
        match.id,
        match.game,
        # With a T or a zone, Excel would take it for text.
        f"{match.finished_at.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if match.finished_at else None,
        own.name,
        own.place,
        own.score,
        ", ".join(seat.name for seat in seats if seat is not own),
        own.number,
        match.seat_count,
        own.forfeit,
        *(str(flag).lower() for flag in flags),
        match.league,
        match.event,
        site + match.get_absolute_url(),
    ]
