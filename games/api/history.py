"""The public history, by cursor."""

import re
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from accounts.lib.errors import invalid
from accounts.models import Player
from games import signals
from games.api.schemas import HistoryPage
from games.api.serializers import GAME_HELP, GameField, Limited, next_url
from games.history import feed
from games.history.summary import summaries
from games.models import Appearance, Match


def cursor_at(position: int) -> str:
    return f"h{position}"


class CursorField(serializers.CharField):
    def to_internal_value(self, data: Any) -> Any:
        if not re.fullmatch(r"h[0-9]{1,18}", data) or int(data[1:]) > feed.head():
            raise serializers.ValidationError(_("This site gave out no such cursor."))
        if feed.was_lost(int(data[1:])):
            message = _("This site was restored from before that cursor. Start your copy again.")
            raise serializers.ValidationError(message)
        return int(data[1:])

    def run_validators(self, value: Any) -> None:
        """Skips CharField's validators: the value is a checked number by now."""


class MomentField(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        # A plus sign that was not escaped in the address arrives as a space.
        return super().to_internal_value(
            re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value)
        )


class HistoryQuery(Limited):
    cursor = CursorField(
        required=False, help_text="From an earlier response: only what has changed since."
    )
    game = GameField(required=False, help_text=GAME_HELP)
    player = serializers.CharField(
        max_length=100, required=False, help_text="Anyone who held a seat."
    )
    league = serializers.SlugField(max_length=50, required=False, help_text="A league's slug.")
    event = serializers.SlugField(max_length=50, required=False, help_text="An event's slug.")
    since = MomentField(required=False, help_text="Finished at or after this moment.")
    until = MomentField(required=False, help_text="Finished before this moment.")


def of_competition(query: dict[str, Any]) -> dict[str, str]:
    """The lookups for a query's `league` and `event`, each of which must exist."""
    for kind, message in (
        ("league", _("league: No league has the slug “%s”.")),
        ("event", _("event: No event has the slug “%s”.")),
    ):
        if kind in query and not _is_competition(kind, query[kind]):
            raise invalid(message % query[kind])
    return {kind: query[kind] for kind in ("league", "event") if kind in query}


def filtered(query: dict[str, Any]) -> QuerySet[Match]:
    lookups = {"game": "game", "since": "finished_at__gte", "until": "finished_at__lt"}
    matches = feed.public().filter(**of_competition(query))
    matches = matches.filter(**{v: query[k] for k, v in lookups.items() if k in query})
    if "player" in query:
        # By id, so that the database can plan for this player, and a new name changes no export.
        named = list(Player.named(query["player"]).values_list("id", flat=True))
        if not named:
            raise invalid(_("player: No player is called “%s”.") % query["player"][:40])
        theirs = Appearance.objects.filter(player__in=named, position__gt=query.get("cursor", 0))
        matches = matches.filter(history_position__in=theirs.values("position"))
    return matches


def _is_competition(kind: str, slug: str) -> bool:
    return Match.objects.filter(**{kind: slug}).exists() or signals.competition_exists(kind, slug)


def history_page(request: Request) -> HistoryPage:
    query = HistoryQuery.read_query(request)
    found, position, more = feed.page(filtered(query), query.get("cursor", 0), query["limit"])
    return {
        "results": summaries(found),
        "next": next_url(request, "cursor", cursor_at(position)) if more else None,
        "cursor": cursor_at(position),
    }
