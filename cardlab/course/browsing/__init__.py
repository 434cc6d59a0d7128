"""Looking through the bank, and choosing from it."""
