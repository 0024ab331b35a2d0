"""A living site for a newcomer to look round, played by bots and marked as a demo."""
