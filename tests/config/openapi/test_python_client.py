"""A client that openapi-python-client generates from the document, used on the real routes."""

import importlib
import json
import random
import re
import subprocess
import sys
from itertools import product

import httpx
import pytest
from django.test import Client

from accounts.models import Player
from config.openapi.document import current
from games import tasks
from games.models import Hook
from games.rules.registry import GAMES
from games.schemas import schema_prefix
from tests.support import busy_site

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """The package's folder, and what the generator printed."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "schema.json").write_text(json.dumps(current()))
    (folder / "config.json").write_text('{"post_hooks": []}')  # They only format the code.
    options = "--path schema.json --config config.json --meta none --fail-on-warning"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder / "plaza_client", done.stdout + done.stderr


def snake(name):
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


@pytest.fixture(scope="module")
def api(generated):
    """Gives an operation's function by its id."""

    def function(operation_id):
        [path] = generated[0].glob(f"api/*/{snake(operation_id)}.py")
        return importlib.import_module(f"plaza_client.api.{path.parent.name}.{path.stem}")

    return lambda operation_id: function(operation_id).sync_detailed


def connect(token):
    """The generated client, with Django's test client in place of the network."""

    def serve(request):
        response = Client().generic(
            request.method,
            request.url.raw_path.decode(),
            request.content,
            "application/json",
            headers=dict(request.headers),
        )
        # An export's stream has tests of its own.
        body = b"" if response.streaming else response.content
        return httpx.Response(response.status_code, headers=list(response.items()), content=body)

    return importlib.import_module("plaza_client").AuthenticatedClient(
        "http://testserver",
        token=token,
        headers={"Accept-Encoding": "identity"},
        raise_on_unexpected_status=True,
        httpx_args={"transport": httpx.MockTransport(serve)},
    )


def whole(response):
    """Its model, which must hold all that was sent, and each field under a name of its own."""
    assert same_moments(response.parsed.to_dict()) == same_moments(json.loads(response.content))
    assert not getattr(response.parsed, "additional_properties", None)
    return response.parsed


def same_moments(data):
    return re.sub(r'(\.0+)?(Z|\+00:00)"', '"', json.dumps(data, sort_keys=True))


def operations(*methods):
    for path, described in current()["paths"].items():
        yield from ((path, op) for method, op in described.items() if method in methods)


def test_every_route_has_a_function_and_no_socket_has(generated):
    package, printed = generated
    assert "warning" not in printed.lower()
    made = {path.stem for path in package.glob("api/*/*.py")} - {"__init__"}
    routes = operations("get", "post", "put", "patch", "delete")
    assert made == {snake(operation["operationId"]) for _, operation in routes}
    assert "watch_match" not in made


def test_it_reads_every_list_and_record_and_is_told_when_nothing_changed(api, db):
    real = busy_site.fill() | {"game": list(GAMES)}
    owner = Player.objects.get(username="ada")
    Hook.objects.create(pk=1, owner=owner, url="http://127.0.0.1/", topics=[], active=False)
    client, unread = connect(real["token"]), set()
    for path, operation in operations("get"):
        read, names = api(operation["operationId"]), re.findall(r"{(\w+)}", path)
        choices = list(product(*(busy_site.things(real, path)[name] for name in names)))
        served = 0
        for values in choices:
            response = read(*values, client=client)
            if response.status_code != 200:
                assert whole(response).code, path
                continue
            served += 1
            if "304" in operation["responses"]:
                whole(response)
                again = read(*values, client=client, if_none_match=response.headers["ETag"])
                # A running clock changes a response between two reads.
                assert again.status_code == 304 or again.content != response.content, path
            if served == len(GAMES):
                break
        if not served:
            unread.add(operation["operationId"])
    assert unread <= {"getAnalysis", "getHint"}  # These read what must first be asked for.


@pytest.mark.parametrize("game", GAMES)
def test_it_plays_a_match(game, api, ada, bo):
    models, chance = importlib.import_module("plaza_client.models"), random.Random(1)
    clients = host, guest = connect(ada.token), connect(bo.token)
    table = getattr(models, f"{schema_prefix(game)}NewTable")(game=game, seats=2, seed="07" * 32)
    match = whole(api("openTable")(client=host, body=table)).id
    whole(api("joinTable")(match, client=guest))
    view = whole(api("getView")(match, client=host))
    while view.awaiting:
        client = clients[view.awaiting[0]]
        if not view.legal or view.seat != view.awaiting[0]:
            view = whole(api("getView")(match, client=client))
        move = models.MoveRequest(turn=view.turn, move=chance.choice(view.legal))
        view = whole(api("makeMove")(match, client=client, body=move))
    tasks.score(match)
    detail = whole(api("getMatch")(match, client=guest))
    assert type(detail).__name__ == f"{schema_prefix(game)}MatchDetail"
    assert detail.status == "finished"
    late = api("makeMove")(match, client=client, body=models.MoveRequest(turn=0, move=move.move))
    assert (late.status_code, whole(late).code) == (409, "turn_conflict")
