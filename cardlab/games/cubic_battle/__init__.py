"""Cubic Battle: seven duels, one card against one card."""
