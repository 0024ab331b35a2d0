"""A competition's Discord channels: webhooks that all of its organisers look after."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import signals
from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.notifications import inbox
from games.models.webhooks import Format, Hook
from games.webhooks import managing
from leaderboards.clubs.departures import heir_of
from leaderboards.competitions import webhooks
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Kind

MOST = 3


def choices(competition: Competition) -> list[tuple[str, object]]:
    stage = "season" if competition.kind == Kind.LEAGUE else "round"
    return [
        (f"{stage}.started", gettext_lazy("Pairings")),
        ("match.finished", gettext_lazy("Each table’s result")),
        (f"{stage}.finished", gettext_lazy("Standings")),
        ("announcement", gettext_lazy("Announcements")),
        ("ruling", gettext_lazy("Rulings")),
    ]


def channels(competition: Competition) -> QuerySet[Hook]:
    return Hook.objects.filter(shared=True, **webhooks.naming(competition)).order_by("id")


def connect(competition: Competition, by: Player, url: str, topics: Collection[str]) -> None:
    """Sends a test too, so that a wrong address shows at once."""
    with locked(competition) as competition:
        if channels(competition).filter(url=url).exists():
            raise invalid(_("url: That channel is connected already."))
        if channels(competition).count() >= MOST:
            words = _("You may connect %d channels. Remove one first.")
            raise RequestError(409, "too_many_webhooks", words % MOST)
        named = {"league": "", "event": ""} | webhooks.naming(competition)
        league, event = named["league"], named["event"]
        hook = managing.add(by, url, topics, league, event, format=Format.DISCORD, shared=True)
        managing.ping(by, hook.pk)


def test(competition: Competition, number: int) -> None:
    """One that is off is switched on again."""
    hook = _find(competition, number)
    managing.switch(hook.owner, hook.pk, True)
    managing.ping(hook.owner, hook.pk)


def remove(competition: Competition, number: int) -> None:
    hook = _find(competition, number)
    managing.remove(hook.owner, hook.pk)


def pass_on(event: Competition, following: Competition) -> None:
    """The next event of a series posts where this one does. Those that are over let go."""
    for hook in channels(event).filter(active=True):
        kept = {name: getattr(hook, name) for name in ("owner_id", "url", "format", "topics")}
        Hook.objects.create(**kept, event=following.slug, shared=True)
    if event.previous and event.previous.over:
        channels(event.previous).delete()


@receiver(signals.forgetting)
def hand_over(player: Player, for_good: bool = True, **_more: Any) -> None:
    """A channel outlasts whoever connected it, if another organiser can look after it.

    For a deletion it cannot wait for their club to have its new leader, since their hooks go first.
    """
    for hook in player.hooks.filter(shared=True):
        kind, slug = Kind.LEAGUE if hook.league else Kind.EVENT, hook.league or hook.event
        competition = Competition.objects.filter(kind=kind, slug=slug).first()
        if not competition or competition.over:
            continue
        heir = competition.all_organisers.filter(is_active=True).exclude(pk=player.pk).first()
        if not heir and for_good and (club := competition.club) and club.leaders.contains(player):
            heir = member.player if (member := heir_of(club, player)) else None
        if heir:
            player.hooks.filter(pk=hook.pk).update(owner=heir)
            url = reverse("console-discord", args=[competition.kind, slug])
            inbox.notify([heir.pk], "channel_passed_on", url, competition=competition.pk)


def _find(competition: Competition, number: int) -> Hook:
    if hook := channels(competition).filter(pk=number).first():
        return hook
    raise RequestError(404, "not_found", _("That channel has been removed."))
