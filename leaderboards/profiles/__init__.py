"""What a profile draws: running totals of results, and the shapes of its charts."""
