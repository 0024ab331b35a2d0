import resource
import sys
from contextlib import ExitStack

import httpx
import pytest
from websockets import InvalidStatus

from config.server.daphne_server import raise_file_limit
from tests.support.server import ROOT, Server
from tests.support.waiting import until

WITH_FEW_FILES = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256))
from config.cli import main
main()
"""

WITH_A_FAULT_IN_TWISTED = """
from config.server import daphne_server as server
from config.cli import main
run = server.run
def faulty(listener, ready):
    import daphne.server
    daphne.server.reactor.callLater(0, lambda: 1 / 0)
    run(listener, ready)
server.run = faulty
main()
"""

WITH_A_LINGERING_CONNECTION = """
from config.cli import main
from config.server import back_pressure
regulate = back_pressure.regulate
class Connection:
    def check_timeouts(self): pass
def linger(server):
    regulate(server)
    ready = server.ready_callable
    server.ready_callable = lambda: (server.protocol_connected(Connection()), ready())
back_pressure.regulate = linger
main()
"""


def serving(script, folder):
    return Server(folder, {"PYTHONPATH": str(ROOT)}, (sys.executable, "-c", script)).ready_made()


def test_it_is_safe_by_default(server):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        assert browser.get("/healthz").status_code == 200
        missing = browser.get("/nothing-here/")
        assert missing.status_code == 404
        assert "URLconf" not in missing.text
        assert "default-src 'self'" in missing.headers["Content-Security-Policy"]
        assert "unsafe" not in missing.headers["Content-Security-Policy"]
        assert browser.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    key = server.folder / "data" / "secret-key"
    assert key.stat().st_mode & 0o077 == 0


def test_a_body_may_come_in_chunks(server):
    def send(*chunks):
        return server.client().http.post("games/two-cities/score/", content=iter(chunks))

    assert send(b'{"cities": ', b'["SS"]}').json()["cities"][0]["total"] == 5
    assert send(b" " * 70_000).json()["code"] == "too_large"


def test_sockets_get_all_the_files_allowed_but_leave_some_for_pages(tmp_path):
    with serving(WITH_FEW_FILES, tmp_path) as server, ExitStack() as held:
        clients = server.players(10)

        def hold(count):
            for number in range(count):
                held.enter_context(clients[number % 10].socket(path="/ws/me/"))

        hold(70)
        with pytest.raises(InvalidStatus, match="503"):
            hold(100)
        assert clients[0].http.get(server.url).status_code == 200
        assert "raise the limit of 256 open files" in server.log.read_text()


def test_the_file_limit_is_raised_where_the_hard_limit_is_not_the_real_one(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def as_on_macos(_, wanted):
        if wanted[0] > 24_576:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", as_on_macos)
    raise_file_limit()
    assert limits[-1] == (16_384, resource.RLIM_INFINITY)


def test_an_error_in_twisted_is_logged(tmp_path):
    with serving(WITH_A_FAULT_IN_TWISTED, tmp_path) as server:
        until(lambda: "ZeroDivisionError" in server.log.read_text())
        assert " twisted: " in server.errors()[0]


def test_a_port_in_use_is_named(server):
    refused = server.manage("serve", "--port", str(server.port), check=False)
    assert refused.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in refused.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://db"),
        ("REDIS_URL", "localhost"),
        ("REDIS_URL", "redis:///plaza"),
        ("PLAZA_THROTTLE", "never"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    refused = Server(tmp_path, {name: value}).manage("serve", check=False)
    assert refused.returncode == 1
    assert refused.stderr.startswith(name)


def test_add_player_works_on_a_site_that_never_ran(tmp_path):
    server = Server(tmp_path)
    token = server.manage("add_player", "ada").stdout.splitlines()[-1]
    again = server.manage("add_player", "ADA", check=False)
    assert (again.returncode, "taken" in again.stderr) == (1, True)
    server.port = 0  # Any that is free.
    with server:
        assert server.client("ada", token).get("me/matches/") == {"results": [], "next": None}
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert not any(token.encode() in file.read_bytes() for file in files)


def test_it_stops_cleanly_beside_a_connection_whose_application_has_ended(tmp_path):
    with serving(WITH_A_LINGERING_CONNECTION, tmp_path) as server:
        assert server.client().get("games/")["results"]
    assert (server.process.returncode, server.errors()) == (0, [])
