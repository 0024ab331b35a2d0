"""Signed calls to players' own servers."""
