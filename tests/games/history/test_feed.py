import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games import signals
from games.history import feed
from games.play import writer
from tests.support.cast import play_out
from tests.support.waiting import until


def in_own_connection(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def someone_waits_for_a_lock():
    if connection.vendor == "sqlite":
        return True  # It has one writer at a time.
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.django_db(transaction=True)
def test_a_slow_commit_is_not_left_behind_a_cursor(ada, bo, cy):
    play_out(ada.open_table(bo))
    _, cursor, _ = feed.page(feed.public(), 0, 10)
    slow = play_out(ada.open_table(bo, rated=False), score=False)
    quick = play_out(ada.open_table(cy, rated=False), score=False)
    numbered, may_commit = threading.Event(), threading.Event()

    def dawdle(match, **_):
        if match.id == slow:
            numbered.set()
            may_commit.wait(60)

    signals.match_finished.connect(dawdle)
    with ThreadPoolExecutor() as pool:
        try:
            first = pool.submit(in_own_connection, writer.finish, slow)
            assert numbered.wait(60)
            second = pool.submit(in_own_connection, writer.finish, quick)
            until(lambda: second.done() or someone_waits_for_a_lock())
            early, cursor, _ = feed.page(feed.public(), cursor, 10)
        finally:
            may_commit.set()
            signals.match_finished.disconnect(dawdle)
    assert first.result() is second.result() is None

    late, _, _ = feed.page(feed.public(), cursor, 10)
    assert [match.id for match in early + late] == [slow, quick]
