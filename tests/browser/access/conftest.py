import json

import pytest

from tests.browser.access.german import ASKING
from tests.browser.access.reader import Reader
from tests.browser.access.tour import Tour
from tests.support.server import ROOT, Server

_FILL = "import json; from tests.browser.access.furniture import fill; print(json.dumps(fill()))"


@pytest.fixture(scope="package")
def tour(tmp_path_factory):
    """A site with a little of everything on it."""
    env = {"PLAZA_HOSTS": "testserver", "PYTHONPATH": str(ROOT)}
    with Server(tmp_path_factory.mktemp("tour"), env).ready_made() as server:
        yield Tour(server, json.loads(server.manage("shell", "-v0", "-c", _FILL).stdout))
    assert not server.errors(), server.log.read_text()


@pytest.fixture
def reader(browser, tour):
    options = {"reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(base_url=tour.server.url, **options) as context:
        yield Reader(context.new_page(), tour)


@pytest.fixture
def german(reader):
    reader.ask_for(ASKING)
    return reader
