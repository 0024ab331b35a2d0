"""Reports with their evidence, and what a suspension does to matches."""
