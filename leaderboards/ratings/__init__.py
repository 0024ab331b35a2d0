"""Skill, estimated from places: one rating for each player, game and board."""
