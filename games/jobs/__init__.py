"""Work for Celery on a match: bots' turns, hints and analysis."""
