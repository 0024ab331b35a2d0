"""What begins before an upgrade, a restore or a ruling, and ends after it."""

from contextlib import contextmanager

import pytest

from games.history.verify import difference
from games.models import Match
from games.play import writer
from games.rules.registry import GAMES
from leaderboards.competitions import batches, stages
from tests.support.cast import Person, play_out
from tests.support.entrance import delete
from tests.support.organising import found, tables


@contextmanager
def first_rules():
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(GAMES["cities"].versions, 2)
        yield


def half_seated(organiser):
    event = found(organiser, entrants=10, game="cities", seats=2, format="same-deal")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "run", lambda *_args, **_more: None)  # The server stops here.
        stages.start_next(event)
    assert len(tables(event)) == 4
    return event


def test_a_round_on_one_deal_keeps_its_rules_over_an_upgrade(ada):
    with first_rules():
        event = half_seated(ada)
    batches.take_over(event)
    assert [(match.rules_version, match.rated) for match in tables(event)] == [(1, True)] * 5
    assert len({match.state for match in tables(event)}) == 1


def test_a_deal_that_a_restore_exposed_is_unrated_at_the_tables_still_to_come(ada):
    event = half_seated(ada)
    writer.mark_restored()
    batches.take_over(event)
    assert [match.rated for match in tables(event)] == [False] * 5


def test_a_daily_deal_keeps_its_rules_over_an_upgrade(ada, bo):
    with first_rules():
        ada.post("matches/", game="cities", daily=True)
    bo.post("matches/", game="cities", daily=True)
    assert list(Match.objects.values_list("rules_version", flat=True)) == [1, 1]


@pytest.mark.sqlite_only
def test_an_old_void_match_with_a_deleted_player_can_still_be_studied(ada, bo):
    with first_rules():
        old = play_out(ada.open_table(bo, game="cities"))
    earlier = ada.post(f"matches/{old}/branches/", move=9, seat=1).json()["id"]
    staff = Person("steward", is_staff=True)
    assert staff.post(f"matches/{old}/rulings/", action="void", reason="Help").status_code == 201
    delete(bo)
    later = ada.post(f"matches/{old}/branches/", move=9, seat=1).json()["id"]
    rematch = ada.post(f"matches/{old}/rematch/").json()["id"]
    versions = [ada.detail(match)["rules_version"] for match in (earlier, later, rematch)]
    assert versions == [1, 1, 2]
    assert difference(Match.objects.get(pk=play_out(earlier))) is None
    assert bo.player.former_name in ada.browser().get(f"/matches/{old}/replay/").text
