from datetime import timedelta

import pytest

from accounts.signals import schema_ready
from games import tasks
from leaderboards.models import (
    DailyResult,
    DailyStanding,
    PendingRecount,
    Rating,
    RatingChange,
    Totals,
)
from leaderboards.upgrade import recount_if_pending
from tests.support.cast import play_out


def figures():
    return [
        sorted(Rating.objects.values_list("player", "shown", "sigma")),
        sorted(RatingChange.objects.values_list("match", "seat", "after")),
        sorted(DailyResult.objects.values_list("player", "deal", "percentile")),
        sorted(DailyStanding.objects.values_list("player", "mean")),
        {(row.player_id, row.game): (row.seats, row.points) for row in Totals.objects.all()},
    ]


@pytest.fixture
def right(ada, bo, later):
    """The figures of a small site, which then holds others, as if by older rules."""
    play_out(ada.open_table(bo))
    play_out(ada.open_table(bo, game="link-city", daily=True))
    later(timedelta(days=1))
    tasks.sweep()
    play_out(ada.open_table(bo, game="link-city", daily=True))  # Its day is still open.
    found = figures()
    assert all(found)
    Rating.objects.update(shown=1)
    RatingChange.objects.update(after=1)
    DailyResult.objects.update(percentile=1)
    DailyStanding.objects.update(mean=1)
    Totals.objects.update(seats=99)
    return found


def test_a_pending_recount_corrects_every_figure_once(right):
    PendingRecount.objects.create(release="0.2.0")
    schema_ready.send(None)
    assert figures() == right
    assert not PendingRecount.objects.exists()


def test_a_new_site_recounts_nothing(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        recount_if_pending()
