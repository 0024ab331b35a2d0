"""Teaches drf-spectacular our routes. It reads the serializers, and msgspec the answers."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.drainage import warn
from drf_spectacular.generators import EndpointEnumerator, SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework.permissions import AllowAny, IsAuthenticated

from accounts import scopes
from config.openapi import refusals
from config.openapi.components import Schema
from config.openapi.operation import Operation
from config.openapi.routes import OPERATIONS, PARAMETERS
from config.openapi.shapes import Shapes
from games.api.serializers import ClockField, Invitation, NewClock, Strict
from games.rules.registry import SLUGS
from games.schemas import GameOptions


class Routes(EndpointEnumerator):
    def get_api_endpoints(self, patterns: Any = None, prefix: str = "") -> list[Any]:
        """A route that serves several kinds of thing is listed once for each."""
        found = {(each[2], each[0]): each for each in super().get_api_endpoints(patterns, prefix)}
        described = {key: (each.method, each.template) for key, (_, each) in OPERATIONS.items()}
        for method, path in found.keys() ^ set(described.values()):
            warn(f"{method} {path} is either not served, or not described in config/openapi.")
        return [
            (path, *found[route][1:]) for (_, path), route in described.items() if route in found
        ]


class Generator(SchemaGenerator):
    endpoint_inspector_cls = Routes

    def __init__(self) -> None:
        super().__init__()
        self.shapes = Shapes()

    def create_view(self, callback: Any, method: str, request: Any = None) -> Any:
        view = super().create_view(callback, method, request)
        self._set_schema_to_view(view, Inspector(self.shapes))
        return view


class Inspector(AutoSchema):
    def __init__(self, shapes: Shapes) -> None:
        super().__init__()
        self.shapes = shapes

    @property
    def told(self) -> Operation:
        return OPERATIONS[self.method, self.path][1]

    def get_operation_id(self) -> str:
        return self.told.name

    def get_summary(self) -> str:
        return self.told.summary

    def get_tags(self) -> list[str]:
        return [OPERATIONS[self.method, self.path][0]]

    def get_description(self) -> str:  # type: ignore[override]
        scope = scopes.needed(self.view, self.method)
        needs = "" if self._is_open() else f"A token needs the scope `{scope}`."
        return f"{self.told.words} {needs}".strip()

    def get_auth(self) -> list[dict[str, Any]]:
        ways: list[Schema] = [
            {"token": [str(scopes.needed(self.view, self.method))]},
            {"cookie": []},
        ]
        return [*ways, {}] if self._is_open() else ways

    def get_override_parameters(self) -> list[Any]:
        query = self.told.query or (Invitation if "{match_id}" in self.path else None)
        return [query] if query else []

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def _is_open(self) -> bool:
        asked = self.view.permission_classes
        return AllowAny in asked or (self.method == "GET" and IsAuthenticated not in asked)

    def _get_parameters(self) -> list[Schema]:
        parameters = super()._get_parameters()
        for each in parameters:
            if each["name"] not in PARAMETERS:
                warn(f"The parameter {each['name']} has no description.")
            each["description"] = PARAMETERS.get(each["name"], "")
            if each["name"] == "game" and each["in"] == "path":
                each["schema"] = {"type": "string", "enum": list(SLUGS)}
        return parameters

    def _get_request_body(self, direction: Any = "request") -> Schema | None:
        if (body := self.told.body) is None:
            return None
        if isinstance(body, type) and issubclass(body, Strict):
            schema = self._map_serializer(body(), direction) | {"additionalProperties": False}
            schema.pop("description", None)  # It is the docstring of Strict.
            self.shapes.add({body.__name__: schema})
            body, required = body.__name__, "required" in schema
        else:
            required = True
        shown = {"example": self.told.example} if self.told.example else {}
        content = {"application/json": {"schema": self.shapes.of(body), **shown}}
        return {"required": required, "content": content}

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        if isinstance(field, ClockField):
            return self.shapes.of([NewClock, None] if field.allow_null else NewClock)
        if field.field_name == "options":
            return self.shapes.of(GameOptions) | {"description": field.help_text}
        schema = super()._map_serializer_field(field, direction, bypass_extensions)
        schema.pop("x-spec-enum-id", None)
        return schema

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        told = self.told
        answer: Schema = {"description": HTTPStatus(told.status).phrase}
        if told.answer is not None:
            answer["content"] = {told.media: {"schema": self.shapes.of(told.answer)}}
            answer["content"] |= {
                media: {"schema": {"type": "string"}} for media in told.other_media
            }
        if told.headers:
            answer["headers"] = {
                name: {"description": words, "required": True, "schema": {"type": "string"}}
                for name, words in told.headers.items()
            }
        responses = {str(told.status): answer}
        if self.method == "GET" and not told.other_media:
            responses["304"] = {"description": "It still has the `ETag` sent as `If-None-Match`."}
        return responses | refusals.responses(told, self.shapes)
