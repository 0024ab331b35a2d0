import pytest

from tests.browser.visitor import Visitor
from tests.support import chromium
from tests.support.social import members

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


# Not for the whole session: Playwright runs an event loop, beside which Django refuses queries.
@pytest.fixture(scope="package")
def browser():
    with chromium.launch() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens a browser of its own for each call. Any error in a console fails the test."""
    visitors = []

    def open_browser(phone=False, **options):
        options.setdefault("service_workers", "block")  # Each would fetch its offline page anew.
        options |= PHONE if phone else DESKTOP
        context = browser.new_context(base_url=server.url, reduced_motion="reduce", **options)
        visitors.append(Visitor(context.new_page()))
        return visitors[-1]

    yield open_browser
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []


@pytest.fixture
def signed_in(server):
    """The cookies of a new account, which no news of another test's matches can reach."""
    (member,) = members(server, 1)
    return {
        "cookies": [{"name": n, "value": v, "url": server.url} for n, v in member.cookies.items()]
    }


@pytest.fixture
def ana(visit, signed_in):
    return visit(storage_state=signed_in)


@pytest.fixture
def partners(server):
    """Two programs, who move only when a test says so."""
    return server.players(2)


@pytest.fixture
def match(ana, partners):
    """A match just begun, on a fixed deal: the partners in seats 0 and 1, and Ana in seat 2."""
    host, guest = partners
    match = host.open_table(guest, seats=3, seed="07" * 32)
    ana.join(match)
    ana.hand.first.wait_for()
    return match
