"""Pages for reporting a player, and for the staff who read reports."""
