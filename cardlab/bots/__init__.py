"""Computer players, matches and the coach. A bot is any function from a view to a move."""

from cardlab.bots._advice import Advice, Hint, Odds
from cardlab.bots._asking import BotError
from cardlab.bots._expert import advise, key_odds
from cardlab.bots._match import match
from cardlab.bots._named import BOTS, Bot, bot
from cardlab.bots._results import Match, Record
from cardlab.bots._review import Decision, Review, review

__all__ = [
    "BOTS",
    "Advice",
    "Bot",
    "BotError",
    "Decision",
    "Hint",
    "Match",
    "Odds",
    "Record",
    "Review",
    "advise",
    "bot",
    "key_odds",
    "match",
    "review",
]
