"""Notices, and their delivery to the inbox, by mail and by Web Push."""
