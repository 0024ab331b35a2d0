"""Every route's errors are in the document: those of its source, and those of the proxy."""

import re
import subprocess
from collections import defaultdict
from contextlib import suppress
from string import Template

import httpx
import pytest
from django.test import Client
from django.urls import resolve

from config.openapi.document import current
from games.api.playing import AddBot
from tests.support.contract import conforms, document
from tests.support.error_codes import raised_by
from tests.support.needs import need
from tests.support.ports import free_port
from tests.support.server import ROOT
from tests.support.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]


def routes():
    for path, methods in current()["paths"].items():
        address = re.sub(r"{\w+}", "1", path)
        yield from ((method, address, each["responses"]) for method, each in methods.items())


def described(responses, status, content_type, body):
    conforms(body, responses[str(status)]["content"][content_type]["schema"])
    return f"`{body['code']}`" in responses[str(status)]["description"]


def test_every_code_that_a_view_can_raise_is_named_on_a_route_that_can():
    """A 409's goes in the view's `conflicts`, and a 403's in `config/openapi/errors.py`."""
    named, raisers = set(), defaultdict(list)
    for method, address, responses in routes():
        for status, code in raised_by(resolve(address).func.cls, method):
            raisers[status, code].append(f"{method} {address}")
            if f"`{code}`" in responses.get(str(status), {}).get("description", ""):
                named.add((status, code))
    assert {error: where[:3] for error, where in raisers.items() if error not in named} == {}
    assert {(403, "not_host"), (409, "table_full")} <= raised_by(AddBot, "post")


def test_every_route_refuses_as_it_says(ada):
    callers = (Client(), Client(headers={"Authorization": "Bearer wrong"}), ada.http)
    for method, address, responses in routes():
        asked = [(caller, "?unknown=1", "") for caller in callers] + [(ada.http, "", "[" * 70_000)]
        for caller, query, body in asked[: 3 if method in ("get", "delete") else 4]:
            response = caller.generic(method.upper(), address + query, body, "application/json")
            got = (response.status_code, response["Content-Type"], response.json())
            assert described(responses, *got), (method, address, got)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """The shipped nginx configuration, with both of its servers down."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    site = Template((ROOT / "deploy/nginx.conf").read_text()).safe_substitute(
        PLAZA_LISTEN=f"listen 127.0.0.1:{port};",
        PLAZA_WEB1=f"unix:{folder}/1",
        PLAZA_WEB2=f"unix:{folder}/2",
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {paths}\n{site} }}"
    )
    command = [need("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False)

    def listening():
        with suppress(httpx.TransportError):
            return client.get("/").status_code

    with subprocess.Popen(command) as nginx, client:
        try:
            until(listening)
            yield client
        finally:
            nginx.terminate()


@pytest.mark.parametrize(("size", "status"), [(2, 502), (3 << 20, 413)])
def test_the_proxys_own_errors_are_problem_details(proxy, size, status):
    responses = document()["paths"]["/api/v1/matches/"]["post"]["responses"]
    for path in ("/api/v1/matches/", "/api/v1/players/ada.html", "/ws/me/"):
        response = proxy.post(path, content=b" " * size)
        assert response.status_code == response.json()["status"] == status
        assert described(responses, status, response.headers["Content-Type"], response.json())
        assert all(name in response.headers for name in responses[str(status)].get("headers", ()))
        assert response.headers["Access-Control-Allow-Origin"] == "*"
    page = proxy.post("/", content=b" " * size)
    assert (page.status_code, page.headers["Content-Type"]) == (status, "text/html")
