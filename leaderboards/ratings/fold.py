"""Ratings are a fold over results, in the order that they finished.

Whoever writes them holds the head of the history, so no two steps overlap.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.models import Match
from games.signals import match_finished
from leaderboards.ratings import steps
from leaderboards.ratings.models import Rating, RatingChange
from leaderboards.ratings.steps import Difference, Key, Step

RUN = 100
"""How many matches are in memory at a time."""


@receiver(match_finished)
def rate_match(match: Match, **_: Any) -> None:
    if match.rated:
        _refold(list(Match.objects.filter(pk=match.pk).defer("state")))


def refold_from(match: Match) -> None:
    """Recomputes ratings from a changed result on. One not yet in the history is rated later."""
    if not match.rated or match.finish_order is None:
        return
    moved: set[Key] = set()
    for run in runs(Match.objects.filter(game=match.game, rated=True), match.finish_order):
        theirs = Rating.objects.filter(changes__match__in=run).values_list(*Key._fields)
        if match in run or not moved.isdisjoint(theirs):
            moved |= _refold(run)


def runs(matches: QuerySet[Match], start: int = 0) -> Iterator[list[Match]]:
    in_order = matches.defer("state").order_by("finish_order")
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


def _refold(run: list[Match]) -> set[Key]:
    """Recomputes a run's steps, and returns the ratings that it moved."""
    differences = steps.differences(run)
    store(differences)
    moved = {step.key for each in differences for step in (each.stored, each.due) if step}
    settle(steps.ratings_of(moved))
    return moved
