"""Market Day: choose a square in secret, and share its customers with whoever else came."""
