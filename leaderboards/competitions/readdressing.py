"""Moving a competition whose address holds the name of a deleted player.

The old address leads nowhere, since a redirect would tell whoever guessed it who the former player
was. It is held back like the name, so that nobody else can catch the old links.
"""

from itertools import count
from typing import Any

from django.db.models import QuerySet, Value
from django.db.models.functions import Replace
from django.utils.text import slugify

from accounts.models import HeldName, Notice, PendingMail, PendingPush, Player
from accounts.privacy import mentions
from games.models import Hook, Match, Room
from games.personal_data import reword_deliveries
from leaderboards.competitions import batches, entries
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition
from leaderboards.competitions.notifying import notify_entrants

LONGEST_SLUG = 50


def move_if_named(competition: Competition, player: Player) -> None:
    if mentions.slug_without(player, competition.slug) == competition.slug:
        return
    with locked(competition) as competition:
        kind, old, old_url = competition.kind, competition.slug, competition.get_absolute_url()
        competition.slug = new = free_slug(old, Competition.objects.filter(kind=kind), player)
        competition.save(update_fields=["slug"])
        for model in (Match, Hook, Room):
            model.objects.filter(**{kind: old}).update(**{kind: new})
        reword_deliveries(kind, old, new)
        url = competition.get_absolute_url()
        move_links(old_url, url)
        if not competition.over:
            notify_entrants(competition, "moved", entries.concerned(competition))
    batches.run(competition)


def move_links(old_url: str, url: str) -> None:
    """Holds the old address back, and points notices at the new one."""
    HeldName.hold_for_a_year(old_url)
    Notice.objects.filter(url__startswith=old_url).update(
        **{f: Replace(f, Value(old_url), Value(url)) for f in ("url", "accept_url", "decline_url")}
    )
    moved = Replace("url", Value(old_url), Value(url))
    PendingMail.objects.filter(url__startswith=old_url).update(url=moved)
    PendingPush.objects.filter(url__startswith=old_url).update(url=moved, tag=moved)


def moved_matches(player: Player) -> QuerySet[Match]:
    """The matches of the competitions that were moved when this player was deleted."""
    moved = Competition.objects.filter(slug__contains=slugify(player.former_name))
    return Match.objects.filter(fixture__stage__competition__in=list(moved))


def free_slug(slug: str, others: QuerySet[Any], player: Player) -> str:
    wanted = mentions.slug_without(player, slug)
    if len(wanted) <= LONGEST_SLUG and not others.filter(slug=wanted).exists():
        return wanted
    numbered = (slugify(f"{player.former_name} {number}") for number in count(1))
    return next(slug for slug in numbered if not others.filter(slug=slug).exists())
