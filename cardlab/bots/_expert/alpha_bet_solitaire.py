"""A good bet is the same alone as against another player."""

from cardlab.bots._expert.alpha_bet import Expert

__all__ = ["Expert"]
