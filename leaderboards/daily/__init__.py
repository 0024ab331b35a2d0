"""One deal a day of each game, on which players or teams are ranked by their scores."""
