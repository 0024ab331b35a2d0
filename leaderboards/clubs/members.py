"""Joining and leaving a club, and what its leaders decide about who is in it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.notifications import inbox
from accounts.social import blocking
from leaderboards.clubs.access import locked, managed, may_manage
from leaderboards.clubs.models import Club, Joining, Membership
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked as locked_competition
from leaderboards.competitions.models import Admission, Competition

MOST_MEMBERS, MOST_LEADERS, MOST_CLUBS = 10_000, 20, 100
REQUESTS = Limit("club_requests", 20, 3600)
INVITATIONS = Limit("club_invitations", 1000, 24 * 3600)
APPROACHES = Limit("club_approaches", 5, 24 * 3600)
"""Notices that one leader causes for one player."""

Status = Membership.Status


def listed(club: Club, reader: Player | AnonymousUser) -> QuerySet[Membership]:
    """Requests, then leaders, then members. Only leaders see others who are not members."""
    rows = club.memberships.filter(player__deleted_at=None)
    if not may_manage(club, reader):
        rows = rows.filter(Q(status=Status.MEMBER) | Q(player=reader.pk or 0))
    order = [Status.REQUESTED, Status.MEMBER, Status.INVITED, Status.REMOVED]
    place = Case(*(When(status=status, then=n) for n, status in enumerate(order)))
    return rows.select_related("player").order_by(place, "-leader", "player__spelling")


def outcome(club: Club, own: Membership | None, key: str) -> str | None:
    """The status that joining would give, or None if it would be refused."""
    if own and own.status == Status.REMOVED:
        return None
    welcome = own and own.status in (Status.INVITED, Status.MEMBER)
    if welcome or club.joining == Joining.OPEN or constant_time_compare(key, club.invitation):
        return Status.MEMBER
    return Status.REQUESTED if own or club.joining == Joining.APPROVAL else None


def join(club: Club, player: Player, key: str = "") -> Membership:
    """Joins, asks to, or accepts an invitation. The `key` of the club's link admits at once."""
    with locked(club) as club:
        own = club.memberships.filter(player=player).first()
        if not (status := outcome(club, own, key)):
            raise _refusal(own, key)
        if own and own.status == status:
            return own
        require_room(player)
        own = _store(own or _new(club, player), status)
        inbox.settle(player.pk, _url("club-join", club))
        if status == Status.REQUESTED:
            REQUESTS.spend(player.pk)
            leaders = club.leaders.exclude(pk__in=blocking.blockers_of(player.pk))
            inbox.notify(
                leaders.values_list("pk", flat=True),
                "club_request",
                _url("club-members", club),
                sender=player.pk,
                player=player.pk,
                club=club.pk,
            )
        return own


def leave(club: Club, player: Player) -> None:
    """Also declines an invitation, or takes a request back."""
    with locked(club) as club:
        _require_another_leader(club, player)
        _withdraw_from_coming(club, player)
        club.memberships.filter(player=player).exclude(status=Status.REMOVED).delete()
        inbox.settle(player.pk, _url("club-join", club))


def invite(club: Club, by: Player, player: Player) -> Membership:
    """One who has asked to join is admitted, and one who was removed may come back."""
    with managed(club, by) as club:
        own = club.memberships.filter(player=player).first()
        if own and own.status != Status.REMOVED:
            return _admitted(club, own)
        blocking.require_approachable(by, player)
        APPROACHES.spend(f"{by.pk}:{player.pk}")
        INVITATIONS.spend(by.pk)
        own = _store(own or _new(club, player), Status.INVITED)
        inbox.notify(
            [player.pk],
            "club_invitation",
            club.get_absolute_url(),
            accept=_url("club-join", club),
            decline=_url("club-leave", club),
            sender=by.pk,
            club=club.pk,
        )
        return own


def approve(club: Club, by: Player, name: str) -> Membership:
    with managed(club, by) as club:
        own = _named(club, name)
        if own.status not in (Status.REQUESTED, Status.MEMBER):
            raise RequestError(409, "not_requested", _("%s has not asked to join.") % own)
        return _admitted(club, own)


def admit(club: Club, requests: QuerySet[Membership]) -> None:
    """The club must be locked."""
    players = list(requests.values_list("player", flat=True))
    requests.update(status=Status.MEMBER, since=timezone.now())
    inbox.notify(players, "club_admitted", club.get_absolute_url(), club=club.pk)


def remove(club: Club, by: Player, name: str) -> None:
    """Puts a member out or turns a request down, until they are invited. Or ends an invitation."""
    with managed(club, by) as club:
        player = (own := _named(club, name)).player
        if own.status == Status.INVITED or player == by:
            leave(club, player)
        elif own.status != Status.REMOVED:
            _require_another_leader(club, player)
            if own.status == Status.REQUESTED:
                inbox.notify([player.pk], "club_refused", club.get_absolute_url(), club=club.pk)
            else:
                inbox.notify([player.pk], "club_removed", club.get_absolute_url(), club=club.pk)
            _withdraw_from_coming(club, player)
            _store(own, Status.REMOVED)


def set_leader(club: Club, by: Player, name: str, leader: bool) -> Membership:
    with managed(club, by) as club:
        player = (own := _named(club, name)).player
        if own.leader == leader:
            return own
        if leader:
            _require_fit_to_lead(club, own)
        else:
            _require_another_leader(club, player)
        if player != by:
            url = club.get_absolute_url()
            if leader:
                APPROACHES.spend(f"{by.pk}:{player.pk}")
            inbox.notify([player.pk], "club_leader", url, club=club.pk, leads=leader)
        own.leader = leader
        own.save(update_fields=["leader"])
        return own


def is_last_leader(club: Club, player: Player) -> bool:
    """A leader who is suspended cannot stand in for them."""
    others = club.leaders.filter(is_active=True).exclude(pk=player.pk)
    return club.leaders.contains(player) and not others.exists()


def require_room(player: Player) -> None:
    if player.memberships.filter(status=Status.MEMBER).count() >= MOST_CLUBS:
        raise RequestError(409, "too_many_clubs", _("You can be in at most %d clubs.") % MOST_CLUBS)


def _require_another_leader(club: Club, player: Player) -> None:
    if is_last_leader(club, player):
        words = _("%(player)s is the last leader of %(club)s. Make another member a leader first.")
        raise RequestError(409, "last_leader", words % {"player": player, "club": club})


def _withdraw_from_coming(club: Club, player: Player) -> None:
    """Of what is for members. Once one has begun it would forfeit matches, so organisers decide."""
    if club.members.contains(player):
        coming = club.competitions.filter(entry=Admission.MEMBERS, status=Competition.Status.OPEN)
        for competition in coming.filter(entries__in=player.entries.joined()).order_by("pk"):
            with locked_competition(competition) as competition:
                if competition.status == Competition.Status.OPEN:
                    entries.leave(competition, player)


def _require_fit_to_lead(club: Club, own: Membership) -> None:
    if own.status != Status.MEMBER or not own.player.is_active:
        raise RequestError(409, "not_member", _("Only an active member can be a leader."))
    if club.leaders.count() >= MOST_LEADERS:
        words = _("There can be at most %d leaders.") % MOST_LEADERS
        raise RequestError(409, "too_many_leaders", words)


def _refusal(own: Membership | None, key: str) -> RequestError:
    if own:
        return RequestError(403, "barred", _("You can join only if a leader invites you."))
    if key:
        return RequestError(403, "entry_closed", _("This link is out of date. Ask for a new one."))
    return RequestError(403, "entry_closed", _("This club is joined by invitation only."))


def _named(club: Club, name: str) -> Membership:
    if own := club.memberships.filter(player__in=Player.named(name)).first():
        return own
    raise RequestError(404, "not_found", _("“%s” is not in this club.") % name[:40])


def _admitted(club: Club, own: Membership) -> Membership:
    admit(club, club.memberships.filter(pk=own.pk, status=Status.REQUESTED))
    own.refresh_from_db()
    return own


def _new(club: Club, player: Player) -> Membership:
    if club.memberships.exclude(status=Status.REMOVED).count() >= MOST_MEMBERS:
        raise RequestError(409, "club_full", _("A club has at most %d members.") % MOST_MEMBERS)
    return Membership(club=club, player=player)


def _store(own: Membership, status: str) -> Membership:
    own.status, own.leader, own.since = status, False, timezone.now()
    own.save()
    return own


def _url(name: str, club: Club) -> str:
    return reverse(name, args=[club.slug])
