"""Taking a suspended, closed or deleted account out of its matches and competitions.

`Player.leaving` is set with the change, and cleared once every app has handled `signals.leaving`.
So a sweep finishes whatever a crash cut short.
"""

from functools import partial

from django.db import transaction

from accounts import signals
from accounts.lib.background import do_each
from accounts.models import Player


def set_active(player: Player, active: bool) -> None:
    """Shuts an account or opens it again. Its seats and competitions follow after the commit."""
    account = Player.objects.filter(pk=player.pk, deleted_at=None)
    account.update(is_active=active, leaving=not active)
    transaction.on_commit(partial(signals.suspension_changed.send_robust, Player, player=player.pk))
    transaction.on_commit(lambda: do_each(_finish, account.filter(leaving=True)), robust=True)


def settle(player: Player) -> bool:
    """Has every app end or hand on what the player was part of. Says whether all are done."""
    return not any(more for _receiver, more in signals.leaving.send(Player, player=player))


def sweep() -> None:
    """For suspended and closed accounts. Deleted ones have more to do, in `deletion.finish`."""
    do_each(_finish, Player.objects.filter(leaving=True, deleted_at=None)[:20])


def _finish(player: Player) -> None:
    if settle(player):
        Player.objects.filter(pk=player.pk, deleted_at=None).update(leaving=False)
