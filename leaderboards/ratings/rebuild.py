"""The fold again, whole or after a ruling, in short transactions that let the site go on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from games.history import feed
from games.models import Match
from games.play.store.transaction import writing
from leaderboards.ratings import fold, steps
from leaderboards.ratings.models import PendingRecount, Rating


def rebuild(write: bool, pause: bool = True, game: str | None = None) -> Iterator[str]:
    """Names each difference that it finds. It need not `pause` while no server is running."""
    only = {"game": game} if game else {}
    for run in fold.runs(Match.objects.filter(**only)):
        with _between_results(pause):
            differences = steps.differences(run)
            if write:
                fold.store(differences)
        yield from (f"match {each.match.id}, seat {each.seat}" for each in differences)
    ids, done = Rating.objects.filter(**only).order_by("pk").values_list("pk", flat=True), 0
    while some := list(ids.filter(pk__gt=done)[: fold.RUN]):
        with _between_results(pause):
            wrong = fold.settle(Rating.objects.filter(pk__in=some), write)
        yield from (f"rating of player {key.player_id}, {key.game}, {key.board}" for key in wrong)
        done = some[-1]


def catch_up(seconds: float) -> None:
    """Goes on with what rulings left, for one run and then until about that long has passed."""
    notes = PendingRecount.objects.exclude(game="").order_by("finish_order")
    end = time.monotonic() + seconds
    while notes.exists():
        with _between_results(pause=True):
            if note := notes.first():  # Another worker may have had the lock first.
                fold.refold_run(note.game, note.finish_order)
        if time.monotonic() >= end:
            return


@contextmanager
def _between_results(pause: bool) -> Iterator[None]:
    with writing():
        feed.hold()
        began = time.monotonic()
        yield
    if pause:
        # SQLite keeps no queue of writers, so a server gets its turn only if we stand back.
        time.sleep(time.monotonic() - began)
