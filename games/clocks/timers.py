"""Starting and stopping the clocks of a match. They run out in `timeouts`.

Whether a clock runs is one question of the present, so pauses that overlap count once.
What is set here is stored by `Change.save`.
"""

from collections.abc import Collection

from games.models import Match, Seat, Status
from games.play.store.transaction import Change


def start_and_stop(change: Change, awaited: Collection[int]) -> None:
    """Runs the clock of each person who is awaited, and notes when the first would run out."""
    match = change.match
    if match.bank is None:
        return
    ticking = match.status == Status.PLAYING and not match.paused
    for seat in change.seats:
        runs = ticking and seat.number in awaited and not seat.played_by and not seat.away_until
        if runs != (seat.running_since is not None):
            _set(match, seat, seat.remaining(match.site_time), match.site_time if runs else None)
    ends = [s.running_since + s.time_left for s in change.seats if s.running_since is not None]
    match.deadline = min(ends, default=None)


def give(match: Match, seat: Seat, seconds: float, capped: bool = False) -> None:
    """Stops the clock with more on it, until `start_and_stop`. A cap never takes time away."""
    if match.bank is not None:
        left = seat.remaining(match.site_time)
        more = min(left + seconds, max(left, match.bank)) if capped else left + seconds
        _set(match, seat, more, None)


def _set(match: Match, seat: Seat, time_left: float, running_since: float | None) -> None:
    seat.time_left, seat.running_since = time_left, running_since
    seat.remind_at = None
    if running_since is not None and (clock := match.clock) and clock.turn_based:
        seat.remind_at = running_since
