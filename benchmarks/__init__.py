"""Measurements of speed and memory. docs/operators/performance.md has the figures of today."""
