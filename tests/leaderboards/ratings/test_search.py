import pytest

from accounts.models import Player
from leaderboards.models import DailyStanding, Rating

NAMES = [*(f"p{rank}" for rank in range(1, 61)), "Ünï", "ada"]
NAMES[24] = "adam"


@pytest.fixture(params=["cities", "link-city"])
def ranks(request, ada):
    """Looks at a board of NAMES in that order, where only Ada is a newcomer."""
    game = request.param
    for number, name in enumerate(NAMES):
        row = {"player": Player.objects.get_or_create(username=name)[0], "board": "players"}
        played = 1 if name == "ada" else 10
        Rating.objects.create(**row, game=game, mu=0, sigma=1, shown=900 - number, matches=played)
        DailyStanding.objects.create(**row, game=game, mean=99 - number, matches=played)

    def look(**query):
        page = ada.browser().get(f"/leaderboards/{game}/", query)
        shown = [rank for rank, _ in page.context["rows"]]
        assert all(f">{NAMES[rank - 1]}</a>" in page.text for rank in shown)
        return shown, page.text

    return look


@pytest.mark.postgresql
def test_a_name_shows_its_neighbours_and_a_part_of_one_its_matches(ranks):
    assert ranks(name="P55")[0] == list(range(50, 61))
    assert ranks(name="p1")[0] == list(range(1, 7))
    assert ranks(name="üNÏ")[0] == list(range(56, 62))
    assert ranks(name="0")[0] == [10, 20, 30, 40, 50, 60]
    assert ranks(page=2)[0] == list(range(51, 62))
    shown, text = ranks(name="<b>\0")
    assert (shown, "Nobody called “&lt;b&gt;" in text) == ([], True)


@pytest.mark.postgresql
def test_around_me_finds_a_newcomer(ranks):
    assert 'href="?name=ada">Around me' in ranks()[1]
    assert ranks(name="ada")[0] == list(range(57, 63))
    assert ranks(name="ada", provisional="false")[0] == list(range(20, 31))
