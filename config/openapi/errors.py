"""The error responses that routes have in common."""

import json
import re

from accounts.lib.errors import RequestError, invalid, too_large
from config.api.problems import problem
from config.openapi.components import Schema

_DESCRIPTIONS = {
    400: "`invalid`: a field or parameter is unknown or wrong. `illegal_move`: the rules say no.",
    401: "`not_authenticated`, or `bad_token` for one that is unknown or revoked.",
    403: "It is not yours to do or see. The codes include {codes}.",
    404: "`not_found`: there is no such thing, or it is private.",
    409: "`game_unavailable`: it needs the rules of a game that is not installed.",
    413: "`too_large`: the body is over 64 KB.",
    429: "`throttled`: wait for `Retry-After` seconds.",
    500: "`server_error`: a fault of ours.",
    502: "`unavailable`: the proxy got no response, as during a restart. Treat it as a 503.",
    503: "`unavailable`: send a move again. Anything else may have been stored, so look first.",
}
_FORBIDDEN = {
    r"": "suspended missing_scope",
    r"^(?!GET)": "guest muted",
    r" matches/{": "not_seated sealed",
    r"POST matches/.*/(bots|invitation)/": "not_host",
    r"POST matches/.*/(join|rematch)/": "not_invited",
    r"POST matches/.*/chat/": "silenced",
    r"/hint/": "no_hints",
    r"POST .*/rulings/": "not_organiser own_table ruled_by_staff staff_only",
    r"POST (leagues|events|clubs)/.*/join/": "barred entry_closed",
    r"^(?!GET)\w+ (leagues|events)/{slug}/(?!join|leave|check-in)": "not_organiser",
    r"GET (leagues|events)/.*/(pairings|entrants|claims)/": "not_organiser",
    r" (leagues|events)/.*/chat/": "not_entered",
    r"/extra-time/": "staff_only",
    r"POST .*/entrants/.*(check-in|withdraw)/": "own_table",
    r"POST .*/(organisers|entrants|roster|members)/$": "not_approachable",
    r"/tables/{table}/(?!rulings)": "not_at_table own_report",
    r"^(?!GET)\w+ (clubs/{slug}/(?!join|leave)|(leagues|events)/({slug}/)?$)": "not_leader",
    r"GET clubs/.*/link/": "not_leader",
    r"POST webhooks/$": "reauthentication_required",
}
"""The codes of a 403, by a pattern for the routes, as in `POST matches/`, that can give them."""
_OF_ONE_GAME = ("/api/v1/matches/", "/api/v1/leagues/", "/api/v1/events/")
"""Making or using one of these may need its game's rules. Listing them does not."""


def responses(method: str, path: str, own: dict[int, str], schema: Schema) -> dict[str, Schema]:
    """A route's errors: those in `own`, by status, and the common ones that it can give."""
    common = dict(_DESCRIPTIONS)
    route = f"{method} {path.removeprefix('/api/v1/')}"
    codes = " ".join(codes for where, codes in _FORBIDDEN.items() if re.search(where, route))
    common[403] = common[403].format(
        codes=", ".join(map("`{}`".format, dict.fromkeys(codes.split())))
    )
    if "/tables/{table}/result/" in path:
        common[400] += " `implausible_score`: send it again with `checked` if it is right."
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
        if status in (429, 502, 503):
            header = {"required": True, "schema": {"type": "integer"}}
            found[str(status)]["headers"] = {"Retry-After": header}
    return found
