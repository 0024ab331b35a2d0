"""The proxy that docs/operators/hosting.md sets up, by its own commands and on a real nginx."""

import os
import pwd
import re
import shutil
import ssl
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from tests.support.certificates import certificate
from tests.support.needs import need
from tests.support.ports import free_port
from tests.support.server import ROOT
from tests.support.waiting import until

PAGE = (ROOT / "docs/operators/hosting.md").read_text()
BLOCKS = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)

# What matters of the file that Debian ships.
DEBIANS = """worker_processes auto;
user {user}; pid nginx.pid;
events {{
    worker_connections 768;
}}
http {{ gzip on; access_log off; {temporary} include conf.d/*.conf; }}
"""


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(str(self.headers).encode())


@pytest.fixture(scope="module")
def upstream():
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, upstream):
    """A client, and the addresses for HTTP and HTTPS."""
    nginx, root, port = need("nginx"), tmp_path_factory.mktemp("debian"), free_port(2)
    etc, challenges = root / "etc/nginx", root / "var/www/html/.well-known/acme-challenge"
    for folder in (etc / "conf.d", etc / "snippets", challenges):
        folder.mkdir(parents=True)
    (challenges / "token").write_text("proof")
    chain, _key = certificate(root / "etc/letsencrypt/live/plaza")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    user = f"{pwd.getpwuid(os.getuid()).pw_name} {root.group()}"
    (etc / "nginx.conf").write_text(DEBIANS.format(user=user, temporary=temporary))

    def in_scratch(text):
        return re.sub(r"(?<![\w.])/(?=(etc|opt|var)/)", f"{root}/", text)

    listen = (
        shutil.copytree(ROOT / "deploy", root / "opt/plaza/source/deploy") / "debian/listen.conf"
    )
    own = re.sub(r"listen \[::\].*", "", in_scratch(listen.read_text()))
    own = own.replace("listen 80", f"listen 127.0.0.1:{port}")
    listen.write_text(own.replace("listen 443", f"listen 127.0.0.1:{port + 1}"))
    (step,) = [block for block in BLOCKS if "nginx -t" in block]
    step = in_scratch(step.partition("nginx -t")[0]).replace(":8000", f":{upstream}")
    subprocess.run(["sh", "-ec", step * 2], check=True)  # An upgrade repeats it.

    trusted = ssl.create_default_context(cafile=chain)
    client, plain = httpx.Client(verify=trusted, trust_env=False), f"http://127.0.0.1:{port}"

    def listening():
        assert running.poll() is None
        with suppress(httpx.TransportError):
            return client.get(plain)

    command = [nginx, "-p", etc, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
    with subprocess.Popen(command) as running, client:
        try:
            until(listening)
            yield client, plain, f"https://127.0.0.1:{port + 1}"
        finally:
            running.terminate()


def test_plaza_is_told_which_requests_came_by_https(proxy):
    client, plain, secure = proxy
    assert "X-Forwarded-Proto: https\n" in client.get(secure).text
    assert "X-Forwarded-Proto: http\n" in client.get(plain).text


def test_what_plaza_leaves_uncompressed_stays_so(proxy):
    client, _plain, secure = proxy
    response = client.get(secure, headers={"Accept-Encoding": "gzip"})
    assert (response.status_code, response.headers.get("Content-Encoding")) == (200, None)


def test_certbot_can_renew_through_it(proxy):
    client, plain, _secure = proxy
    assert client.get(f"{plain}/.well-known/acme-challenge/token").text == "proof"


def test_the_steps_install_every_shipped_file_and_name_no_other():
    named = [list(ROOT.glob(path)) for path in re.findall(r"deploy/debian/\S+", "".join(BLOCKS))]
    assert all(named)
    assert {path for paths in named for path in paths} == set(ROOT.glob("deploy/debian/*"))
