"""The problem documents that a route can answer with."""

import json

from accounts.lib.errors import RequestError, invalid, too_large
from config.api.problems import Problem, problem
from config.openapi.components import Schema
from config.openapi.operation import Operation
from config.openapi.shapes import Shapes

_MEANINGS = {
    400: "`invalid`: a field or parameter is unknown or wrong. `illegal_move`: the rules say no.",
    401: "`not_authenticated`, or `bad_token` for one that is unknown or revoked.",
    403: "It is not yours to do or see: `missing_scope`, `not_seated`, `sealed` and the like. "
    "Any route gives `suspended` to a suspended account.",
    404: "`not_found`: there is no such thing, or it is private.",
    413: "`too_large`: the body is over 64 KB.",
    429: "`throttled`: wait for `Retry-After` seconds.",
    503: "`unavailable`: send a move again. Anything else may have been stored, so look first.",
}


def responses(operation: Operation, shapes: Shapes) -> dict[str, Schema]:
    meanings = dict(_MEANINGS)
    if "{" not in operation.path:
        del meanings[404]
    if operation.method == "GET":
        del meanings[413]
    if operation.conflicts:
        codes = ", ".join(f"`{code}`" for code in operation.conflicts)
        meanings[409] = f"Not as things stand. The codes include {codes}."
    examples = {
        400: invalid("limit: Ensure this value is less than or equal to 1000."),
        413: too_large(),
        429: RequestError(429, "throttled", "Too many requests. Wait 12 seconds.", retry_after=12),
    }
    return {
        str(status): _response(status, words, shapes.of(Problem), examples.get(status))
        for status, words in sorted(meanings.items())
    }


def _response(status: int, words: str, schema: Schema, example: RequestError | None) -> Schema:
    shown = {"example": json.loads(problem(example).content)} if example else {}
    response: Schema = {
        "description": words,
        "content": {"application/problem+json": {"schema": schema, **shown}},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": {"required": True, "schema": {"type": "integer"}}}
    return response
