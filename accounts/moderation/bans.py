"""Applying and lifting bans: a suspension from the site, or a mute in chat.

A suspension makes the player inactive, which pages, the API, sockets, pairings and webhooks all
check. It removes nothing, so making them active again gives all of it back.
"""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.models import Player, StaffAct
from accounts.moderation import departures, restrictions
from accounts.notifications import inbox

Action = StaffAct.Action

LONGEST_REASON = 500
LIFTS: dict[str, Action] = {Action.UNMUTE: Action.MUTE, Action.REINSTATE: Action.SUSPEND}


def why_not(by: Player, player: Player, action: str) -> str | None:
    """Nobody judges themselves if another can, nor is sanctioned by an equal or a lesser."""
    if not (by.is_staff and by.is_active):
        return _("Only staff can do this.")
    if by == player and not (action in StaffAct.REPORT_ONLY and restrictions.is_only_staff(by)):
        return _("Another moderator must handle what concerns you.")
    if action in StaffAct.REPORT_ONLY:
        return None
    if player.is_staff and not by.is_superuser:
        return _("Only a superuser can mute or suspend staff, or lift that.")
    if player.is_superuser and action not in LIFTS:
        return _("A superuser cannot be muted or suspended.")
    return None


def apply(
    by: Player, player: Player, action: str, reason: str, length: timedelta | None = None
) -> StaffAct:
    """Records a moderator's decision, puts it into force, and notifies the player.

    A sanction with no length is for good. It never cuts short one that is in force.
    """
    if not 1 <= len(reason := one_line(reason)) <= LONGEST_REASON:
        raise invalid(_("Give a reason, in at most %d characters.") % LONGEST_REASON)
    with transaction.atomic():
        player = lock(player.pk)
        if words := why_not(by, player, action):
            raise RequestError(403, "not_permitted", words)
        done = StaffAct(player=player, by=by, action=Action(action), reason=reason)
        if done.is_sanction:
            _impose(done, length)
        elif action in LIFTS and not _end(player, LIFTS[action]):
            raise RequestError(
                409, "no_change", _("There is nothing to lift: it has ended already.")
            )
        done.save()
        if done.is_sanction:
            inbox.notify([player.pk], "sanction", reverse("my-reports"), act=done.pk)
        elif action in LIFTS:
            inbox.notify([player.pk], "sanction_lifted", reverse("my-reports"), act=done.pk)
        return done


def lock(player: int) -> Player:
    return Player.objects.select_for_update(no_key=True).get(pk=player)


def end_those_due() -> None:
    due = StaffAct.objects.filter(in_force=True, until__lte=timezone.now())
    for sanction in list(due):
        with transaction.atomic():
            player = lock(sanction.player_id)
            if due.filter(pk=sanction.pk).exists():  # It may just have been replaced.
                _end(player, sanction.action)
                inbox.notify([player.pk], "sanction_ended", reverse("my-reports"), act=sanction.pk)


def _impose(sanction: StaffAct, length: timedelta | None) -> None:
    player = sanction.player
    # Or else lifting a suspension would open an account that was shut for another cause.
    if not (player.is_active or restrictions.suspension_of(player.pk)):
        raise RequestError(409, "account_closed", _("This account is closed already."))
    earlier = restrictions.in_force(sanction.action).filter(player=player)
    ends = [timezone.now() + length if length else None, *earlier.values_list("until", flat=True)]
    sanction.in_force, sanction.until = True, None if None in ends else max(filter(None, ends))
    earlier.update(in_force=False)
    if sanction.action == Action.SUSPEND:
        departures.set_active(player, False)


def _end(player: Player, action: str) -> bool:
    ended = restrictions.in_force(action).filter(player=player).update(in_force=False)
    if ended and action == Action.SUSPEND:
        departures.set_active(player, True)
    return bool(ended)
