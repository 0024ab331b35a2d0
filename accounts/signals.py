"""How the apps above take part in starting a site, and in downloading and deleting an account."""

from django.dispatch import Signal

schema_ready = Signal()
"""Before every command that migrates, once all migrations are applied. Other commands wait.

For the part of an upgrade that needs today's code, which a migration cannot call.
"""

site_starting = Signal()
"""Right after `schema_ready`, if the command is a server or a worker."""

personal_data_wanted = Signal()
"""A receiver returns a `PersonalData` for each of its app's relations to Player."""

suspension_changed = Signal()
"""After the commit, with the id of a `player` who was suspended, closed or let back in."""

forgetting = Signal()
"""With `player`, still under their name, inside the transaction that deletes the account.

For taking the name out of stored text. Rows that are not kept go right after.
"""

renaming = Signal()
"""With `player`, last in that transaction: for the locks that must be taken after all others."""

leaving = Signal()
"""With a `player` who was suspended, closed or deleted, after that commit and in no transaction.

For ending or handing on what they were part of.

It may come twice. A receiver with more to do returns True, and is asked again shortly.
"""

guest_gone = Signal()
"""With `player`, inside the transaction that removes an abandoned guest, row and all."""

guest_signed_in = Signal()
"""With `guest` and `player`, whose account they have signed in to. In no transaction."""

access_revoked = Signal()
"""With `player`, inside the transaction that revokes all their tokens: for other ways in."""
