"""The REST API of ratings, players and competitions."""
