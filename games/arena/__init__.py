"""Bots play one another with no server, to measure them and the games."""
