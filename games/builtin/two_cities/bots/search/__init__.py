"""How `strong` thinks: NumPy plays many imagined tables at once, and a small network rates them."""
