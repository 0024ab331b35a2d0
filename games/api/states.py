"""Any position of a finished match, so that a client needs no rules of its own."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.lib.errors import RequestError, invalid
from games.api.schemas import Position, conflicts
from games.api.serializers import Invitation
from games.history import replays
from games.rules.replay import replay


class StateQuery(Invitation):
    seat = serializers.IntegerField(
        min_value=0, required=False, help_text="See it as this seat did, and not as a spectator."
    )


class State(APIView):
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
        if (seat := query.get("seat")) is not None and seat >= match.seat_count:
            raise invalid(_("This match has the seats 0 to %d.") % (match.seat_count - 1))
        log = list(match.moves.values("seat", "move", "at"))
        if n > len(log):
            raise RequestError(404, "not_found", _("This match has the states 0 to %d.") % len(log))
        played = [(entry["seat"], entry["move"]) for entry in log[:n]]
        seed, rules = bytes.fromhex(match.seed), match.rules
        state, _forfeited = replay(rules, seed, match.seat_count, match.options, played)
        return Response(
            Position(
                {
                    "id": match.id,
                    "game": match.game,
                    "n": n,
                    "last": len(log),
                    "seat": seat,
                    "entry": log[n - 1] if n else None,
                    "awaiting": rules.awaiting(state),
                    "view": rules.view(state, seat),
                }
            )
        )
