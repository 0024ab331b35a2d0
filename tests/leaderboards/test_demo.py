import io

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.models import Match
from games.rules.registry import GAMES
from leaderboards.competitions.models import Competition, Stage

pytestmark = pytest.mark.sqlite_only


def test_the_demo_is_played_by_bots_and_marked(stranger):
    call_command("demo", stdout=io.StringIO())
    played = Match.objects.values_list(
        "game", "status", "sealed", "fixture__stage__competition__demo"
    )
    assert set(played) == {(game, "finished", False, True) for game in GAMES}
    assert all(each.is_bot and "demo-bot" in each.username for each in Player.objects.all())
    assert not Stage.objects.filter(finished_at=None).exists()
    assert {each.kind for each in Competition.objects.all()} == {"league", "event"}
    for competition in Competition.objects.all():
        assert "Demo data" in stranger.browser().get(competition.get_absolute_url()).text
    assert len(stranger.get("leagues/demo-league/champions/").json()["results"]) == 3
    assert 'class="step gap"' in stranger.browser().get("/players/demo-bot-3/").text
    assert "Demo circuit" in stranger.browser().get("/clubs/demo-club/").text
    rows = stranger.get("clubs/demo-club/circuits/demo-circuit/").json()["standings"]
    assert sum(row["player"] is None for row in rows) == 3
    assert max(len(row["results"]) for row in rows) == 3


def test_a_site_in_use_is_left_alone(ada):
    with pytest.raises(CommandError, match="has players or matches already"):
        call_command("demo")
    assert Player.objects.count() == 1
