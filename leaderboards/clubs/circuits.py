"""Making and changing a club's circuits. `circuit_standings` adds them up."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from leaderboards.clubs.access import managed
from leaderboards.clubs.founding import require_usable
from leaderboards.clubs.models import Circuit, Club
from leaderboards.competitions.founding import read_name, read_points, slug_taken
from leaderboards.competitions.models import Competition, Kind

MOST_CIRCUITS, MOST_EVENTS, MOST_RANKS = 200, 200, 100


def find(club: Club, slug: str) -> Circuit:
    if circuit := club.circuits.filter(slug=slug).first():
        return circuit
    raise RequestError(404, "not_found", _("There is no such circuit."))


def eligible(club: Club) -> QuerySet[Competition]:
    return club.competitions.filter(kind=Kind.EVENT)


def create(club: Club, by: Player, slug: str, **fields: Any) -> Circuit:
    with managed(club, by) as club:
        circuit = Circuit(club=club, slug=slug)
        require_usable(slug, circuit.get_absolute_url())
        if club.circuits.filter(slug=slug).exists():
            raise slug_taken(slug)
        if club.circuits.count() >= MOST_CIRCUITS:
            words = _("A club has at most %d circuits.") % MOST_CIRCUITS
            raise RequestError(409, "too_many_circuits", words)
        return _store(circuit, by, **fields)


def change(circuit: Circuit, by: Player, **fields: Any) -> Circuit:
    """`events` replaces those that it had."""
    with managed(circuit.club, by) as club:
        return _store(find(club, circuit.slug), by, **fields)


def delete(circuit: Circuit, by: Player) -> None:
    with managed(circuit.club, by):
        circuit.delete()


def carry_on(event: Competition, following: Competition) -> None:
    """The next event of a series joins the circuits of the one before, if they have room."""
    own = Circuit.objects.filter(pk__in=event.circuits.values("pk"))
    following.circuits.set(own.alias(size=Count("events")).filter(size__lt=MOST_EVENTS))


def _store(
    circuit: Circuit, by: Player, events: Sequence[str] | None = None, **fields: Any
) -> Circuit:
    if "name" in fields:
        fields["name"] = read_name(fields["name"])
        if fields["name"] != circuit.name:
            require_voice(by)
    if fields.get("points") is not None:
        fields["points"] = _read_points(fields["points"])
    for name, value in fields.items():
        setattr(circuit, name, value)
    circuit.save()
    if events is not None:
        circuit.events.set(_read_events(circuit.club, events))
    return circuit


def _read_events(club: Club, slugs: Sequence[str]) -> list[Competition]:
    if len(set(slugs)) > MOST_EVENTS:
        raise invalid(_("events: A circuit has at most %d.") % MOST_EVENTS)
    found = {event.slug: event for event in eligible(club).filter(slug__in=slugs)}
    if unknown := [slug for slug in slugs if slug not in found]:
        words = _("events: “%(slug)s” is not an event of %(club)s.")
        raise invalid(words % {"slug": unknown[0][:50], "club": club})
    return list(found.values())


def _read_points(points: list[float]) -> list[float]:
    if not 1 <= len(points) <= MOST_RANKS:
        raise invalid(_("points: Give from 1 to %d numbers.") % MOST_RANKS)
    return read_points(points)
