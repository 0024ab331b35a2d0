"""Turn-based seeks: the part of quick play that needs no page."""

from typing import TypedDict

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.errors import RequestError
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import ClockField, GameField, GameFilter, Strict, StrictView, page
from games.boards.registry import BOARDS
from games.clocks.pace import DAY, Clock
from games.matchmaking import quick_play
from games.models import Seek
from games.schemas import GameId, Moment


class NewSeek(Strict):
    game = GameField()
    seats = serializers.IntegerField(help_text="One of the game's `seats`.")
    clock = ClockField(help_text="With a bank of 12 hours or more.")


class SeekDetail(TypedDict):
    """A player waits for others who want the same game, seats and clock."""

    id: int
    player: str
    mine: bool
    game: GameId
    seats: int
    clock: Clock
    expires_at: Moment | None
    match: str | None
    """The match that began, if this seek completed its table."""


class Seeks(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="listSeeks",
        summary="List your seeks, and others' that you could join",
        tags=["Playing"],
        parameters=[GameFilter],
        responses={200: Page[SeekDetail]},
    )
    def get(self, request: Request) -> Response:
        query, reader = GameFilter.read_query(request), request.user.pk
        wanted = {"game": query["game"]} if "game" in query else {}
        own, others = (
            of(reader).filter(**wanted) for of in (quick_play.seeks_of, quick_play.open_to)
        )
        seeks = [*own, *others[: query["offset"] + query["limit"] + 1]]
        return Response(page(request, query, seeks, lambda seek: _detail(seek, reader)))

    @extend_schema(
        operation_id="addSeek",
        summary="Seek a turn-based match",
        tags=["Playing"],
        request=NewSeek,
        responses={201: SeekDetail, 409: conflicts("too_many_seeks")},
        examples=[
            request_example({"game": next(iter(BOARDS)), "seats": 3, "clock": {"bank": DAY}})
        ],
    )
    def post(self, request: Request) -> Response:
        """A match starts when enough players seek the same. Seeking it again renews your seek."""
        seek = quick_play.add(caller(request), **NewSeek.read(request.data))
        return Response(_detail(seek, request.user.pk), 201)


class OwnSeek(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="cancelSeek",
        summary="Stop seeking",
        tags=["Playing"],
        responses={204: None, 409: conflicts("already_started")},
    )
    def delete(self, request: Request, number: int) -> Response:
        if match := quick_play.cancel(caller(request), number):
            words = _("You have been seated already, in the match %s.") % match
            raise RequestError(409, "already_started", words)
        return Response(status=204)


def _detail(seek: Seek, reader: int | None) -> SeekDetail:
    return {
        "id": seek.pk,
        "player": seek.player.username,
        "mine": seek.player_id == reader,
        "game": seek.game,
        "seats": seek.seats,
        "clock": seek.clock,
        "expires_at": seek.expires_at,
        "match": seek.match_id,
    }
