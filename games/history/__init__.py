"""Finished matches: their order, summaries, replays and pictures."""
