"""Crossword Solitaire: build all 27 cards into one crossword."""
