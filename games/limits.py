"""How much one player may do. docs/programs/README.md lists these with the other limits."""

from accounts.lib.concurrency_limits import AtOnce, Lease
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit

NEW_TABLES = Limit("tables", 120, 600)
OPTIONAL_MOVES = Limit("optional_moves", 60, 20)
CHAT_LINES = Limit("chat", 10, 20)
REPLAY_READS = Limit("replay_reads", 120, 60, for_address=1200)
PICTURES = Limit("pictures", 20, 60)
SITE_PICTURES = Limit("site_pictures", 120, 60)
ANALYSES = Limit("analyses", 10, 3600)
HINTS = Limit("hints", 20, 60)
INVITATIONS = Limit("table_invitations", 60, 3600)
INVITATIONS_OF_ONE = Limit("table_invitations_of_one", 10, 3600)
SEARCHES = Limit("searches", 30, 600)
WAITS = Limit("waits", 240, 60)
NOTES = Limit("notes", 120, 60)

CHAT_LENGTH = 500
NOTE_LENGTH = 4000

OPEN_SEEKS = 10

ANALYSES_AT_ONCE = 40
"""On the whole site. Guests may begin one only while under half as many are being made."""

MOVES_A_SEAT = 2000
"""Past this a seat may make only the moves that it owes, which bounds a match's log."""

EXPORT_RATE = 500
"""Matches a second, for each stream."""

EXPORTS = AtOnce("exports", 2)
ANONYMOUS_EXPORTS = AtOnce("anonymous_exports", 8)


def export_leases(who: object, anonymous: bool) -> list[Lease]:
    own = EXPORTS.take(who)
    try:
        return [own, ANONYMOUS_EXPORTS.take("all")] if anonymous else [own]
    except RequestError:
        own.release()
        raise
