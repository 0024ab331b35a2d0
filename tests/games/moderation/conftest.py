import pytest

from tests.support.cast import Person


@pytest.fixture
def steward(db):
    return Person("steward", is_staff=True)


@pytest.fixture
def decide(django_capture_on_commit_callbacks):
    """Sends the staff's form, about a person or a report."""

    def send(staff, about, action, **fields):
        path = f"reports/{about.pk}" if hasattr(about, "pk") else f"players/{about.player.pk}"
        sent = {"reason": "Be <kind>.", "length": 24, "seen": about.player.record.count()}
        with django_capture_on_commit_callbacks(execute=True):
            return staff.browser().post(f"/staff/{path}/", sent | {"action": action} | fields)

    return send
