"""Computer players and matches. A bot is any function from a view to a move."""

from cardlab.bots._asking import BotError
from cardlab.bots._match import match
from cardlab.bots._named import BOTS, Bot, bot

__all__ = ["BOTS", "Bot", "BotError", "bot", "match"]
