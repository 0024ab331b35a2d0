"""Co-operative games have no ratings. Teams are ranked by their scores on one deal a day."""
