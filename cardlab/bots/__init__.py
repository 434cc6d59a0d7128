"""Computer players. A bot is any function from a view to a move."""

from cardlab.bots._named import BOTS, Bot, bot

__all__ = ["BOTS", "Bot", "bot"]
