"""A finished match: its timeline, its positions and its choices."""

from collections.abc import Mapping

from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import asker
from accounts.lib.errors import RequestError, invalid
from games import limits
from games.api.schemas import Position, conflicts
from games.api.serializers import LIMIT_HELP, Invitation, Paged, next_url, page
from games.history import replays
from games.models import Match
from games.schemas import GameId

MOST_VIEWS = 100


class ViewsQuery(Paged, Invitation):
    eyes = serializers.CharField(
        default="spectator",
        max_length=20,
        help_text="Whose view: a seat's number, `spectator`, or `all` for everything shown.",
    )
    limit = serializers.IntegerField(
        min_value=1, max_value=MOST_VIEWS, default=MOST_VIEWS, help_text=LIMIT_HELP
    )


class DecisionsQuery(Paged, Invitation):
    seat = serializers.IntegerField(min_value=0, required=False, help_text="Only this seat's.")
    limit = serializers.IntegerField(
        min_value=1, max_value=1000, default=1000, help_text=LIMIT_HELP
    )


class Timeline(Struct, frozen=True):
    """Every position of a finished match, from its start."""

    id: str
    game: GameId
    timeline: list[replays.Point]


class Frames(Struct, frozen=True):
    """Part of a finished match, as one reader saw it."""

    game: GameId
    results: list[replays.Frame]
    next: str | None
    """The address of the next page, or null on the last."""


class Choices(Struct, frozen=True):
    """The choices of a finished match, in order."""

    game: GameId
    results: list[replays.Choice]
    next: str | None
    """The address of the next page, or null on the last."""


class Replay(APIView):
    @extend_schema(
        operation_id="getTimeline",
        summary="Read a finished match's moves with the scores after each",
        tags=["Replay"],
        responses={200: Timeline, 409: conflicts("not_finished")},
    )
    def get(self, request: Request, match_id: str) -> Response:
        match = _finished(request, match_id, Invitation.read_query(request)["invitation"])
        return Response(Timeline(match.id, match.game, replays.timeline(match)))


# Each view differs little from the one before, so a page of them packs very small.
@method_decorator(gzip_page, name="dispatch")
class Views(APIView):
    @extend_schema(
        operation_id="listFrames",
        summary="See a finished match's positions, a page at a time",
        tags=["Replay"],
        parameters=[ViewsQuery],
        responses={200: Frames, 409: conflicts("not_finished")},
    )
    def get(self, request: Request, match_id: str) -> Response:
        query = ViewsQuery.read_query(request)
        match = _finished(request, match_id, query["invitation"])
        end = query["offset"] + query["limit"]
        frames = replays.frames(match, _eyes(match, query["eyes"]), query["offset"], end)
        following = next_url(request, "offset", end) if end <= match.moves.count() else None
        return Response(Frames(match.game, frames, following))


@method_decorator(gzip_page, name="dispatch")
class Decisions(APIView):
    @extend_schema(
        operation_id="listDecisions",
        summary="See what was offered and what was taken at each choice of a finished match",
        tags=["Replay"],
        parameters=[DecisionsQuery],
        responses={200: Choices, 409: conflicts("not_finished")},
    )
    def get(self, request: Request, match_id: str) -> Response:
        """Forced moves, optional moves and forfeits are left out."""
        query = DecisionsQuery.read_query(request)
        match = _finished(request, match_id, query["invitation"])
        seat = _seat(match, query)
        made = [each for each in replays.decisions(match) if seat in (None, each.seat)]
        return Response(Choices(match.game, **page(request, query, made, lambda each: each)))


def _seat(match: Match, query: Mapping[str, int]) -> int | None:
    return replays.require_seat(match, query["seat"]) if "seat" in query else None


def _finished(request: Request, match_id: str, invitation: str) -> Match:
    match, _seats = replays.finished(match_id, request.user.pk, invitation)
    limits.REPLAY_READS.spend(asker(request))
    return match


def _eyes(match: Match, text: str) -> replays.Eyes:
    known: list[replays.Eyes] = [*range(match.seat_count), "spectator", "all"]
    for eyes in known:
        if str(eyes) == text:
            return eyes
    raise invalid(_("eyes: choose from %s.") % ", ".join(map(str, known)))


class StateQuery(Invitation):
    seat = serializers.IntegerField(
        min_value=0, required=False, help_text="See it as this seat did, and not as a spectator."
    )


class State(APIView):
    """Any position of a finished match, so that a client needs no rules of its own."""

    @extend_schema(
        operation_id="getPosition",
        summary="See any position of a finished match",
        tags=["History"],
        parameters=[StateQuery],
        responses={200: Position, 409: conflicts("not_finished")},
    )
    def get(self, request: Request, match_id: str, n: int) -> Response:
        query = StateQuery.read_query(request)
        match, _seats = replays.finished(match_id, request.user.pk, query["invitation"])
        seat = _seat(match, query)
        log = list(match.moves.values("seat", "move", "at"))
        if n > len(log):
            raise RequestError(404, "not_found", _("This match has the states 0 to %d.") % len(log))
        (frame,) = replays.frames(match, "spectator" if seat is None else seat, n, n + 1)
        position: Position = {
            "id": match.id,
            "game": match.game,
            "n": n,
            "last": len(log),
            "seat": seat,
            "entry": log[n - 1] if n else None,
            "awaiting": frame.awaiting,
            "view": frame.view,
        }
        return Response(position)
