"""Where a move is stored: the transaction on a match, and its SQL."""
