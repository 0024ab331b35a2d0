"""Bots: a view goes in, a move comes out. No Django, and nothing that a seat cannot see."""

import os

# Bots multiply small matrices, a process to a core. NumPy's own threads would only get in the way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
