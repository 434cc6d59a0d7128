"""A few rounds of one game for a whole class, with pairings and standings."""
