"""Founding a club, changing it and deleting it."""

from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import HeldName, Notice, Player
from accounts.moderation.restrictions import require_voice
from games.play.store.transaction import writing
from leaderboards.clubs import members
from leaderboards.clubs.access import managed
from leaderboards.clubs.models import Club, Joining, Membership, new_key
from leaderboards.competitions.founding import check_slug, read_name, slug_taken
from leaderboards.competitions.models import Competition

NEW_CLUBS = Limit("clubs", 10, 3600)


def found(founder: Player, slug: str, name: str, **fields: Any) -> Club:
    """Its founder is its first leader."""
    club = Club(slug=slug, name=read_name(name), author=founder, **fields)
    require_usable(slug, club.get_absolute_url())
    require_voice(founder)
    members.require_room(founder)
    NEW_CLUBS.spend(founder.pk)
    try:
        with writing():
            club.save()
            club.memberships.create(player=founder, leader=True)
    except IntegrityError:
        raise slug_taken(slug) from None
    return club


def require_usable(slug: str, url: str) -> None:
    check_slug(slug)
    if slug == "new" or HeldName.covers(url):
        raise slug_taken(slug)


def change(club: Club, by: Player, **fields: Any) -> Club:
    """Opening it to anyone admits those who have asked."""
    with managed(club, by) as club:
        if "name" in fields:
            fields["name"] = read_name(fields["name"])
        fields = {name: new for name, new in fields.items() if new != getattr(club, name)}
        if fields.get("name") or fields.get("description"):
            require_voice(by)
            fields["author"] = by
        for name, value in fields.items():
            setattr(club, name, value)
        club.save(update_fields=list(fields))
        if fields.get("joining") == Joining.OPEN:
            members.admit(club, club.memberships.filter(status=Membership.Status.REQUESTED))
        return club


def replace_link(club: Club, by: Player) -> Club:
    with managed(club, by) as club:
        club.invitation = new_key()
        club.save(update_fields=["invitation"])
        return club


def may_delete(club: Club, by: Player) -> bool:
    """One leader cannot wipe out a club's past. Staff can, once nothing is being played."""
    gone = [Competition.Status.CANCELLED, *([Competition.Status.FINISHED] if by.is_staff else [])]
    return not club.competitions.exclude(status__in=gone).exists()


def delete(club: Club, by: Player) -> None:
    with managed(club, by) as club:
        if not may_delete(club, by):
            words = _("%s has leagues or events, so it cannot be deleted.") % club
            raise RequestError(409, "club_in_use", words)
        remove(club)


def remove(club: Club) -> None:
    """With its notices, whose buttons would work on the next club at that address."""
    Notice.objects.filter(url__startswith=club.get_absolute_url()).delete()
    club.delete()
