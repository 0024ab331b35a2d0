"""Someone who was entered by name takes that entry over with an account, if an organiser agrees."""

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.notifications import inbox
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked, require_seated
from leaderboards.competitions.models import Claim, Competition, Entry
from leaderboards.in_person import names

CLAIMS = Limit("claims", 20, 24 * 3600)


def pending(event: Competition) -> QuerySet[Claim]:
    asked = Claim.objects.filter(entry__competition=event, player__is_active=True)
    return asked.select_related("entry", "player")


def ask(event: Competition, player: Player, entry: Entry) -> Claim:
    """It replaces any other claim of theirs in this event."""
    with locked(event) as event:
        entry.refresh_from_db()
        if entry.player:
            raise RequestError(409, "has_account", _("%s has an account already.") % entry)
        require_no_results(event, player)
        pending(event).filter(player=player).exclude(entry=entry).delete()
        claim, new = Claim.objects.get_or_create(entry=entry, player=player)
        if new:
            CLAIMS.spend(player.pk)
            desk = reverse("console-entrants", args=[event.kind, event.slug]) + "#claims"
            organisers = event.all_organisers.exclude(pk=player.pk).values_list("pk", flat=True)
            inbox.notify(organisers, "claim", desk, player=player.pk, competition=event.pk)
        return claim


def answer(event: Competition, number: int, agreed: bool) -> Entry:
    """Agreeing refuses everyone else who claimed that entry."""
    with locked(event) as event:
        if not (claim := pending(event).filter(pk=number).first()):
            raise RequestError(404, "not_found", _("That claim has been answered or replaced."))
        if agreed:
            _hand_over(event, claim.entry, claim.player)
        for each in list(claim.entry.claims.all()) if agreed else [claim]:
            told, url = [each.player_id], event.get_absolute_url()
            if agreed and each == claim:
                inbox.notify(told, "claim_agreed", url, competition=event.pk)
            else:
                inbox.notify(told, "claim_refused", url, competition=event.pk)
            each.delete()
        return claim.entry


def require_no_results(event: Competition, player: Player) -> None:
    own = event.entries.filter(player=player)
    if own.filter(Q(seats__isnull=False) | Q(rulings__isnull=False)).exists():
        words = _("%s has played in this event already, and nobody can have two sets of results.")
        raise RequestError(409, "already_played", words % player)


def _hand_over(event: Competition, entry: Entry, player: Player) -> None:
    """An entry that the account made meanwhile has no results, and is folded into this one."""
    require_seated(event)
    require_no_results(event, player)
    if own := event.entries.filter(player=player).first():
        if own.state in entries.JOINED and entry.state != Entry.State.ENTERED:
            entry.state, entry.team, entry.barred = own.state, own.team, False
        entry.revision += own.revision  # Their sum is the event's version, which must not recur.
        entry.checked_in |= own.checked_in
        entry.fixed_table = entry.fixed_table or own.fixed_table
        own.absences.update(entry=entry)
        own.delete()
        inbox.settle(player.pk, reverse("competition-join", args=[event.kind, event.slug]))
    entry.player, entry.entered_as = player, ""
    entry.save()
    names.make_way(event, player.username)
    if not event.over:
        entries.fill_places(event)
