"""Extends drf-spectacular, so that `@extend_schema` takes msgspec types as well as serializers.

In `request` and `responses`, a list of types means any one of them, and a string names a component.
A serializer's field may have a msgspec type as its `schema_type`.

A view that serves several kinds of thing has `schema_variants()`, and is listed once for each dict
that it returns. The dict fills the `{placeholders}` in the path and in the decorator's strings.
"""

import inspect
import re
from http import HTTPStatus
from typing import Any

from drf_spectacular.drainage import warn
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.serializers import SerializerMetaclass

from accounts.authentication import scopes
from config.api.problems import Problem
from config.openapi import errors
from config.openapi.components import Components, Schema
from games.api.serializers import GAME_HELP, Invitation
from games.rules.registry import SLUGS

# Each means the same on every route. A query parameter is described by its `help_text`.
PATH_PARAMETERS = {
    "entrant": "An entrant's id.",
    "claim": "The claim's id.",
    "game": GAME_HELP,
    "match_id": "A match's id.",
    "n": "How many entries of the log have been played, from 0.",
    "circuit": "The circuit's slug.",
    "name": "A player's name, in any case.",
    "number": "Its number, from 1.",
    "other": "Another player's name.",
    "slug": "The short name that it was founded with.",
    "table": "The table's number, from 1.",
}
IF_NONE_MATCH = {
    "in": "header",
    "name": "If-None-Match",
    "schema": {"type": "string"},
    "description": "The `ETag` of an earlier response, to get 304 if nothing has changed.",
}
ETAG = {
    "required": True,
    "schema": {"type": "string"},
    "description": "Send it back as `If-None-Match`.",
}


class Generator(SchemaGenerator):
    def __init__(self, components: Components) -> None:
        super().__init__()
        self.components = components

    def _get_paths_and_endpoints(self) -> list[Any]:
        routes: Any = self.endpoints
        endpoints = []
        for path, regex, method, callback in routes:
            variants: Any = getattr(callback.cls, "schema_variants", lambda: [{}])
            for variant in variants():
                view = self.create_view(callback, method)
                described = type("Described", (view.schema.__class__, Inspector), {})
                inspector = described(self.components, variant)
                self._set_schema_to_view(view, inspector)
                endpoints.append((inspector.fill(path), regex, method, view))
        return endpoints


class Inspector(AutoSchema):
    def __init__(self, components: Components, variant: dict[str, str]) -> None:
        super().__init__()
        self.components, self.variant = components, variant

    def fill(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return re.sub(r"{(\w+)}", lambda name: self.variant.get(name[1], name[0]), value)

    def get_operation(self, *args: Any, **kwargs: Any) -> Schema | None:
        if operation := super().get_operation(*args, **kwargs):
            for key in ("operationId", "summary"):
                operation[key] = self.fill(operation.get(key))
            operation["tags"] = [self.fill(tag) for tag in operation["tags"]]
            if "304" in operation["responses"]:
                operation["parameters"] = [*operation.get("parameters", ()), IF_NONE_MATCH]
            if not self._is_public():
                needs = f"A token needs the scope `{scopes.needed(self.view, self.method)}`."
                operation["description"] = f"{operation.get('description', '')} {needs}".strip()
        return operation

    def get_operation_id(self) -> str:
        """Generated clients depend on it, so none is made up from the path."""
        warn(f"{self.method} {self.path} needs @extend_schema with an operation_id.")
        return f"{self.method} {self.path}"

    def get_description(self) -> str:  # type: ignore[override]
        """The method's docstring, unwrapped. That of the view's class is not published."""
        docstring = inspect.getdoc(getattr(self.view, self.method.lower())) or ""
        return re.sub(r"(?<!\n)\n(?!\n)", " ", docstring)

    def get_auth(self) -> list[Schema]:
        scope = str(scopes.needed(self.view, self.method))
        ways: list[Schema] = [{"token": [scope]}, {"cookie": []}]
        return [*ways, {}] if self._is_public() else ways

    def get_override_parameters(self) -> list[Any]:
        return [Invitation] if "{match_id}" in self.path else []

    def _is_public(self) -> bool:
        classes = self.view.permission_classes
        return AllowAny in classes or (self.method == "GET" and IsAuthenticated not in classes)

    def _is_list_view(self, serializer: Any = None) -> bool:
        return False

    def _get_parameters(self) -> list[Schema]:
        parameters = super()._get_parameters()
        for each in parameters:
            if each["in"] == "path":
                each["description"] = PATH_PARAMETERS.get(each["name"])
                if each["name"] == "game":
                    each["schema"] = {"type": "string", "enum": list(SLUGS)}
            if not each.get("description"):
                warn(f"The parameter {each['name']} of {self.path} has no description.")
        return parameters

    def _get_request_body(self, direction: Any = "request") -> Schema | None:
        if self.method in ("GET", "DELETE") or not self.get_request_serializer():
            return None
        body, required, example = self.fill(self.get_request_serializer()), True, {}
        if isinstance(body, str):
            fields = self.components.named[body].get("properties", {}).items()
            example = {name: field["examples"][0] for name, field in fields if "examples" in field}
        elif isinstance(body, SerializerMetaclass):
            # Registered here, since drf-spectacular would add "Request" and "Patched" to its name.
            schema = self._map_serializer(body(), direction) | {"additionalProperties": False}
            schema.pop("description", None)  # It is the docstring of Strict.
            self.components.add({body.__name__: schema})
            body, required = body.__name__, "required" in schema
        content = {"schema": self.components.schema_of(body)}
        if example := next(
            (each.value for each in self.get_examples() if each.request_only), example
        ):
            content["example"] = example
        return {"required": required, "content": {"application/json": content}}

    def _map_serializer_field(
        self, field: Any, direction: Any, bypass_extensions: bool = False
    ) -> Any:
        if shape := getattr(field, "schema_type", None):
            schema = self.components.schema_of([shape, None] if field.allow_null else shape)
            return schema | ({"description": field.help_text} if field.help_text else {})
        schema = super()._map_serializer_field(field, direction, bypass_extensions)
        schema.pop("x-spec-enum-id", None)
        return schema

    def _get_response_for_code(
        self,
        serializer: Any,
        status_code: str,
        media_types: Any = None,
        direction: Any = "response",
    ) -> Any:
        if int(status_code) >= 400:
            return {"description": serializer.description}
        schema = serializer and self.components.schema_of(self.fill(serializer))
        response = super()._get_response_for_code(schema, status_code, media_types, direction)
        return response | {"description": HTTPStatus(int(status_code)).phrase}

    def _get_response_bodies(self, direction: Any = "response") -> Schema:
        responses = super()._get_response_bodies(direction)
        own = {int(s): responses.pop(s)["description"] for s in list(responses) if int(s) >= 400}
        # Only JSON has an ETag. The rest is streamed.
        if self.method == "GET" and "application/json" in responses["200"].get("content", ()):
            responses["304"] = {"description": "It still has the `ETag` sent as `If-None-Match`."}
            for status in ("200", "304"):
                responses[status].setdefault("headers", {})["ETag"] = ETAG
        schema = self.components.schema_of(Problem)
        return responses | errors.responses(self.method, self.path, own, schema)
