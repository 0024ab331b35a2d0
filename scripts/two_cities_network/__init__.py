"""Trains the strong bot of Between Two Cities by self-play. See docs/engineers/bots.md."""
