"""What ratings and competitions hold about a player, and what becomes of it when they leave."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from accounts.privacy import mentions
from accounts.privacy.registry import PersonalData, Rows
from games import personal_data as in_matches
from games.models import Room
from leaderboards.agenda.models import PrivateCalendar
from leaderboards.competitions import chat, readdressing, webhooks
from leaderboards.competitions.models import (
    Announcement,
    Claim,
    Competition,
    Entry,
    FixtureSeat,
    Placement,
    Venue,
)
from leaderboards.daily.models import DailyResult, DailyStanding
from leaderboards.in_person import names
from leaderboards.in_person.models import TableReport
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import Rating
from leaderboards.rulings import webhooks as ruling_webhooks
from leaderboards.rulings.models import Ruling


@receiver(signals.personal_data_wanted)
def personal_data(**_: Any) -> list[PersonalData]:
    results, record = "Others' standings rest on it.", "It is part of the public record."
    which = ["competition__kind", "competition__slug"]
    ruling = ["match", "action", "reason", "at"]
    daily = ["deal__game", "deal__day", "board", "percentile"]
    mean = ["game", "board", "mean", "matches"]
    founded = ["kind", "slug", "name", "description", "rules", "created_at"]
    organisers = Competition.organisers.through
    return [
        PersonalData(Rating, "player", "ratings", _ratings, kept=results),
        PersonalData(
            Totals, "player", "totals", ["game", "seats", "places", "points"], kept=results
        ),
        PersonalData(DailyResult, "player", "daily_deals", daily, kept=results),
        PersonalData(DailyStanding, "player", "daily_standings", mean, kept=results),
        PersonalData(Entry, "player", "entries", _entries, kept=results),
        PersonalData(PrivateCalendar, "player", withheld="A secret, shown in the settings."),
        PersonalData(Claim, "player", "claims", ["entry__competition__slug", "at"]),
        PersonalData(Competition, "founder", "founded", founded, kept=results),
        PersonalData(
            Competition, "paused_by", "paused", ["kind", "slug", "paused_at"], kept=record
        ),
        PersonalData(organisers, "player", "organising", which, kept="`departures` hands it over."),
        PersonalData(Announcement, "by", "announcements", [*which, "text", "at"], kept=record),
        PersonalData(TableReport, "by", "table_reports", ["action", "results", "at"], kept=record),
        PersonalData(Ruling, "by", "rulings_made", ruling, kept=record),
        PersonalData(Ruling, "player", "seats_and_time_given", ruling, kept=record),
        PersonalData(Ruling, "replaced", "substitutions", ruling, kept=record),
    ]


def _entries(entries: Rows) -> list[object]:
    real = FixtureSeat.objects.filter(entry__in=entries, entry__competition__venue=Venue.IN_PERSON)
    where = {"round": F("fixture__stage__number"), "table": F("fixture__number")}
    played: dict[int, list[object]] = defaultdict(list)
    for seat in real.order_by("fixture").values(
        "entry", "score", "place", "forfeit", status=F("fixture__status"), **where
    ):
        played[seat["entry"]].append({name: v for name, v in seat.items() if name != "entry"})
    return [
        {
            "competition_kind": entry.competition.kind,
            "competition_slug": entry.competition.slug,
            "state": entry.state,
            "team": entry.team,
            "joined_at": entry.joined_at,
            "absences": [each.number for each in entry.absences.all()],
            "fixed_table": entry.fixed_table,
            "real_tables": played[entry.pk],
        }
        for entry in entries.select_related("competition").prefetch_related("absences")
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
    own = Competition.objects.filter(Q(founder=player) | Q(pk__in=announced)) | Competition.run_by(
        player
    )
    theirs = own | Competition.objects.filter(pk__in=player.entries.values("competition"))
    # Anyone can enter under any name, and must not reword what was written before they had it.
    since = player.date_joined
    named = own | theirs.filter(created_at__gte=since)
    for competition in named.order_by("pk"):
        readdressing.move_if_named(competition, player)
        if (name := mentions.without(player, competition.name)) != competition.name:
            in_matches.reword_deliveries("name", competition.name, name)
    mentions.erase(player, named, "name")
    mentions.erase(player, theirs, "description")
    mentions.erase(player, theirs, "rules")
    announced_since = Announcement.objects.filter(competition__in=theirs, at__gte=since)
    mentions.erase(player, announced_since, "text")
    for competition in theirs:
        _erase_from_teams(player, competition)
        if competition.in_person:
            names.give_back(competition, player.username)

    at_tables = Room.objects.filter(match__fixture__stage__competition__in=theirs)
    in_matches.erase_from_chat(player, at_tables)
    rooms = [chat.room_id(competition.pk) for competition in theirs]
    in_matches.erase_from_chat(player, Room.objects.filter(pk__in=rooms))
    rulings = Ruling.objects.filter(
        Q(competition__in=theirs)
        | Q(match__in=in_matches.matches_of(player))
        | Q(match__in=player.rulings.values("match"))
        | Q(by_staff=True),
        at__gte=since,
    )
    mentions.erase(player, rulings, "reason")


@receiver(signals.access_revoked)
def stop_calendar(player: Player, **_: Any) -> None:
    PrivateCalendar.objects.filter(player=player).delete()


@receiver(signals.leaving)
def retell_moved_matches(player: Player, **_: Any) -> bool:
    return bool(player.deleted_at) and in_matches.retell(player, readdressing.moved_matches(player))


@receiver(signals.leaving)
def reword_webhooks(player: Player, **_: Any) -> None:
    if player.deleted_at and not player.is_guest:
        webhooks.forget_names()
        ruling_webhooks.forget_names()


def _erase_from_teams(player: Player, competition: Competition) -> None:
    """A team is renamed whole, unless it is others' and older than the account."""
    own = competition.entries.filter(player=player).values("team")
    older = competition.entries.filter(joined_at__lt=player.date_joined).exclude(team__in=own)
    spared = set(older.values_list("team", flat=True))
    mentions.erase(player, competition.entries.exclude(team__in=spared), "team")
    placed = Placement.objects.filter(stage__competition=competition)
    mentions.erase(player, placed.exclude(team__in=spared), "team")
