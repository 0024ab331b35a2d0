"""Who builds which city, and the turns of a match."""

from functools import cache

from msgspec import Struct


class Step(Struct, frozen=True):
    """One turn of picking and placing."""

    round: int
    hand: int
    dealt: bool
    """Whether hands are fresh from the stack, rather than passed on."""
    passes: int
    """Where what is left goes: 1 to the left neighbour, -1 to the right, 0 to the discards."""


@cache
def steps(seats: int) -> tuple[Step, ...]:
    def singles(number: int, way: int) -> tuple[Step, ...]:
        return Step(number, 7, True, way), Step(number, 5, False, way), Step(number, 3, False, 0)

    rounds = (singles(1, 1), (Step(2, 3, True, 0),), singles(3, -1))
    times = 2 if seats == 2 else 1
    return tuple(step for turns in rounds for step in turns * times)


def city_count(seats: int) -> int:
    return 4 if seats == 2 else seats


def cities_of(seat: int, seats: int) -> tuple[int, int]:
    """The seat's left city and its right city."""
    if seats == 2:
        return 2 * seat, 2 * seat + 1
    return seat, (seat - 1) % seats


def builders(city: int, seats: int) -> tuple[int, ...]:
    return (city // 2,) if seats == 2 else (city, (city + 1) % seats)
