"""Events at real tables: who is in the room, and the results that they report."""
