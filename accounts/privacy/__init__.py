"""A player's personal data: listing it, downloading it and deleting it."""
