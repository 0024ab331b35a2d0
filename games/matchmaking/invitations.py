"""Asking a player to an open table, through their inbox."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.notifications import inbox
from accounts.social import blocking
from games import limits
from games.models import Match, Status, TableInvitation
from games.play.store.transaction import Change, locked, writing


def invite(match_id: str, by: Player, player: Player) -> None:
    """Anyone at the table may, as they could pass on its link. It keeps no seat free."""
    with locked(match_id) as change:
        match = change.match
        change.own_seat(by.pk)
        match.require_rules()
        if match.status != Status.OPEN:
            raise RequestError(409, "table_full", _("This table has no free seat any more."))
        blocking.require_approachable(by, player)
        if change.seat_of(player.pk):
            raise RequestError(409, "already_seated", _("%s is at the table already.") % player)
        if keeps_out(change, player):
            raise blocking.not_approachable(player)
        if earlier := match.invited.filter(player=player).first():
            if earlier.declined:
                raise RequestError(409, "declined", _("%s has said no to this table.") % player)
            if player.notices.filter(accept_url=_action_url("accept", match.id)).exists():
                return
        limits.INVITATIONS_OF_ONE.spend(f"{by.pk}:{player.pk}")
        limits.INVITATIONS.spend(by.pk)
        match.invited.get_or_create(player=player)
        key = f"?{urlencode({'invitation': match.invitation})}" if match.by_invitation else ""
        buttons = _action_url("accept", match.id), _action_url("decline", match.id)
        url = match.get_absolute_url() + key
        inbox.notify(
            [player.pk],
            "table_invitation",
            url,
            *buttons,
            sender=by.pk,
            player=by.pk,
            game=match.game,
        )


def key_for(match_id: str, player: Player) -> str:
    """What lets an invited player in, also at a private table."""
    held = TableInvitation.objects.filter(match=match_id, player=player)
    return held.values_list("match__invitation", flat=True).first() or ""


def pending_key(match_id: str, player: int | None) -> str:
    """For one who is invited by name and has yet to answer. It outlasts a renewal of the link."""
    held = TableInvitation.objects.filter(match=match_id, player=player, declined=False)
    return held.values_list("match__invitation", flat=True).first() or ""


def decline(match_id: str, player: Player) -> None:
    with writing():
        # In the order that `settle` takes its locks.
        inbox.settle(player.pk, _action_url("accept", match_id))
        TableInvitation.objects.filter(match=match_id, player=player).update(declined=True)


def keeps_out(change: Change, player: Player) -> bool:
    """Whether the host of this open table has blocked the player."""
    host = change.seats[0].player_id if change.seats else None
    return host is not None and blocking.blocks(host, player.pk)


def settle(match: Match, player: Player | None = None) -> None:
    """For one who has sat down, or for all once no seat is left. No button may only fail."""
    open_ones = match.invited.filter(player=player) if player else match.invited.all()
    if invited := list(open_ones.values_list("player", flat=True)):
        for each in invited:
            inbox.settle(each, _action_url("accept", match.id))
        open_ones.delete()


def _action_url(action: str, match_id: str) -> str:
    return reverse(f"match-{action}", args=[match_id])
