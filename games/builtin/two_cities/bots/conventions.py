"""How a bot shares a city with a person: it listens, it waits, and it says what it has in mind."""

from collections.abc import Mapping

from games.builtin.two_cities.rules.moves import Move, Place, Suggest
from games.builtin.two_cities.rules.view import View
from games.sdk import Situation

ABOUT_AS_GOOD = 1.0
"""The points that a bot will give up to do as its partner suggests."""


def place_politely(
    now: Situation[View, Move], worth: Mapping[Place, float], loyalty: float = 0.0
) -> Move | None:
    """The first of the best placements, unless conventions call for something else.

    `loyalty` is what it adds to the worth of one that it has suggested itself.
    """
    best = max(worth.values())
    advice, intention = ghosts(now, own=False), ghosts(now, own=True)

    if agreeable := [move for move in advice if worth[move] >= best - ABOUT_AS_GOOD]:
        return max(agreeable, key=worth.__getitem__)

    # Placing in the other city would settle the person's tile too, so both have to wait.
    if cities := _left_to_people(now):
        if intention:
            return None
        move = max((move for move in worth if move.city in cities), key=worth.__getitem__)
        return Suggest(now.seat, move.tile, move.city, move.x, move.y)

    return max(
        worth, key=lambda move: (worth[move] + loyalty * (move in intention), move in intention)
    )


def only_waits(now: Situation[View, Move]) -> bool:
    """Whether it would wait, whatever the placements are worth."""
    return bool(_left_to_people(now) and ghosts(now, own=True) and not ghosts(now, own=False))


def ghosts(now: Situation[View, Move], *, own: bool) -> list[Place]:
    """The placements of this seat's tiles that it has suggested itself, or that partners have."""
    return [
        Place(ghost.tile, ghost.city, ghost.x, ghost.y)
        for ghost in now.view.suggestions
        if ghost.owner == now.seat and (ghost.by == now.seat) == own
    ]


def _left_to_people(now: Situation[View, Move]) -> list[int]:
    """The cities in which both this seat and a person have yet to place."""
    if now.advising:
        return []
    return [
        city
        for city in now.view.seats[now.seat].owes
        for partner in now.view.cities[city].builders
        if partner != now.seat and partner not in now.bots and city in now.view.seats[partner].owes
    ]
