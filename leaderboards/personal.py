"""What ratings and competitions hold about a player, and what becomes of it when they leave."""

from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.urls import reverse

from accounts import inbox, mentions, signals
from accounts.holdings import Holding, Rows
from accounts.models import Player
from accounts.refusal import Refusal
from games import personal as in_matches
from games.models import Match
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Competition, Entry
from leaderboards.console import terms, timing
from leaderboards.console.announcements import tell_entrants
from leaderboards.console.models import Announcement
from leaderboards.daily.models import DailyResult, DailyStanding
from leaderboards.leagues.models import Placement
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import Rating
from leaderboards.rulings.models import Ruling


@receiver(signals.holdings_wanted)
def holdings(**_: Any) -> list[Holding]:
    results, record = "Others' standings rest on it.", "It is part of the public record."
    which = ["competition__kind", "competition__slug"]
    ruling = ["match", "action", "reason", "at"]
    daily = ["deal__game", "deal__day", "board", "percentile"]
    mean = ["game", "board", "mean", "matches"]
    founded = ["kind", "slug", "name", "description", "created_at"]
    organisers = Competition.organisers.through
    return [
        Holding(Rating, "player", "ratings", _ratings, kept=results),
        Holding(Totals, "player", "totals", ["game", "seats", "places", "points"], kept=results),
        Holding(DailyResult, "player", "daily_deals", daily, kept=results),
        Holding(DailyStanding, "player", "daily_standings", mean, kept=results),
        Holding(Entry, "player", "entries", [*which, "state", "team", "joined_at"], kept=results),
        Holding(Competition, "founder", "founded", founded, kept=results),
        Holding(Competition, "paused_by", "paused", ["kind", "slug", "paused_at"], kept=record),
        Holding(organisers, "player", "organising", which, kept="`leave` hands it over."),
        Holding(Announcement, "by", "announcements", [*which, "text", "at"], kept=record),
        Holding(Ruling, "by", "rulings_made", ruling, kept=record),
        Holding(Ruling, "player", "seats_and_time_given", ruling, kept=record),
        Holding(Ruling, "replaced", "substitutions", ruling, kept=record),
    ]


def _ratings(ratings: Rows) -> list[object]:
    return [
        {
            "game": rating.game,
            "board": rating.board,
            "rating": rating.shown,
            "changes": list(
                rating.changes.order_by("finish_order").values("match", "before", "after")
            ),
        }
        for rating in ratings
    ]


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    announced = Announcement.objects.filter(by=player).values("competition")
    own = Competition.objects.filter(
        Q(founder=player) | Q(pk__in=player.organised.values("pk")) | Q(pk__in=announced)
    )
    theirs = own | Competition.objects.filter(pk__in=player.entries.values("competition"))
    ruled = Match.objects.filter(pk__in=player.rulings.values("match"))
    rulings = Ruling.objects.filter(Q(match__in=in_matches.matches_of(player)) | Q(match__in=ruled))
    mentions.erase(player, rulings, "reason")

    # Anyone can enter a competition, under a name such as "the", and then must not reword it.
    mentions.erase(player, Announcement.objects.filter(competition__in=own), "text")
    teams = list(player.entries.values_list("team", flat=True))
    mentions.erase(player, Entry.objects.filter(competition__in=theirs, team__in=teams), "team")
    placed = Placement.objects.filter(stage__competition__in=theirs)
    mentions.erase(player, placed.filter(Q(team__in=teams) | Q(entry__player=player)), "team")
    for competition in own:
        if (name := mentions.without(player, competition.name)) != competition.name:
            in_matches.reword_deliveries("name", competition.name, name)
    mentions.erase(player, own, "name")
    mentions.erase(player, own, "description")


@receiver(signals.leaving)
def leave(player: Player, **_: Any) -> None:
    for entry in player.entries.exclude(state=Entry.State.WITHDRAWN):
        with suppress(Refusal):  # It is over, and stays as it ended.
            entries.leave(entry.competition, player)
    for competition in player.organised.all():
        _step_down(competition, player)


def _step_down(competition: Competition, player: Player) -> None:
    """Others' league is not ended by its last organiser's going: staff can run any."""
    with locked(competition) as competition:
        competition.organisers.remove(player)
        if competition.over or competition.organisers.exists():
            return
        joined = competition.entries.filter(state=Entry.State.ENTERED)
        if not joined.exists() and not competition.stages.filter(finished_at=None).exists():
            terms.cancel(competition)
            return
        if competition.paused_at:
            timing.set_paused(competition, False, player)
        tell_entrants(competition, "orphaned")
        staff = Player.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True)
        console = reverse("console", args=[competition.kind, competition.slug])
        inbox.tell(staff, "orphaned", console, competition=competition.pk)
