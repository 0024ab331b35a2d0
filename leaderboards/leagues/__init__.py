"""Leagues: a ladder of tiers and divisions that goes on from season to season."""
