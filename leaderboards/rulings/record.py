"""The record of rulings, newest first, as far as a reader may see it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Player
from games.models import Match, Seat
from games.play import queries
from leaderboards.competitions.access import may_run
from leaderboards.competitions.models import Competition
from leaderboards.rulings import powers
from leaderboards.rulings.models import Action, Ruling

_ROLES = ("by", "player", "replaced")

# Who sits at a sealed table is no secret, so neither is a change of it.
_ON_WHO_SITS = Q(action=Action.SUBSTITUTE) | Q(undoes__action=Action.SUBSTITUTE)
_PUBLIC = Q(match=None) | Q(match__private=False) & (Q(match__sealed=False) | _ON_WHO_SITS)


def of_match(
    match_id: str, reader: Player | AnonymousUser, invitation: str = ""
) -> tuple[Match, QuerySet[Ruling]]:
    """A match and its rulings. Those who may rule can read them even if it is closed to them."""
    if not (found := queries.load(match_id)):
        raise queries.no_such_match()
    if not powers.may_rule(powers.competition_of(match_id), reader):
        queries.require_visible(*found, reader.pk, invitation)
    return found[0], _listed().filter(match=match_id)


def of_competition(competition: Competition, reader: Player | AnonymousUser) -> QuerySet[Ruling]:
    rulings = _listed().filter(competition=competition)
    if may_run(competition, reader):
        return rulings
    seated = Exists(Seat.objects.filter(match=OuterRef("match"), player=reader.pk or 0))
    return rulings.filter(_PUBLIC | seated)


def public() -> QuerySet[Ruling]:
    return _listed().filter(_PUBLIC)


def _listed() -> QuerySet[Ruling]:
    """Players are fetched apart: they are few, and a join would read them for each row skipped."""
    people = (Prefetch(role, Player.objects.only("username", "is_bot")) for role in _ROLES)
    return Ruling.objects.select_related("undoing").prefetch_related(*people).order_by("-id")
