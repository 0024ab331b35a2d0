"""Bringing people to one table: quick play and invitations."""
