import pytest

from tests.support.cast import Person
from tests.support.rulings import Cup


@pytest.fixture
def olga(db):
    return Person("olga")


@pytest.fixture
def staff(db):
    return Person("steward", is_staff=True)


@pytest.fixture
def cup(olga):
    return Cup(olga)


@pytest.fixture
def running(cup, ada, bo, cy):
    return cup.table(ada, bo, cy)
