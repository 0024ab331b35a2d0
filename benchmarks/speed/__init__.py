"""The speed of play, against its aims and against boardgame.io.

See docs/operators/performance.md.
"""
