"""What becomes of the clubs of a player who is suspended, closed or deleted."""

from django.urls import reverse

from accounts.models import Notice, Player
from accounts.notifications import inbox
from leaderboards.clubs import founding
from leaderboards.clubs.access import led_by, locked
from leaderboards.clubs.models import Club, Membership


def hand_over(player: Player, suspended: bool) -> None:
    """Sees to each club that they leave with no leader who can act.

    Its longest-standing member takes over, unless they are only suspended and may be back.
    """
    for club in led_by(player):
        with locked(club) as club:
            if club.leaders.filter(is_active=True).exists():
                continue
            members = club.memberships.filter(status=Membership.Status.MEMBER)
            if not suspended and (heir := heir_of(club, player)):
                members.filter(pk=heir.pk).update(leader=True)
                url = club.get_absolute_url()
                inbox.notify([heir.player_id], "club_leader", url, club=club.pk, leads=True)
            elif members.filter(player__deleted_at=None).exists() or club.competitions.exists():
                _notify_staff(club)
            else:
                founding.remove(club)


def heir_of(club: Club, player: Player) -> Membership | None:
    members = club.memberships.filter(status=Membership.Status.MEMBER).exclude(player=player)
    able = members.filter(player__is_active=True, player__is_bot=False)
    return able.order_by("since", "id").first()


def _notify_staff(club: Club) -> None:
    url = reverse("club-members", args=[club.slug])
    unread = Notice.objects.filter(read=False, kind="club_orphaned", url=url)
    staff = Player.objects.filter(is_active=True, is_staff=True).exclude(
        pk__in=unread.values("player")
    )
    inbox.notify(staff.values_list("pk", flat=True), "club_orphaned", url, club=club.pk)
