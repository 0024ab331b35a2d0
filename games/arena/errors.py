class ArenaError(Exception):
    """A contest cannot be played, for a cause that its message names."""
