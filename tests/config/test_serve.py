import httpx
import pytest

from tests.support.server import Server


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


def test_a_port_in_use_is_named(server):
    refused = server.manage("serve", "--port", str(server.port), check=False)
    assert refused.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in refused.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [("DATABASE_URL", "mysql://db"), ("REDIS_URL", "localhost"), ("PLAZA_THROTTLE", "never")],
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
    assert not any(token.encode() in file.read_bytes() for file in (tmp_path / "data").iterdir())
