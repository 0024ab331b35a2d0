"""An event evening: everyone arrives, starts a round and reloads the standings at once.

See docs/operators/performance.md.
"""
