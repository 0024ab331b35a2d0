"""Ratings are a fold over results, in the order that they finished.

Whoever writes them holds the head of the history, so no two steps overlap.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.boards.registry import BOARDS
from games.models import Match
from games.signals import match_finished
from leaderboards.ratings import steps
from leaderboards.ratings.models import PendingRecount, Rating, RatingChange
from leaderboards.ratings.steps import Difference, Key, Step

RUN = 100
"""How many matches are in memory at a time."""


@receiver(match_finished)
def rate_match(match: Match, **_: Any) -> None:
    if match.rated:
        _refold(list(Match.objects.filter(pk=match.pk).defer("state")))


def refold_from(match: Match) -> None:
    """Starts on the ratings from a changed result. One not yet in the history is rated later."""
    if match.rated and match.finish_order is not None and not BOARDS[match.game].game.cooperative:
        refold_run(match.game, match.finish_order)


def refold_run(game: str, start: int) -> None:
    """Recomputes one run, and leaves a note of any matches after it for `rebuild.catch_up`.

    A note stands for all from its match on, new results included, so it replaces any later ones.
    """
    rated = Match.objects.filter(game=game, rated=True, finish_order__gte=start)
    found = list(rated.defer("state").order_by("finish_order")[: RUN + 1])
    _refold(found[:RUN])
    PendingRecount.objects.filter(game=game, finish_order__gte=start).delete()
    if len(found) > RUN:
        PendingRecount.objects.create(game=game, finish_order=found[RUN].finish_order or 0)


def catching_up(until: int | None = None) -> set[str]:
    """The games whose ratings a ruling has yet to reach, or only those up to a `finish_order`."""
    notes = PendingRecount.objects.exclude(game="")
    if until is not None:
        notes = notes.filter(finish_order__lte=until)
    return set(notes.values_list("game", flat=True))


def runs(matches: QuerySet[Match]) -> Iterator[list[Match]]:
    in_order, start = matches.defer("state").order_by("finish_order"), 0
    while run := list(in_order.filter(finish_order__gte=start)[:RUN]):
        yield run
        start = (run[-1].finish_order or 0) + 1


def store(differences: Sequence[Difference]) -> None:
    for match, seat, _stored, due in differences:
        if due is None:
            RatingChange.objects.filter(match=match, seat=seat).delete()
    wanted = [(match, seat, due) for match, seat, _stored, due in differences if due]
    keys = dict.fromkeys(step.key for _match, _seat, step in wanted)
    ratings = {steps.key_of(rating): rating for rating in steps.ratings_of(set(keys))}
    new = Rating.objects.bulk_create(Rating(**key._asdict()) for key in keys if key not in ratings)
    ratings |= {steps.key_of(rating): rating for rating in new}
    figures = Step._fields[1:]
    RatingChange.objects.bulk_create(
        (
            RatingChange(
                rating=ratings[step.key],
                match=match,
                seat=seat,
                **{name: getattr(step, name) for name in figures},
            )
            for match, seat, step in wanted
        ),
        update_conflicts=True,
        unique_fields=["match", "seat"],
        update_fields=["rating", *figures],
    )


def settle(ratings: QuerySet[Rating], write: bool = True) -> list[Key]:
    """Sets each rating to what its last step left, and returns those that were not."""
    last, wrong = steps.last_steps(ratings), []
    for rating in ratings:
        key, row = steps.key_of(rating), Rating.objects.filter(pk=rating.pk)
        step = last.get(key)
        due = step and (step.mu, step.sigma, step.after, step.matches)
        if due == (rating.mu, rating.sigma, rating.shown, rating.matches):
            continue
        wrong.append(key)
        if write and step:
            row.update(mu=step.mu, sigma=step.sigma, shown=step.after, matches=step.matches)
        elif write:
            row.delete()
    return wrong


def _refold(run: list[Match]) -> None:
    """Recomputes a run's steps, and the ratings that they move."""
    differences = steps.differences(run)
    store(differences)
    moved = {step.key for each in differences for step in (each.stored, each.due) if step}
    settle(steps.ratings_of(moved))
