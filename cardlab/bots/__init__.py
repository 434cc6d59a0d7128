"""Computer players, matches and the coach. A bot is any function from a view to a move."""

from cardlab.bots._match import match
from cardlab.bots._named import BOTS, Bot, bot
from cardlab.bots.advice import Advice, Hint, Odds
from cardlab.bots.asking import BotError
from cardlab.bots.coach import Coach
from cardlab.bots.decisions import Decision, Review, review
from cardlab.bots.expert import advise, key_odds
from cardlab.bots.match_results import Match, Record

__all__ = [
    "BOTS",
    "Advice",
    "Bot",
    "BotError",
    "Coach",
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
