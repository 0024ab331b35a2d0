"""Bans and mutes: `sanctions` applies them, and `restrictions` enforces them."""
