"""Learn card games, and learn probability and ordering through them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardlab.bots import BotError, Coach, advise, bot, key_odds, match, review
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
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import nearest as _nearest

if TYPE_CHECKING:
    from cardlab.bots.game_odds import random_game
    from cardlab.marking import marks
    from cardlab.odds import (
        COIN,
        DIE,
        SD,
        Distribution,
        E,
        Estimate,
        P,
        Quantity,
        TooManyToCount,
        Var,
        all_of,
        any_of,
        chance,
        combine,
        die,
        distribution,
        explain,
        first_of,
        independent,
        joint,
        largest,
        random_cards,
        random_hand,
        random_hands,
        repeat,
        roll,
        simulate,
        smallest,
        spinner,
        tree,
        tries_until,
        where,
    )
    from cardlab.pages.calls import (
        ask,
        exercises,
        experiment,
        hand_in,
        order_explorer,
        play,
        pool,
        print_deck,
        question_builder,
        rules,
        sample_space,
        shuffle_test,
        tally,
        tutorial,
        worksheet,
    )
    from cardlab.pages.calls._check import check
    from cardlab.pages.home_page import home
    from cardlab.screens import Layout, Tally, Walkthrough
    from cardlab.screens.exercises.problem import Problem
    from cardlab.ui import Screen, el

__version__ = "0.3.0"

# Loaded on first use, so that importing cardlab needs neither numpy nor a widget library.
_UI = ("Screen", "el")
_SCREENS = ("Layout", "Tally", "Walkthrough")
_CALLS = (
    "ask",
    "hand_in",
    "print_deck",
    "rules",
    "worksheet",
    "exercises",
    "experiment",
    "order_explorer",
    "play",
    "pool",
    "question_builder",
    "sample_space",
    "shuffle_test",
    "tally",
    "tutorial",
)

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
    "bot",
    "chance",
    "check",
    "circular_order",
    "combine",
    "dictionary_order",
    "die",
    "distribution",
    "dumps",
    "el",
    "exercises",
    "experiment",
    "explain",
    "first_of",
    "game",
    "hand_in",
    "home",
    "independent",
    "joint",
    "key_odds",
    "largest",
    "linear_order",
    "loads",
    "majority",
    "marks",
    "match",
    "no_worse",
    "order",
    "order_explorer",
    "partial_order",
    "play",
    "pool",
    "print_deck",
    "question_builder",
    "random_cards",
    "random_game",
    "random_hand",
    "random_hands",
    "register",
    "repeat",
    "review",
    "roll",
    "rules",
    "sample_space",
    "shuffle_test",
    "simulate",
    "smallest",
    "spinner",
    "tally",
    "tree",
    "tries_until",
    "tutorial",
    "where",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        layers = {"ui": _UI, "screens": _SCREENS, "pages.calls": _CALLS, "marking": ("marks",)}
        layers |= {"screens.exercises.problem": ("Problem",), "pages.home_page": ("home",)}
        layers["pages.calls._check"] = ("check",)
        layers["bots.game_odds"] = ("random_game",)
        layer = next((layer for layer, names in layers.items() if name in names), "odds")
        globals()[name] = found = getattr(import_module(f"cardlab.{layer}"), name)
        return found
    guess = _nearest(name, __all__)
    hint = f' Did you mean "{guess}"?' if guess else ""
    raise AttributeError(f'cardlab has nothing called "{name}".{hint}')


def __dir__() -> list[str]:
    return __all__
