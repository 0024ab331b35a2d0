"""Trains the strong bot of Cities by self-play. See docs/bots-cities.md."""
