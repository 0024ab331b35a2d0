"""Notifications by mail: what is owed, sending it in batches, and unsubscribing."""
