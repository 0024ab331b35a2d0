import pytest

from leaderboards.competitions.models import Competition
from tests.support.cast import refusal

BODY = {"slug": "cup", "name": "Cup", "game": "cities", "seats": 2}


@pytest.mark.parametrize(("route", "own"), [("leagues/", {}), ("events/", {"format": "swiss"})])
@pytest.mark.parametrize(
    "odd",
    [
        {"starts_at": "9999-12-31T23:00:00Z"},
        {"starts_at": "0001-01-01T01:00:00Z"},
        {"name": "\u0958" * 80},  # Each is two characters once it is normalised.
        {"name": "\u200b"},
    ],
)
@pytest.mark.postgresql
def test_what_could_not_be_stored_or_scheduled_is_refused_by_name(ada, route, own, odd):
    answer = ada.post(route, **BODY | own | odd)
    assert refusal(answer) == (400, "invalid")
    assert answer.json()["detail"].startswith(*odd)
    assert not Competition.objects.exists()
