import json
import re
import subprocess
import sys

import pytest
import schemathesis
from django.urls import resolve
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from config.openapi import each_game
from config.openapi.document import current, generate
from config.routing import routes
from games.api.matches import Tables
from games.rules.protocol import Game
from games.rules.registry import GAMES
from tests.support.contract import conforms
from tests.support.routes import every_route


@pytest.fixture(autouse=True)
def _no_warnings_yet():
    GENERATOR_STATS.reset()


@pytest.mark.slow
def test_it_is_valid_openapi_and_made_without_a_warning():
    document = generate()
    assert not GENERATOR_STATS
    assert document["openapi"] == "3.1.0"
    validate_schema(document)
    schemathesis.openapi.from_dict(document).validate()


def test_a_route_that_is_not_described_gives_a_warning(monkeypatch, capsys):
    monkeypatch.setattr(Tables, "get", lambda self, request: None)
    generate()
    assert GENERATOR_STATS
    assert "GET /api/v1/tables/ needs @extend_schema" in capsys.readouterr().err


def operations():
    paths = current()["paths"] | current()["x-websockets"]
    return [each for methods in paths.values() for each in methods.values()]


def test_every_operation_has_a_summary_and_is_listed_under_one_heading():
    for operation in operations():
        [tag] = operation["tags"]
        assert {"name": tag} in current()["tags"], operation["operationId"]
        assert re.fullmatch("[^{}]+", operation["summary"] or ""), operation["operationId"]


def test_a_routes_own_conflicts_are_listed_with_that_of_a_missing_game():
    def codes(method, path):
        conflict = current()["paths"][f"/api/v1/{path}"][method]["responses"].get("409", {})
        return re.findall(r"`(\w+)`", conflict.get("description", ""))

    assert codes("post", "matches/") == ["already_tried", "game_unavailable"]
    assert codes("get", "matches/{match_id}/view/") == ["game_unavailable"]
    assert codes("post", "webhooks/") == ["too_many_webhooks"]
    assert codes("get", "matches/") == []


def test_a_server_starts_without_the_generator():
    code = "import sys, config.asgi, config.urls; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "drf_spectacular.utils" in modules
    assert not {"drf_spectacular.openapi", "config.openapi.inspector"} & set(modules)


def test_every_route_and_socket_is_in_it():
    served = {str(route.pattern) for route in every_route()}
    api = {pattern for pattern in served if pattern.startswith("api/")}
    listed = {resolve(re.sub(r"{\w+}", "1", path)).route for path in current()["paths"]}
    assert api - listed == {"api/v1/schema/", "api/v1/docs/"}
    for socket in routes[:-1]:
        named = (path[1:].replace("{kind}", "events") for path in current()["x-websockets"])
        paths = (re.sub(r"{\w+}", "x", path) for path in named)
        assert any(socket.resolve(path) for path in paths), socket


def examples(node):
    if isinstance(node, dict):
        if "example" in node:
            yield node["example"], node["schema"]
        yield from ((each, node) for each in node.get("examples", ()))
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from examples(inner)


def test_every_example_fits_its_schema():
    found = [conforms(example, schema) for example, schema in examples(current())]
    assert len(found) > 100


def test_the_server_accepts_the_examples_of_founding(ada):
    for path in ("matches/", "leagues/", "events/"):
        body = current()["paths"][f"/api/v1/{path}"]["post"]["requestBody"]["content"]
        assert ada.post(path, body["application/json"]["example"]).status_code == 201


def test_names_are_fit_for_generated_code():
    names = [*current()["components"]["schemas"], *(each["operationId"] for each in operations())]
    assert [name for name in names if not name.isalnum()] == []
    assert len(set(names)) == len(names)


def test_one_games_move_is_not_taken_for_anothers():
    [envelope] = current()["components"]["schemas"]["CitiesEnvelope"]["examples"]
    [move] = current()["components"]["schemas"]["TwoCitiesMove"]["examples"]
    any_game = {"$ref": "#/components/schemas/Envelope"}
    conforms(envelope, any_game)
    with pytest.raises(ValueError, match="oneOf"):
        conforms(envelope | {"legal": [move]}, any_game)


def test_a_new_game_gets_names_of_its_own():
    fourth = Game("old-town", range(2, 4), GAMES["cities"].versions, luck=1)
    names = each_game.own_schemas(fourth, {})
    assert {f"OldTown{part}" for part in each_game.PARTS} <= set(names)
    assert not set(names) & set(current()["components"]["schemas"])


def test_it_is_served_as_json_and_linked_from_every_page(stranger):
    assert stranger.get("schema/").json() == json.loads(json.dumps(current()))
    assert 'href="/api/v1/docs/"' in stranger.http.get("/").text
