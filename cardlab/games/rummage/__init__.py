"""Rummage: ask for cards that make pairs, and listen to what the others ask."""
