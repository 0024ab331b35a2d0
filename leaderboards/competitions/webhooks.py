"""A competition's news for webhooks, each stored in the transaction that makes it true."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from games.models.webhooks import Delivery, Hook, Topic
from games.webhooks import outbox
from games.webhooks.payloads import (
    Announced,
    ConfirmedSeat,
    OfStage,
    StageFinished,
    StageStarted,
    TableConfirmed,
)
from leaderboards.competitions.fixtures import SeatResult
from leaderboards.competitions.models import Announcement, Competition, Entry, Fixture, Kind, Stage

Data = dict[str, Any]


def naming(competition: Competition) -> dict[str, str]:
    """As a hook and a message name it."""
    return {str(competition.kind): competition.slug}


def followers(competition: Competition) -> Q:
    """The hooks that name it, and those that follow one of its entrants or organisers."""
    entered = competition.entries.filter(state=Entry.State.ENTERED).values("player")
    involved = Q(owner__in=entered) | Q(owner__in=competition.all_organisers)
    return Q(involved, league="", event="") | Q(**naming(competition))


def stage_started(competition: Competition, stage: Stage) -> None:
    """Once its last table is seated."""

    def data() -> object:
        started: StageStarted = {**_of_stage(competition, stage), "deadline": stage.deadline}
        return {**started, **naming(competition)}

    league = competition.kind == Kind.LEAGUE
    _notify(competition, Topic.SEASON_STARTED if league else Topic.ROUND_STARTED, data)


def stage_finished(stage: Stage) -> None:
    competition = stage.competition

    def data() -> object:
        finished: StageFinished = {**_of_stage(competition, stage), "last": competition.over}
        return {**finished, **naming(competition)}

    league = competition.kind == Kind.LEAGUE
    _notify(competition, Topic.SEASON_FINISHED if league else Topic.ROUND_FINISHED, data)


def table_confirmed(
    fixture: Fixture, entries: Sequence[Entry], results: Sequence[SeatResult], corrected: bool
) -> None:
    event = fixture.stage.competition
    seats: list[ConfirmedSeat] = [
        {
            "seat": seat,
            "entrant": entry.pk,
            "name": entry.name,
            "player": entry.name if entry.player_id else None,
            "score": result.score,
            "place": result.place,
            "forfeit": result.forfeit,
        }
        for seat, (entry, result) in enumerate(zip(entries, results, strict=True))
    ]
    data: TableConfirmed = {
        "event": event.slug,
        "name": event.name,
        "round": fixture.stage.number,
        "table": fixture.number or 0,
        "corrected": corrected,
        "seats": seats,
    }
    _notify(event, Topic.TABLE_CONFIRMED, lambda: data)


def announced(announcement: Announcement) -> None:
    _notify(announcement.competition, Topic.ANNOUNCEMENT, lambda: _announced(announcement))


def forget_names() -> None:
    """After an account is deleted, words the stored messages as they would be worded now."""
    for data in rewritten(Topic.ANNOUNCEMENT):
        data |= _announced(Announcement.objects.get(pk=data["id"]))
    for data in rewritten(Topic.TABLE_CONFIRMED):
        ids = [seat["entrant"] for seat in data["seats"]]
        entries = Entry.objects.select_related("player").in_bulk(ids)
        for seat in data["seats"]:
            entry = entries.get(seat["entrant"])
            if entry and entry.player and entry.player.deleted_at:
                seat |= {"name": entry.name, "player": entry.name}


def rewritten(topic: Topic) -> Iterator[Data]:
    """Each stored message's `data`, once for all its hooks. What the caller changes is kept."""
    stored: QuerySet[Delivery] = Delivery.objects.filter(topic=topic)
    for body in list(stored.values_list("body", flat=True).distinct()):
        message = msgspec.json.decode(body)
        yield message["data"]
        if (reworded := msgspec.json.encode(message).decode()) != body:
            stored.filter(body=body).update(body=reworded, answer="")


def _notify(competition: Competition, topic: Topic, data: Callable[[], object]) -> None:
    outbox.notify(Hook.objects.filter(followers(competition)), topic, data)


def _of_stage(competition: Competition, stage: Stage) -> OfStage:
    played = stage.fixtures.exclude(match=None).values_list("match_id", flat=True)
    return {
        "name": competition.name,
        "game": competition.game,
        "number": stage.number,
        "matches": [match for match in played if match],
    }


def _announced(announcement: Announcement) -> Announced:
    competition = announcement.competition
    return {
        "id": announcement.pk,
        "league": naming(competition).get("league"),
        "event": naming(competition).get("event"),
        "name": competition.name,
        "text": announcement.text,
        "by": announcement.by.username,
    }
