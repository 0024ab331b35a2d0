"""Events: a few rounds in one of four formats. Pairing and ranking are pure, over entries' ids."""
