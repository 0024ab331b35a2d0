import pytest

from tests.support.cast import Person


@pytest.fixture
def staff(db):
    return Person("steward", is_staff=True).browser()
