"""Trains the strong bot of Cities by self-play. See docs/engineers/bots.md."""
