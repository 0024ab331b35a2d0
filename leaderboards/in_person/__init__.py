"""Events at real tables: the desk, the room's pairings, and results that people report."""
