"""A good bet is the same alone as against another player, so these are Alpha-Bet's bots."""

from cardlab.games.alpha_bet.bots import TIPS, Expert, casual

__all__ = ["TIPS", "Expert", "casual"]
