"""Asking, accepting and parting. Doing any of them twice changes nothing."""

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.authentication import guests
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Friendship, Notice, Player
from accounts.notifications import inbox
from accounts.social import blocking

MOST = 500
"""Friends and unanswered requests of one's own, together."""

REQUESTS = Limit("friend_requests", 30, 3600)
REQUESTS_OF_ONE = Limit("friend_requests_of_one", 3, 24 * 3600)


def ask(player: Player, other: Player) -> Friendship:
    """Asking someone who has asked already accepts."""
    with transaction.atomic():
        blocking.lock_both(player, other)
        blocking.require_approachable(player, other)
        if friendship := between(player, other):
            return friendship if friendship.asker_id == player.pk else accept(player, other)
        _require_room(player)
        REQUESTS_OF_ONE.spend(f"{player.pk}:{other.pk}")
        REQUESTS.spend(player.pk)
        buttons = _action_url("accept", player), _action_url("remove", player)
        inbox.notify(
            [other.pk], "friend", reverse("friends"), *buttons, sender=player.pk, player=player.pk
        )
        return Friendship.objects.create(asker=player, asked=other)


def accept(player: Player, asker: Player) -> Friendship:
    with transaction.atomic():
        blocking.lock_both(player, asker)
        friendship = between(player, asker)
        if not friendship or not (friendship.accepted or friendship.asked_id == player.pk):
            raise RequestError(
                409, "not_asked", _("There is no request from %s to accept.") % asker
            )
        if not friendship.accepted:
            _require_room(player)
            friendship.accepted = True
            friendship.save(update_fields=["accepted"])
            _requests(player, asker).update(accept_url="", decline_url="", read=True)
            inbox.notify(
                [asker.pk], "befriended", reverse("friends"), sender=player.pk, player=player.pk
            )
        return friendship


def remove(player: Player, other: Player) -> None:
    """Also declines a request, or takes one back. The other is not told."""
    with transaction.atomic():
        blocking.lock_both(player, other)
        _pair(player, other).delete()
        _requests(player, other).delete()


def between(one: Player, other: Player) -> Friendship | None:
    return _pair(one, other).first()


def involving(player: Player) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=player) | Q(asked=player))


def ids_of(player: Player) -> list[int]:
    other = Case(When(asker=player, then="asked"), default="asker")
    return list(involving(player).filter(accepted=True).values_list(other, flat=True))


def _pair(one: Player, other: Player) -> QuerySet[Friendship]:
    return Friendship.objects.filter(asker__in=(one, other), asked__in=(one, other))


def _requests(one: Player, other: Player) -> QuerySet[Notice]:
    return Notice.objects.filter(kind="friend", player__in=(one, other), sender__in=(one, other))


def _require_room(player: Player) -> None:
    guests.require_member(player)
    # Requests from others do not count, or strangers could fill the list.
    if involving(player).filter(Q(accepted=True) | Q(asker=player)).count() >= MOST:
        raise RequestError(409, "too_many_friends", _("You can have at most %d friends.") % MOST)


def _action_url(action: str, player: Player) -> str:
    return reverse("relate", args=[player.pk, action])
