from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.lib.errors import RequestError
from games.models import Deal, Match
from leaderboards.competitions import stages
from leaderboards.console import terms, timing
from leaderboards.models import Competition, Stage
from tests.support.in_person import finish_round, found, seating


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "swiss"},
        {"format": "knockout", "game": "cities"},
        {"format": "round-robin", "rounds": 1},
        {"format": "round-robin", "seats": 2, "rounds": 2},
        {"format": "same-deal", "game": "link-city", "seats": 3},
    ],
)
def test_every_format_is_played_out_with_no_match_and_nobody_at_two_tables(ada, terms):
    event = found(ada, accounts=2, names=4, **terms)
    while not event.over:
        stages.start_next(event)
        seated = [name for table in seating(event).values() for name in table]
        assert len(seated) == len(set(seated))
        finish_round(event)
    assert not Match.objects.exists()
    assert not Deal.objects.exists()
    standings = ada.get("events/cup/").json()["standings"]
    assert [row["player"] for row in standings].count(None) == 4
    assert all(row["played"] for row in standings)


def test_real_tables_cannot_share_a_deal(ada):
    with pytest.raises(RequestError, match="shuffle their own cards"):
        found(ada, format="same-deal")


def test_no_time_starts_or_ends_a_round(ada):
    past = timezone.now() - timedelta(minutes=1)
    event = found(ada, accounts=4, stage_minutes=45, starts_at=past)
    stages.sweep()
    assert not event.stages.exists()
    stage = stages.start_next(event)
    assert round((stage.deadline - stage.started_at).total_seconds()) == 45 * 60
    assert Competition.objects.get().starts_at is None
    Stage.objects.update(deadline=past)
    stages.sweep()
    assert (Stage.objects.get().status, stage.fixtures.get().status) == ("playing", "playing")


def test_a_pause_and_extra_time_move_the_timer_and_the_next_start_does_not(ada):
    event = found(ada, names=4, stage_minutes=45)
    deadline = stages.start_next(event).deadline
    timing.extend(event, ada.player, 300, "")
    terms.change(event, starts_at=timezone.now() + timedelta(days=1))
    assert Stage.objects.get().deadline == deadline + timedelta(minutes=5)
    timing.pause(event, ada.player)
    Competition.objects.update(paused_at=timezone.now() - timedelta(minutes=10))
    timing.resume(event, ada.player)
    assert (Stage.objects.get().deadline - deadline) // timedelta(minutes=1) == 15
    Stage.objects.update(deadline=timezone.now() - timedelta(hours=1))
    timing.extend(event, ada.player, 120, "")
    assert Stage.objects.get().deadline > timezone.now() + timedelta(minutes=1)


def test_players_keep_their_fixed_tables(ada):
    event = found(ada, names=15)
    fixed = {"Guest 0": 3, "Guest 1": 1, "Guest 2": 12}
    for name, number in fixed.items():
        event.entries.filter(entered_as=name).update(fixed_table=number)
    while not event.over:
        stages.start_next(event)
        tables = seating(event)
        assert sorted(tables) == [1, 2, 3, 12]
        assert all(name in tables[number] for name, number in fixed.items())
        finish_round(event)
