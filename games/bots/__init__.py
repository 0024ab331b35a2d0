"""Bots: a view goes in, a move comes out. No Django, and nothing that a seat cannot see."""
