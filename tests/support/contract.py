"""The OpenAPI document as a judge of what the server really sends."""

import re
from functools import cache

import jsonschema_rs

from config.openapi.document import current


def closed(node):
    """The published document lets answers gain fields. Here one that it lacks is a fault."""
    if isinstance(node, list):
        return [closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    shut = (
        {"additionalProperties": False}
        if node.get("type") == "object" and "properties" in node
        else {}
    )
    return shut | {key: closed(value) for key, value in node.items()}


@cache
def document():
    return closed(current())


_validators = {}


def conforms(value, schema):
    """Raises unless it does."""
    if (key := repr(schema)) not in _validators:
        whole = schema | {"components": document()["components"]}
        _validators[key] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
    _validators[key].validate(value)
    return value


def answer(response):
    """The JSON of a response to Django's test client, which must be as its route describes."""
    asked, paths = response.request, document()["paths"]
    path = next(p for p in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", p), asked["PATH_INFO"]))
    told = paths[path][asked["REQUEST_METHOD"].lower()]["responses"][str(response.status_code)]
    return conforms(response.json(), told["content"][response["Content-Type"]]["schema"])
