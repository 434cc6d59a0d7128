"""A good bet is the same alone as against another player."""

from cardlab.bots._casual.alpha_bet import TIPS, choose

__all__ = ["TIPS", "choose"]
