"""How `play` notifies the sockets, the workers and the apps above it."""

from django.dispatch import Signal

match_changed = Signal()
"""After the commit, with `snapshot`. A receiver may fail: the database still knows."""

tables_changed = Signal()
"""After the commit, when the lobby would look different."""

line_said = Signal()
"""After the commit, with a `room`'s id, its new `line`, and the `deaf` who muted its author.

A bot's remark is also `translated`: the same line for each language.
"""

line_removed = Signal()
"""After the commit, with a `room`'s id, the `number` that this took, and the one `removed`."""

job_due = Signal()
"""After the commit, with the `job` that needs a worker: a match, a hint or an analysis."""

seats_given = Signal()
"""After the commit, with `match_id` and `players`: all at the start, or a substitute."""

turn_began = Signal()
"""With `match` and `seats`, inside the transaction that makes it wait for those people.

A move on remembered rows has no transaction. It skips this, and checks that no webhook listens.
"""

match_finished = Signal()
"""With `match`, inside the transaction that ends or unseals it, in the order of the history.

What a receiver writes is therefore stored exactly once, together with the result.
"""

result_changed = Signal()
"""With the locked `match` and its `seats`, as it is scored, aborted, corrected or unsealed.

It is sent for a sealed match too, and before the head of the history is locked.
"""

match_checked = Signal()
"""With `match` and `seats`, by `verify_matches`. A receiver returns what it finds wrong, if any."""

result_corrected = Signal()
"""With `match`, `was_voided` and `former_seats`, as a ruling moves it in the history."""

deal_unsealed = Signal()
"""With `deal`, inside the transaction that marks it so, after all of its matches."""


game_returned = Signal()
"""With the slug of a `game` that is installed again, as the site starts. It may come twice."""

occasions_wanted = Signal()
"""With the ids of `matches`. A receiver returns the `Occasion` of each that is in a competition."""

competition_sought = Signal()
"""With `kind` and `slug`. A receiver returns whether there is such a league or event."""


def competition_exists(kind: str, slug: str) -> bool:
    """Asks the leaderboards app, which this one may not import."""
    return any(found for _receiver, found in competition_sought.send(None, kind=kind, slug=slug))
