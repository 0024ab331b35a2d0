"""Storing a message in the transaction of what it reports, so it is neither lost nor false."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.lib import background
from games import signals
from games.history.summary import summary
from games.models import Match, Seat
from games.models.webhooks import Delivery, Hook, Topic
from games.play.store import sql
from games.webhooks import tasks
from games.webhooks.payloads import TurnStarted


def notify(hooks: QuerySet[Hook], topic: Topic, data: Callable[[], object]) -> None:
    """Stores a message for each hook that asked for the topic. With none, `data` is not called."""
    listening = hooks.filter(active=True, owner__is_active=True)
    if wanting := [hook for hook in listening if hook.wants(topic)]:
        store(wanting, topic, data())


def store(hooks: Iterable[Hook], topic: str, data: object) -> list[Delivery]:
    now, topic = timezone.now(), str(topic)
    body = msgspec.json.encode({"type": topic, "timestamp": now, "data": data}).decode()
    stored = Delivery.objects.bulk_create(
        Delivery(hook=hook, topic=topic, body=body, due_at=now) for hook in hooks
    )
    for delivery in stored:
        transaction.on_commit(partial(background.queue, tasks.deliver, delivery.hook_id))
    return stored


@receiver(signals.match_finished)
def match_finished(match: Match, **_: Any) -> None:
    """A sealed match comes here only at its unsealing."""
    followers = Q(owner__in=match.seats.values("player"), league="", event="")
    if not match.private:
        followers |= Q(league=match.league) if match.league else Q()
        followers |= Q(event=match.event) if match.event else Q()
    notify(
        Hook.objects.filter(followers),
        Topic.MATCH_FINISHED,
        lambda: summary(match, match.load_seats()),
    )


@receiver(signals.turn_began)
def turn_began(match: Match, seats: list[Seat], **_: Any) -> None:
    # Plain SQL, as in `play.store.sql`: this runs within a move, and nearly always finds nothing.
    marks = ", ".join(["%s"] * len(seats))
    owned = f"SELECT owner_id FROM games_hook WHERE active AND owner_id IN ({marks})"
    (found,) = sql.run((owned, [seat.player_id for seat in seats]))
    owners = {owner for (owner,) in found}
    for seat in seats:
        if seat.player_id in owners:
            here = Q(league="", event="") | Q(league=match.league, event=match.event)
            hooks = Hook.objects.filter(here, owner=seat.player_id)
            notify(hooks, Topic.TURN_STARTED, partial(_turn, match, seat))


def _turn(match: Match, seat: Seat) -> TurnStarted:
    """Nothing of the position, so a receiver holds no secret of a match in play."""
    return {
        "id": match.id,
        "game": match.game,
        "league": match.league or None,
        "event": match.event or None,
        "player": seat.name,
        "seat": seat.number,
        "turn": seat.turn,
    }
