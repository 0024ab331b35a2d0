"""Moving a competition whose address holds the name of a deleted player.

The old address leads nowhere, since a redirect would tell whoever guessed it who the former player
was. It is held back like the name, so that nobody else can catch the old links.
"""

from itertools import count

from django.db.models import QuerySet, Value
from django.db.models.functions import Replace
from django.utils.text import slugify

from accounts.models import HeldName, Notice, PendingMail, Player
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
        competition.slug = new = _free_slug(competition, player)
        competition.save(update_fields=["slug"])
        HeldName.hold_for_a_year(old_url)
        for model in (Match, Hook, Room):
            model.objects.filter(**{kind: old}).update(**{kind: new})
        reword_deliveries(kind, old, new)
        url = competition.get_absolute_url()
        Notice.objects.filter(url__startswith=old_url).update(
            **{
                f: Replace(f, Value(old_url), Value(url))
                for f in ("url", "accept_url", "decline_url")
            }
        )
        PendingMail.objects.filter(url__startswith=old_url).update(
            url=Replace("url", Value(old_url), Value(url))
        )
        if not competition.over:
            notify_entrants(competition, "moved", entries.concerned(competition))
    batches.run(competition)


def moved_matches(player: Player) -> QuerySet[Match]:
    """The matches of the competitions that were moved when this player was deleted."""
    moved = Competition.objects.filter(slug__contains=slugify(player.former_name))
    return Match.objects.filter(fixture__stage__competition__in=list(moved))


def _free_slug(competition: Competition, player: Player) -> str:
    wanted = mentions.slug_without(player, competition.slug)
    others = Competition.objects.filter(kind=competition.kind)
    if len(wanted) <= LONGEST_SLUG and not others.filter(slug=wanted).exists():
        return wanted
    numbered = (slugify(f"{player.former_name} {number}") for number in count(1))
    return next(slug for slug in numbered if not others.filter(slug=slug).exists())
