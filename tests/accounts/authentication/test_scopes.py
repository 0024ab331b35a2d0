import re

import pytest
from rest_framework.permissions import AllowAny
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import scopes, tokens
from accounts.authentication.api import BearerAuthentication
from tests.support.cast import refusal
from tests.support.routes import every_route

READING = ("GET", "HEAD", "OPTIONS")
STAND_INS = {"kind": "leagues", "int": "1"}


def operations():
    """A view that is not DRF's knows no tokens, so none can act through it."""
    for _, pattern, callback in every_route():
        if pattern.startswith("api/") and (view := getattr(callback, "cls", None)):
            path = re.sub(r"<(\w+)[^>]*>", lambda m: STAND_INS.get(m[1], "x"), f"/{pattern}")
            view = view(**callback.initkwargs)
            yield from ((method, path, view) for method in view.allowed_methods)


def test_every_route_names_a_scope_and_refuses_a_token_without_it(ada, client):
    def without(scope):
        return tokens.issue(ada.player, scope, set(tokens.EVERY_SCOPE) - {scope})

    lacking = {scope: without(scope) for scope in tokens.EVERY_SCOPE}
    reader, writes_that_read = tokens.issue(ada.player, "reader", []), []
    for method, path, view in operations():
        scope = scopes.needed(view, method)
        assert scope, f"{type(view).__name__} needs a `scope` for {method} {path}"
        if scope == "read":
            writes_that_read += [path] * (method not in READING)
            continue
        assert BearerAuthentication in view.authentication_classes
        second = getattr(view, "organisers_scope", None)
        for token in (reader,) if second else (reader, lacking[scope]):
            answer = client.generic(method, path, headers={"Authorization": f"Bearer {token}"})
            assert refusal(answer) == (403, "missing_scope"), (method, path)
            assert answer.json()["scope"] == scope
    assert writes_that_read == ["/api/v1/games/x/score/"]


def test_a_route_that_names_no_scope_takes_no_token(ada, rf):
    class Forgetful(APIView):
        permission_classes = [AllowAny]

        def post(self, request):
            return Response()

    answer = Forgetful.as_view()(rf.post("/", headers={"Authorization": f"Bearer {ada.token}"}))
    assert (answer.status_code, b"missing_scope" in answer.content) == (403, True)


@pytest.mark.parametrize(("scope", "table", "league"), [("play", 201, 403), ("organise", 403, 201)])
def test_a_scope_opens_its_own_routes_only(ada, scope, table, league):
    ada.http.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(ada.player, 'one', [scope])}"
    terms = {"game": "two-cities", "seats": 3}
    assert ada.post("matches/", **terms).status_code == table
    assert ada.post("leagues/", slug="ladder", name="Ladder", **terms).status_code == league
    assert ada.get("me/").json()["token"] == {"name": "one", "scopes": ["read", scope]}
