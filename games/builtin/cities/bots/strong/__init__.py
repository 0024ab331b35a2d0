"""The strong bot: a search over the rest of the round, on values learned from self-play."""
