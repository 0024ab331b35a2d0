"""What can be tried of the Compose file with no container: its settings, and its proxy's script."""

import os
import re
import ssl
import subprocess
from contextlib import suppress

import httpx
import yaml

from tests.support.certificates import certificate
from tests.support.needs import need
from tests.support.ports import free_port
from tests.support.server import ROOT
from tests.support.waiting import until

NGINX = """
cat >nginx.conf <<END
daemon off; pid nginx.pid; user $(id -un) $(id -gn); events {}
http { access_log off; server { $PLAZA_LISTEN }
$(for kind in client_body proxy fastcgi uwsgi scgi; do echo "${kind}_temp_path $kind;"; done) }
END
exec "$0" -p "$PWD" -c nginx.conf -e stderr
"""


def test_every_setting_is_passed_on_and_hsts_is_off():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    table = (ROOT / "docs/operators/README.md").read_text()
    documented = set(re.findall(r"^\| `([A-Z_]+)` \|", table, re.MULTILINE))
    documented |= set(
        re.findall(r"`(PLAZA_\w+)`", (ROOT / "docs/operators/sign-up.md").read_text())
    )
    for name in ("web1", "web2", "worker", "bots", "beat"):
        passed = services[name]["environment"]
        assert documented - set(passed) == {"PLAZA_DATA_DIR", "PLAZA_DEBUG"}
        assert passed["PLAZA_HSTS"] == "${PLAZA_HSTS:-}"


def with_tls(folder, port, *command):
    env = os.environ | {
        "PLAZA_URL": "https://plaza.example/",
        "PLAZA_TLS": str(folder),
        "PLAZA_LISTEN": f"listen 127.0.0.1:{port} ssl;",
        "PLAZA_TLS_CHECK_SECONDS": "0.2",
    }
    command = [ROOT / "deploy/with-tls", *command]
    return subprocess.Popen(command, env=env, cwd=folder, stderr=subprocess.PIPE, text=True)


def test_the_proxy_follows_certbots_links_and_renewals(tmp_path):
    live, port = tmp_path / "live/plaza.example", free_port()
    challenge = tmp_path / "webroot/.well-known/acme-challenge/token"
    for folder in (live, challenge.parent):
        folder.mkdir(parents=True)
    challenge.write_text("proof")

    def issue(version):
        files = certificate(tmp_path / "archive" / version)
        for file in files:
            (live / file.name).unlink(missing_ok=True)
            (live / file.name).symlink_to(f"../../archive/{version}/{file.name}")
        return ssl.create_default_context(cafile=files[0])

    def served(trusted):
        with suppress(httpx.TransportError):
            url = f"https://127.0.0.1:{port}/.well-known/acme-challenge/token"
            return httpx.get(url, verify=trusted, trust_env=False).text

    first = issue("1")
    with with_tls(tmp_path, port, "sh", "-c", NGINX, need("nginx")) as proxy:
        try:
            assert until(lambda: served(first)) == "proof"
            renewed = issue("2")
            assert until(lambda: served(renewed)) == "proof"
        finally:
            proxy.terminate()


def test_a_link_that_leads_out_of_the_mount_is_explained(tmp_path):
    (tmp_path / "fullchain.pem").symlink_to("../../archive/fullchain1.pem")
    with with_tls(tmp_path, 0, "true") as proxy:
        assert "/etc/letsencrypt" in proxy.stderr.read()
        assert proxy.wait() == 1
