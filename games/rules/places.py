"""From outcomes and forfeits to places."""

from collections.abc import Sequence

from games.rules.protocol import Outcome


def places(outcomes: Sequence[Outcome], forfeited: Sequence[int] = ()) -> list[int]:
    """Each seat's place, from 1. Equals share a place, and the next is skipped: 1, 1, 3.

    Seats that forfeited come after all others, with the first to leave last of all.
    """

    def merit(seat: int) -> tuple[int, ...]:
        if seat in forfeited:
            return (0, forfeited.index(seat))
        return (1, outcomes[seat].score, *outcomes[seat].tiebreaks)

    merits = [merit(seat) for seat in range(len(outcomes))]
    return [1 + sum(other > own for other in merits) for own in merits]
