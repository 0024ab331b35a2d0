"""The REST API of matches and games."""
