"""Clubs: their members and leaders, and the circuits that add up their events."""
