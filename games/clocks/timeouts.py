"""Where a clock runs out: in the sweep, or as a move comes late. The seat is forfeited."""

from games.models import Match, Uptime
from games.play.absence import forfeit, go_on_or_abort
from games.play.store.transaction import Change, locked


def expired(most: int = 500) -> list[str]:
    """The matches in which a clock has run out."""
    late = Match.objects.filter(deadline__lte=Uptime.site_time(certain=True))
    return list(late.order_by("deadline").values_list("id", flat=True)[:most])


def time_out(match_id: str) -> None:
    with locked(match_id) as change:
        forfeit_late_seats(change)


def forfeit_late_seats(change: Change) -> bool:
    """Forfeits each seat whose time is up, in the order that they ran out. Says if any was."""
    match = change.match
    if match.deadline is None or match.deadline > match.site_time:
        return False
    ends = {s: s.running_since + s.time_left for s in change.seats if s.running_since is not None}
    late = sorted((seat for seat in ends if ends[seat] <= match.site_time), key=ends.__getitem__)
    for seat in late:
        forfeit(match, seat, "timeout")
    if late:
        go_on_or_abort(change)
    return bool(late)
