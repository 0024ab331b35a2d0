"""Carrying forward into a backup what its site has since done to keep people out.

The default database is the unpacked backup.
"""

from contextlib import suppress
from math import inf
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import (
    Backup,
    HeldName,
    Player,
    Preferences,
    PushSubscription,
    Restore,
    SignUpInvitation,
    StaffAct,
    Token,
)
from accounts.moderation import departures
from accounts.privacy import deletion
from config.backup.replaced import Replaced, Row
from games.models import Hook, Match, Room
from leaderboards.agenda.models import PrivateCalendar
from leaderboards.clubs.models import Club, Membership


def carry_forward(site: Replaced) -> None:
    _reserve_ids(site)
    _revoke(site, Token, "player_id")
    _revoke(site, Hook, "owner_id")
    _revoke(site, PushSubscription, "player_id")
    _revoke(site, SocialAccount, "user_id", made="date_joined")
    _invitations(site)
    _sanctions(site)
    for player in Player.objects.filter(deleted_at=None):
        if site.players.get(player.pk, {}).get("deleted_at"):
            deletion.delete(player)
    _held_names(site)
    _reserve_chat_numbers(site)
    for row in site.rows(Backup):  # Their files are still there, and must be pruned in time.
        _insert(Backup, row)
    if site.is_ahead:
        _accounts(site)
        _replace(site, Authenticator, "user_id")
        _replace(site, SocialAccount, "user_id")
        _replace(site, EmailAddress, "user_id")
        _replace(site, PrivateCalendar, "player_id")
        _settings(site)
        _clubs(site)
        for row in site.restores:
            _insert(Restore, row)


def carry_sessions(site: Replaced) -> None:
    """Those that are live on the replaced site. A guest has no other way in."""
    for row in site.rows(Session):
        if int(Session(**row).get_decoded().get(SESSION_KEY, 0)) in site.players:
            Session.objects.create(**row)


def _reserve_ids(site: Replaced) -> None:
    """Or a link that was mailed to someone who joined since would work on the next to join."""
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s",
            [site.last_player, Player._meta.db_table],
        )


def _reserve_chat_numbers(site: Replaced) -> None:
    """Or whoever reads on from a line that was lost would miss as many new ones."""
    latest = dict(Room.objects.values_list("pk", "latest"))
    for row in site.rows(Room):
        if row["latest"] > latest.get(row["id"], inf):
            Room.objects.filter(pk=row["id"]).update(latest=row["latest"])


def _revoke(site: Replaced, model: Any, owner: str, made: str = "created_at") -> None:
    rows = site.rows(model)
    kept = {(row[owner], row[made]) for row in rows}
    shared = {row[made] for row in rows if row.get("shared")}  # A channel may have changed hands.
    for each in list(model.objects.all()):
        player, since = getattr(each, owner), getattr(each, made)
        known = not site.behind_since or since <= site.behind_since
        if known and player in site.players and (player, since) not in kept and since not in shared:
            each.delete()


def _invitations(site: Replaced) -> None:
    """A link that was revoked stays so, and a place that was used is not had again."""
    _revoke(site, SignUpInvitation, "made_by_id")
    for row in site.rows(SignUpInvitation):
        behind = SignUpInvitation.objects.filter(digest=row["digest"], used__lt=row["used"])
        behind.update(used=row["used"])


def _sanctions(site: Replaced) -> None:
    acts = site.rows_by_player(StaffAct, "player_id")
    if site.is_ahead:  # First, since only one of a kind may be in force.
        for player in {act["player_id"] for act in acts}:
            StaffAct.objects.filter(player=player).update(in_force=False)
    authors: dict[int, int] = {}
    for act in acts:
        record = StaffAct.objects.filter(player=act["player_id"], action=act["action"])
        if (same := record.filter(at=act["at"])).exists():
            if site.is_ahead:
                same.update(**{name: act[name] for name in ("in_force", "until", "reason")})
            continue
        if (by := act["by_id"]) not in site.players:
            by = authors[by] = authors.get(by) or _former_player().pk
        in_force = act["in_force"] and not record.filter(in_force=True).exists()
        _insert(StaffAct, act | {"by_id": by, "in_force": in_force})
        if in_force and act["action"] == StaffAct.Action.SUSPEND:
            departures.set_active(Player.objects.get(pk=act["player_id"]), False)


def _former_player() -> Player:
    """Stands in the record for one of the staff who joined after the backup."""
    player = Player.objects.create_user("Former player", is_active=False, deleted_at=timezone.now())
    player.username = player.former_name
    player.save()
    return player


def _held_names(site: Replaced) -> None:
    held = set(HeldName.objects.values_list("digest", "until"))
    for row in site.rows(HeldName):
        if (row["digest"], row["until"]) not in held:
            _insert(HeldName, row)


def _accounts(site: Replaced) -> None:
    for player in Player.objects.filter(deleted_at=None):
        if not (row := site.players.get(player.pk)):
            continue
        # With `last_login`, a link to reset the password that was spent stays spent.
        now = {name: row[name] for name in ("password", "email", "last_login")}
        now |= {name: getattr(player, name) and row[name] for name in ("is_staff", "is_superuser")}
        if any(getattr(player, name) != value for name, value in now.items()):
            Player.objects.filter(pk=player.pk).update(**now)
        if player.is_active != row["is_active"]:
            departures.set_active(player, row["is_active"])
        if player.is_guest and not row["is_guest"]:
            player.username, player.is_guest = row["username"], False
            with suppress(IntegrityError), transaction.atomic():
                player.save(update_fields=["username", "spelling", "look", "is_guest"])


def _replace(site: Replaced, model: Any, owner: str) -> None:
    """Gives each player the rows of that model which they have on the replaced site."""
    for pk, player in list(model.objects.values_list("pk", owner)):
        if player in site.players:
            model.objects.filter(pk=pk).delete()
    for row in site.rows_by_player(model, owner):
        if row.get("verified"):  # An address belongs to whoever confirmed it last.
            model.objects.filter(email=row["email"], verified=True).delete()
        _insert(model, row)


def _settings(site: Replaced) -> None:
    """Webhooks that were stopped or given a new secret, renewed links, and notifications."""
    for row in site.rows(Hook):
        hook = Hook.objects.filter(created_at=row["created_at"])
        if row.get("shared"):  # A channel may have changed hands.
            hook = hook.filter(shared=True)
        elif row["owner_id"] in site.players:
            hook = hook.filter(owner=row["owner_id"])
        else:
            continue
        hook.update(**{name: row[name] for name in ("url", "secret", "topics", "active")})
    for match, invitation in site.invitations().items():
        Match.objects.filter(pk=match).update(invitation=invitation)
    for row in site.rows_by_player(Preferences, "player_id"):
        chosen = row.keys() & {"unwanted_mail", "unwanted_push", "quiet_from", "quiet_until"}
        Preferences.choose(row["player_id"], **{name: row[name] for name in chosen})


def _clubs(site: Replaced) -> None:
    """Renewed links, and who was put out. Leaders come too, as the old one may be among those."""
    same = set()
    for row in site.rows(Club):
        club = Club.objects.filter(pk=row["id"], created_at=row["created_at"])
        if club.update(invitation=row["invitation"]):
            same.add(row["id"])
    for row in site.rows_by_player(Membership, "player_id"):
        if row["club_id"] in same and (row["leader"] or row["status"] == Membership.Status.REMOVED):
            standing = {name: row[name] for name in ("status", "leader")}
            Membership.objects.update_or_create(
                standing, club_id=row["club_id"], player_id=row["player_id"]
            )


def _insert(model: type[Model], row: Row) -> None:
    """Under a new id, and raw, so that it keeps its dates."""
    model(**row | {"id": None}).save_base(raw=True)
