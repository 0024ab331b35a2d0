"""Reports with their evidence, and what a suspension does to matches.

The ban itself is applied in `accounts.moderation.bans`.
"""
