"""What another site shows of a link to a match."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.branding import brand
from games.boards.registry import BOARDS
from games.history.pictures import HEIGHT, WIDTH
from games.models import Match, Seat, Status
from games.play import forfeits


def preview(request: HttpRequest, match: Match, seats: list[Seat]) -> dict[str, object] | None:
    """Open Graph properties. Whoever fetches them is a stranger, so some matches have none."""
    if match.private or match.sealed:
        return None
    title = BOARDS[match.game].title
    properties: dict[str, object] = {
        "type": "website",
        "site_name": brand.current().name,
        "title": title,
        "url": request.build_absolute_uri(request.path),
        "description": ", ".join(seat.name for seat in seats),
    }
    if match.status != Status.FINISHED:
        return properties
    ranked = sorted(seats, key=lambda seat: seat.place or len(seats))
    result = ", ".join(_result(match, seat, seats) for seat in ranked)
    return properties | {
        "description": result,
        "image": request.build_absolute_uri(reverse("match-picture", args=[match.id])),
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
        "image:alt": f"{title}: {result}",
    }


def _result(match: Match, seat: Seat, seats: list[Seat]) -> str:
    label = forfeits.label(match.game, seat, seats)
    return f"{seat.name} {seat.score}" + (f" ({label})" if label else "")
