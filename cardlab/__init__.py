"""Learn card games, and learn probability and ordering through them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardlab.cards import CUBE, STANDARD, Card, Deck, Hand, adjacent
from cardlab.engine import Game, IllegalMove, Move, State, View
from cardlab.games import GAMES, WORDS, BadSave, dumps, game, loads, register
from cardlab.orders import (
    ORDERS,
    Order,
    circular_order,
    dictionary_order,
    linear_order,
    majority,
    no_worse,
    order,
    partial_order,
)
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest as _nearest

if TYPE_CHECKING:
    from cardlab.api import *  # noqa: F403
    from cardlab.bots import BotError, Coach, advise, bot, key_odds, match, review
    from cardlab.bots.game_odds import random_game
    from cardlab.odds import *  # noqa: F403
    from cardlab.questions.formula import Formula
    from cardlab.questions.problem import Problem
    from cardlab.screens import Layout, Tally, Walkthrough
    from cardlab.ui import Screen, el

__version__ = "0.3.0"

# Loaded on first use, so that importing cardlab needs no bots, numpy or widget library.
# Any other name is from api, or else from odds.
_MODULES = {
    "Formula": "questions.formula",
    "Problem": "questions.problem",
    "random_game": "bots.game_odds",
    **dict.fromkeys(("BotError", "Coach", "advise", "bot", "key_odds", "match", "review"), "bots"),
    **dict.fromkeys(("Screen", "el"), "ui"),
    **dict.fromkeys(("Layout", "Tally", "Walkthrough"), "screens"),
}

__all__ = [
    "COIN",
    "CUBE",
    "DIE",
    "GAMES",
    "ORDERS",
    "SD",
    "STANDARD",
    "WORDS",
    "BadSave",
    "BotError",
    "Card",
    "Coach",
    "Deck",
    "Distribution",
    "E",
    "Estimate",
    "Formula",
    "Game",
    "Hand",
    "IllegalMove",
    "Layout",
    "Move",
    "Order",
    "P",
    "Problem",
    "Quantity",
    "Refusal",
    "Screen",
    "State",
    "Tally",
    "TooManyToCount",
    "Var",
    "View",
    "Walkthrough",
    "adjacent",
    "advise",
    "all_of",
    "any_of",
    "ask",
    "bank",
    "block",
    "bot",
    "chance",
    "check",
    "circular_order",
    "class_and_site",
    "combine",
    "dictionary_order",
    "die",
    "distribution",
    "dumps",
    "editor",
    "el",
    "events",
    "exercises",
    "experiment",
    "explain",
    "first_of",
    "game",
    "gradebook",
    "hand_in",
    "home",
    "independent",
    "joint",
    "key_odds",
    "largest",
    "lesson",
    "line_up",
    "linear_order",
    "loads",
    "majority",
    "make_puzzles",
    "marks",
    "match",
    "no_worse",
    "open_lesson",
    "order",
    "order_explorer",
    "partial_order",
    "plans",
    "play",
    "pool",
    "practise",
    "print_deck",
    "puzzle",
    "question_builder",
    "random_cards",
    "random_game",
    "random_hand",
    "random_hands",
    "recap",
    "register",
    "repeat",
    "review",
    "roll",
    "rules",
    "sample_space",
    "send_down",
    "set_homework",
    "shade",
    "shuffle_test",
    "simulate",
    "slider",
    "smallest",
    "sort_cards",
    "spinner",
    "tally",
    "tap",
    "tree",
    "tries_until",
    "tutorial",
    "uncover",
    "venn",
    "where",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        layer = _MODULES.get(name, "api")
        if layer == "api" and name not in import_module("cardlab.api").__all__:
            layer = "odds"
        globals()[name] = found = getattr(import_module(f"cardlab.{layer}"), name)
        return found
    if name == "bots":
        return import_module("cardlab.bots")
    guess = _nearest(name, __all__)
    hint = f' Did you mean "{guess}"?' if guess else ""
    raise AttributeError(f'cardlab has nothing called "{name}".{hint}')


def __dir__() -> list[str]:
    return __all__
