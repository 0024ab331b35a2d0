"""Bans and mutes: `bans` applies and lifts them, and `restrictions` checks for them."""
