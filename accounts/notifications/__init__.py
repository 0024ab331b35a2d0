"""Notices, and their delivery to the inbox and by mail."""
