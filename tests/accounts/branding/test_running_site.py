"""A change reaches a process that did not take it, and a backup holds it."""

import re

import httpx
import pytest

from tests.support.branding import halves, opened, saved
from tests.support.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.postgresql_only]

_CHANGE = """
from accounts.branding import brand, logos
from accounts.models import Branding
from config.server import workers
from tests.support.waiting import until
workers.start_workers({{}})
Branding(1, name="Owl Hall", logo=logos.clean({logo!r})).save()
until(lambda: brand.current().name == "Owl Hall")
"""
"""Saving the row tells no process. This one is set up as a worker's is, and must find it too."""


def test_a_server_and_a_worker_take_up_a_change_and_a_backup_restores_it(own_server, tmp_path):
    def logo_on(server):
        page = http.get(f"{server.url}/offline/").text
        found = "Owl Hall" in page and re.search(r'"(/static/own/[^"]+)"', page)
        return found and http.get(server.url + found[1]).content

    with httpx.Client(trust_env=False, timeout=60) as http:
        own_server.manage("shell", "-v0", "-c", _CHANGE.format(logo=saved(halves())))
        logo = until(lambda: logo_on(own_server))
        assert opened(logo).size == (64, 64)
        for size, status in ((2**20, 403), (2**20 + 5000, 413)):  # 403: it reached Django.
            refused = http.post(f"{own_server.url}/staff/site/", files={"upload": bytes(size)})
            assert refused.status_code == status
        assert "at most 1024 KB" in refused.text

        own_server.manage("backup", str(tmp_path / "site.zip"))
        own_server.stop()
        own_server.manage("restore", str(tmp_path / "site.zip"), "--replace")
        own_server.start()
        assert logo_on(own_server) == logo
