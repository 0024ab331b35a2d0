"""How much one player may do. docs/api.md lists these with the other limits."""

from accounts.limits import Limit

NEW_TABLES = Limit("tables", 120, 600)
OPTIONAL_MOVES = Limit("optional_moves", 60, 20)
CHAT_LINES = Limit("chat", 10, 20)

CHAT_LENGTH = 500

MOVES_A_SEAT = 2000
"""Past this a seat may make only the moves that it owes, which bounds a match's log."""
