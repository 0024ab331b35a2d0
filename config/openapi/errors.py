"""The error responses that routes have in common."""

import json

from accounts.lib.errors import RequestError, invalid, too_large
from config.api.problems import problem
from config.openapi.components import Schema

_DESCRIPTIONS = {
    400: "`invalid`: a field or parameter is unknown or wrong. `illegal_move`: the rules say no.",
    401: "`not_authenticated`, or `bad_token` for one that is unknown or revoked.",
    403: "It is not yours to do or see: `missing_scope`, `not_seated`, `sealed` and the like. "
    "Any route gives `suspended` to a suspended account.",
    404: "`not_found`: there is no such thing, or it is private.",
    409: "`game_unavailable`: it needs the rules of a game that is not installed.",
    413: "`too_large`: the body is over 64 KB.",
    429: "`throttled`: wait for `Retry-After` seconds.",
    503: "`unavailable`: send a move again. Anything else may have been stored, so look first.",
}
_OF_ONE_GAME = ("/api/v1/matches/", "/api/v1/leagues/", "/api/v1/events/")
"""Making or using one of these may need its game's rules. Listing them does not."""


def responses(method: str, path: str, own: dict[int, str], schema: Schema) -> dict[str, Schema]:
    """A route's errors: those in `own`, by status, and the common ones that it can give."""
    common = dict(_DESCRIPTIONS)
    if "{" not in path:
        del common[404]
    if not path.startswith(_OF_ONE_GAME) or (method == "GET" and "{" not in path):
        del common[409]
    if method == "GET":
        del common[413]
    examples = {
        400: invalid("limit: Ensure this value is less than or equal to 1000."),
        413: too_large(),
        429: RequestError(429, "throttled", "Too many requests. Wait 12 seconds.", retry_after=12),
    }
    found: dict[str, Schema] = {}
    for status in sorted(own | common):
        example = (
            {"example": json.loads(problem(examples[status]).content)} if status in examples else {}
        )
        found[str(status)] = {
            "description": f"{own.get(status, '')} {common.get(status, '')}".strip(),
            "content": {"application/problem+json": {"schema": schema, **example}},
        }
        if status in (429, 503):
            header = {"required": True, "schema": {"type": "integer"}}
            found[str(status)]["headers"] = {"Retry-After": header}
    return found
