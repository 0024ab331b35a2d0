"""What becomes of the competitions and clubs of a player who is suspended, closed or deleted."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from accounts import signals
from accounts.lib.errors import RequestError
from accounts.models import Notice, Player
from accounts.moderation import restrictions
from accounts.notifications import inbox
from leaderboards.clubs import departures as clubs
from leaderboards.competitions import batches, ending, entries
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Entry
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.console import discord, terms, timing


@receiver(signals.leaving)
def leave(player: Player, **_: Any) -> None:
    """A suspended player keeps their entries. Only a deleted one stops being an organiser."""
    if not (absent := restrictions.absent().filter(pk=player.pk).first()):
        return
    for entry in player.entries.exclude(state=Entry.State.WITHDRAWN):
        if absent.suspended:
            with locked(entry.competition) as competition:
                ending.finish_if_deserted(competition)
        else:
            with suppress(RequestError):  # It is over, and stays as it ended.
                entries.leave(entry.competition, player)
    clubs.hand_over(player, absent.suspended)  # First, so that its competitions have the heir.
    discord.hand_over(player, for_good=not absent.suspended)
    for competition in Competition.run_by(player):
        _hand_over(competition, player)
        batches.run(competition)
    if not absent.suspended:
        player.memberships.all().delete()


def _hand_over(competition: Competition, player: Player) -> None:
    """Others' league is not ended by its last organiser's going: staff can run any."""
    with locked(competition) as competition:
        if player.deleted_at:
            competition.organisers.remove(player)
        organisers = competition.all_organisers.filter(deleted_at=None)
        if competition.over or organisers.filter(is_active=True).exists():
            return
        joined = competition.entries.filter(state=Entry.State.ENTERED)
        playing = competition.stages.filter(finished_at=None)
        if not (organisers.exists() or joined.exists() or playing.exists()):
            terms.cancel(competition)
            return
        by_staff = competition.paused_by and competition.paused_by.is_active
        if resumed := bool(competition.paused_at and not by_staff):
            timing.end_pause(competition, player)
        _notify_orphaned(competition, resumed)


def _notify_orphaned(competition: Competition, resumed: bool) -> None:
    """Notifies entrants and staff, but none who still have the same notice unread."""
    active = Player.objects.filter(is_active=True).values_list("pk", flat=True)
    staff = set(active.filter(is_staff=True))
    joined = competition.entries.joined()
    entrants = set(active.filter(entries__in=joined)) - staff
    console = reverse("console", args=[competition.kind, competition.slug])
    if not resumed:
        urls = [competition.get_absolute_url(), console]
        unread = Notice.objects.filter(read=False, kind="orphaned", url__in=urls)
        notified = set(unread.values_list("player", flat=True))
        staff, entrants = staff - notified, entrants - notified
    inbox.notify(staff, "orphaned", console, competition=competition.pk, resumed=resumed)
    notify_entrants(competition, "orphaned", entrants, resumed=resumed)
