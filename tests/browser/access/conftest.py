import json
import shutil
import sys

import pytest

from tests.browser.access import pseudo_locale
from tests.browser.access.reader import Reader
from tests.browser.access.tour import Tour
from tests.support.needs import find, need
from tests.support.server import ROOT, Server

_SOURCE = ("accounts", "config", "docs/site", "games", "leaderboards", "templates")
_FILL = "import json; from tests.browser.access.furniture import fill; print(json.dumps(fill()))"


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of the product, with a pseudo-locale added if gettext is there to make one."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in _SOURCE:
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("manage.py", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    if find("xgettext"):
        pseudo_locale.add_to(copy)
    return copy


@pytest.fixture(scope="package")
def tour(checkout, tmp_path_factory):
    """That copy, served with a little of everything on it."""
    env = {"PLAZA_HOSTS": "testserver", "PYTHONPATH": str(ROOT)}
    program = (sys.executable, str(checkout / "manage.py"))
    with Server(tmp_path_factory.mktemp("tour"), env, program).ready_made() as server:
        yield Tour(server, json.loads(server.manage("shell", "-v0", "-c", _FILL).stdout))
    assert not server.errors(), server.log.read_text()


@pytest.fixture
def reader(browser, tour):
    options = {"reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(base_url=tour.server.url, **options) as context:
        yield Reader(context.new_page(), tour)


@pytest.fixture
def foreigner(reader):
    """A reader who asks for the pseudo-locale."""
    need("gettext", "xgettext")
    reader.page.context.set_extra_http_headers(pseudo_locale.ASKING)
    return reader
