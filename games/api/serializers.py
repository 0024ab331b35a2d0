"""Reading bodies and query strings strictly, and paginating lists."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.lib.errors import invalid
from accounts.lib.parsing import shaped
from games.api.schemas import Item, Page
from games.boards.board import Board
from games.boards.registry import BOARDS, uninstalled
from games.clocks.pace import LONGEST_BANK, Clock

Row = TypeVar("Row")

GAME_HELP = "A game's id."
LIMIT_HELP = "The most to give."


class Strict(serializers.Serializer[Any]):
    """Rejects unknown names, since ignoring a misspelt one would silently give a wrong result."""

    @classmethod
    def read(cls, body: Mapping[str, Any]) -> dict[str, Any]:
        # DRF is made for forms, and would take "no" for false and 3.0 or "3" for 3.
        for name, field in cls().fields.items():
            if body.get(name) is not None:
                shaped(body[name], _json_type(field), name)
        return cls._validate(body)

    @classmethod
    def _validate(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        serializer = cls(data=data)
        if unknown := sorted(set(data) - set(serializer.fields)):
            known = ", ".join(serializer.fields) or _("none")
            message = _("“%(name)s” is not known here. Known: %(known)s.")
            raise invalid(message % {"name": unknown[0][:40], "known": known})
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    @classmethod
    def read_query(cls, request: Request) -> dict[str, Any]:
        for name, values in request.query_params.lists():
            if len(values) > 1:
                raise invalid(_("Give “%s” only once.") % name[:40])
        return cls._validate(request.query_params.dict())


class Invitation(Strict):
    invitation = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=100,
        help_text="From a private match's detail, for a reader who has no seat in it.",
    )


class StrictView(APIView):
    """Refuses the query string of a request that writes. A GET reads its own, with `read_query`.

    A client may send a match's invitation to all of that match's routes.
    """

    write_query: type[Strict] | None = None
    """For the rare write that takes more."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = request.method
        if request.query_params and method not in SAFE_METHODS and method in self.allowed_methods:
            usual = Invitation if "match_id" in kwargs else Strict
            (self.write_query or usual).read_query(request)


def _json_type(field: object) -> Any:
    match field:
        case serializers.BooleanField():
            return bool
        case serializers.IntegerField():
            return int
        case serializers.FloatField():
            return float
        case serializers.CharField():
            return str
        case serializers.ListField(child=serializers.FloatField()):
            return list[float]
    return Any


class NewClock(Struct, forbid_unknown_fields=True):
    """In seconds. Each turn adds `increment`, up to the `bank` that a seat began with."""

    bank: Annotated[float, Meta(extra_json_schema={"minimum": 1, "maximum": LONGEST_BANK})]
    increment: Annotated[float, Meta(extra_json_schema={"minimum": 0, "maximum": LONGEST_BANK})] = 0


class ClockField(serializers.JSONField):
    schema_type = NewClock

    def to_internal_value(self, data: Any) -> Any:
        given: NewClock = shaped(data, NewClock, "clock")
        return Clock(given.bank, given.increment)


class GameField(serializers.ChoiceField):
    """Also takes the slug of an uninstalled game, whose results are still there."""

    def __init__(self, rated_only: bool = False, **options: Any) -> None:
        self.rated_only = rated_only
        super().__init__(self._slugs(BOARDS), **options)

    def to_internal_value(self, data: Any) -> Any:
        gone = data not in list(BOARDS) and data in self._slugs(uninstalled())
        return data if gone else super().to_internal_value(data)

    def _slugs(self, boards: Mapping[str, Board]) -> list[str]:
        return [
            s for s, board in boards.items() if not (self.rated_only and board.game.cooperative)
        ]


class Limited(Strict):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100, help_text=LIMIT_HELP)


class Paged(Limited):
    offset = serializers.IntegerField(
        min_value=0,
        max_value=10**9,
        default=0,
        help_text="How many to skip. Following `next` sets it for you.",
    )


class GameFilter(Paged):
    game = GameField(required=False, help_text=GAME_HELP)


def page(
    request: Request,
    query: Mapping[str, Any],
    rows: QuerySet[Any, Row] | Sequence[Row],
    describe: Callable[[Row], Item],
) -> Page[Item]:
    end = query["offset"] + query["limit"]
    found = list(rows[query["offset"] : end + 1])
    more = len(found) > query["limit"]
    return {
        "results": [describe(row) for row in found[: query["limit"]]],
        "next": next_url(request, "offset", end) if more else None,
    }


def next_url(request: Request, name: str, value: str | int) -> str:
    return replace_query_param(request.build_absolute_uri(), name, value)
