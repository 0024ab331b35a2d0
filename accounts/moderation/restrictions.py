"""Whether a player is muted or suspended, and the words that tell them so."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import time_zones
from accounts.lib.errors import RequestError
from accounts.lib.formats import dated
from accounts.lib.lookups import among
from accounts.models import Player, StaffAct

Action = StaffAct.Action


def in_force(action: str) -> QuerySet[StaffAct]:
    return StaffAct.objects.filter(action=action, in_force=True).select_related("player")


def absent() -> QuerySet[Any]:
    """Inactive players, each `suspended` or else closed or deleted. One query, so never between."""
    suspension = in_force(Action.SUSPEND).filter(player=OuterRef("pk"))
    return Player.objects.filter(is_active=False).annotate(suspended=Exists(suspension))


def back_at(players: Collection[int]) -> dict[int, datetime]:
    """When their suspensions end, for those of the players who have one with an end."""
    acts = in_force(Action.SUSPEND).filter(player__in=among(players))
    return {act.player_id: act.until for act in acts if act.until}


def is_only_staff(player: Player) -> bool:
    others = Player.objects.filter(is_staff=True, is_active=True).exclude(pk=player.pk)
    return player.is_staff and player.is_active and not others.exists()


def is_only_admin(player: Player) -> bool:
    """Call it in a transaction. It locks the admins, so that two cannot each rely on the other."""
    admins = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True).order_by("pk")
    return list(admins.select_for_update(no_key=True).values_list("pk", flat=True)) == [player.pk]


def require_voice(player: Player) -> None:
    """Call before taking any words of theirs that another player would read."""
    mutes = in_force(Action.MUTE).filter(player=player).exclude(until__lte=timezone.now())
    if mute := mutes.first():
        raise RequestError(403, "muted", in_words(mute))


def suspensions(players: Collection[int]) -> dict[int, RequestError]:
    acts = in_force(Action.SUSPEND).filter(player__in=among(players))
    return {act.player_id: RequestError(403, "suspended", in_words(act)) for act in acts}


def shut_out(players: Collection[int]) -> dict[int, RequestError]:
    """Those whose sockets must close, each with the error to send."""
    gone = Player.objects.filter(pk__in=among(players), is_active=False)
    return dict.fromkeys(gone.values_list("pk", flat=True), deleted()) | suspensions(players)


def deleted() -> RequestError:
    return RequestError(401, "not_authenticated", _("This account is closed."))


def suspension_of(player: int) -> RequestError | None:
    return suspensions([player]).get(player)


def account_behind(request: HttpRequest) -> Player | None:
    """Whoever is signed in, even if suspended. Only then does it cost a query of its own."""
    if isinstance(request.user, Player):
        return request.user
    if not (number := request.session.get(SESSION_KEY)):
        return None
    player = Player.objects.filter(pk=number).first()
    proof = request.session.get(HASH_SESSION_KEY, "")
    # Django ends a session that is older than the password, but checks only an active player's.
    sound = player and constant_time_compare(proof, player.get_session_auth_hash())
    return player if sound else None


def suspension_behind(session: SessionBase) -> RequestError | None:
    """For a session that Django treats as anonymous, as it does once the player is inactive."""
    return suspension_of(int(player)) if (player := session.get(SESSION_KEY)) else None


def in_words(act: StaffAct) -> str:
    """For the player. It does not say which of the staff it was."""
    forms: dict[tuple[str, bool], str] = {
        (Action.MUTE, True): _("Staff have muted you until %(until)s."),
        (Action.MUTE, False): _("Staff have muted you for good."),
        (Action.SUSPEND, True): _("Your account is suspended until %(until)s."),
        (Action.SUSPEND, False): _("Your account is suspended for good."),
        (Action.UNMUTE, False): _("Staff have lifted your mute."),
        (Action.REINSTATE, False): _("Staff have lifted your suspension."),
    }
    until = act.until and dated(act.until.astimezone(time_zones.of(act.player)), "long moment")
    what = forms[act.action, bool(until)] % {"until": until}
    return _("%(what)s The reason: %(reason)s") % {"what": what, "reason": act.reason}


def ended_in_words(act: StaffAct) -> str:
    if act.action == Action.MUTE:
        return _("Your mute has ended, and you can chat again.")
    return _("Your suspension has ended, and you can play again.")
