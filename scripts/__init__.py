"""Tools for those who work on Plaza."""
