"""Deleting an account. Its row stays under a new name, since others' results refer to it."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts import signals
from accounts.models import HeldName, Player, StaffAct
from accounts.moderation import departures, restrictions
from accounts.privacy import registry


def delete(player: Player) -> None:
    """The name and every way in go at once. If the rest is cut short, the sweep takes it up."""
    with transaction.atomic():
        player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if player.deleted_at:
            return
        _hold_name(player)
        signals.forgetting.send(Player, player=player)
        _drop_personal_data(player)
        signals.renaming.send(Player, player=player)
        player.username, player.email, player.time_zone = player.former_name, "", ""
        player.language = ""
        player.is_active = player.is_staff = player.is_superuser = False
        player.deleted_at, player.leaving = timezone.now(), True
        player.set_unusable_password()
        player.save()
    finish(player)


def finish(player: Player) -> None:
    if not departures.settle(player):
        return
    _drop_personal_data(player)  # Again, for whatever a request under way has added since.
    _drop_sessions(player)
    Player.objects.filter(pk=player.pk).update(leaving=False)


def _hold_name(player: Player) -> None:
    """So that nobody passes for them, and signing up again is no way out of a suspension."""
    if not player.is_guest:
        HeldName.hold_for_a_year(player.username)
    if suspension := restrictions.in_force(StaffAct.Action.SUSPEND).filter(player=player).first():
        HeldName.hold(player.username, suspension.until)


def _drop_personal_data(player: Player) -> None:
    for data in registry.every():
        if not data.kept:
            data.rows(player).delete()


def _drop_sessions(player: Player) -> None:
    """They already let nobody in, but each holds the name that was typed to sign in."""
    own = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(SESSION_KEY) == str(player.pk)
    ]
    for key in own:
        Session.objects.filter(pk=key).delete()
