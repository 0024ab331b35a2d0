"""Each game's statistics: sums that follow the public history, and estimates made from them."""
