"""The analysis of the caller's own seat."""

from django.utils.translation import gettext as _
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import caller
from accounts.refusal import Refusal
from accounts.scopes import Scope
from games.analysis import asking
from games.api.queries import Invitation, Strict, StrictView


class Analysis(StrictView):
    permission_classes = [IsAuthenticated]
    scope = Scope.PLAY

    def get(self, request: Request, match_id: str) -> Response:
        Invitation.read_query(request)
        if not (report := asking.report(asking.require_seat(match_id, caller(request).pk))):
            raise Refusal(404, "not_found", _("You have not asked for an analysis of this match."))
        return Response(report)

    def post(self, request: Request, match_id: str) -> Response:
        Strict.read(request.data)
        seat = asking.require_seat(match_id, caller(request).pk)
        asking.ask(seat)
        return Response(asking.report(seat), status=202)
