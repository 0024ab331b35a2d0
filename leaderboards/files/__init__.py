"""Rosters in, and standings and fixtures out."""
