"""Finding and locking a club, and who may manage it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.play.store.transaction import writing
from leaderboards.clubs.models import Club, Membership


def find(slug: str) -> Club:
    return _one(Club.objects.filter(slug=slug))


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """A fresh copy, for one transaction. Every change of its members or circuits takes it."""
    with writing():
        yield _one(Club.objects.select_for_update(no_key=True).filter(pk=club.pk))


def may_manage(club: Club, who: Player | AnonymousUser) -> bool:
    return isinstance(who, Player) and (who.is_staff or club.leaders.contains(who))


@contextmanager
def managed(club: Club, by: Player) -> Iterator[Club]:
    """Locked, for a leader or staff. So of two leaders who remove each other, one stays."""
    with locked(club) as club:
        require_manager(club, by)
        yield club


def require_manager(club: Club, who: Player) -> None:
    if not may_manage(club, who):
        raise _not_leader(club)


def led_by(player: Player) -> QuerySet[Club]:
    return Club.objects.filter(memberships__player=player, memberships__leader=True)


def joined_by(player: Player) -> QuerySet[Club]:
    joined = player.memberships.filter(status=Membership.Status.MEMBER)
    return Club.objects.filter(pk__in=joined.values("club")).order_by("name")


def with_counts(clubs: QuerySet[Club]) -> QuerySet[Club]:
    """Fills `member_count` for a whole list."""
    joined = Q(memberships__status=Membership.Status.MEMBER)
    return clubs.annotate(**{"member_count": Count("memberships", filter=joined)})


def read_term(slug: str | None, by: Player) -> Club | None:
    """The club that a competition's `club` names. Staff too must lead it."""
    if not slug:
        return None
    if not (club := Club.objects.filter(slug=slug).first()):
        raise invalid(_("club: There is no club at “%s”.") % slug[:50])
    if not club.leaders.contains(by):
        raise _not_leader(club)
    return club


def _one(clubs: QuerySet[Club]) -> Club:
    if club := clubs.first():
        return club
    raise RequestError(404, "not_found", _("There is no such club."))


def _not_leader(club: Club) -> RequestError:
    return RequestError(403, "not_leader", _("Only the leaders of %s can do that.") % club)
