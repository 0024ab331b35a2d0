"""The strong bot's review of one seat's decisions in a finished match."""
