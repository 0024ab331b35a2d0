"""One player's competitions: where they stand in each, and what a match did to that."""
