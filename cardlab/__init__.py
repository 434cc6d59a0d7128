"""Learn card games, and learn probability and ordering through them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardlab._wording import nearest as _nearest
from cardlab.bots import BotError, bot, match
from cardlab.cards import CUBE, STANDARD, Card, Deck, Hand, adjacent
from cardlab.engine import Game, IllegalMove, Move, State, View
from cardlab.games import GAMES, WORDS, BadSave, dumps, game, loads, register
from cardlab.orders import ORDERS, Order, majority, order

if TYPE_CHECKING:
    from cardlab.screens import home
    from cardlab.widgets import play

__version__ = "0.1.0"

# Loaded on first use, so that importing cardlab stays quick and needs no widget library.
_LATER = {"home": "screens", "play": "widgets"}

__all__ = [
    "CUBE",
    "GAMES",
    "ORDERS",
    "STANDARD",
    "WORDS",
    "BadSave",
    "BotError",
    "Card",
    "Deck",
    "Game",
    "Hand",
    "IllegalMove",
    "Move",
    "Order",
    "State",
    "View",
    "adjacent",
    "bot",
    "dumps",
    "game",
    "home",
    "loads",
    "majority",
    "match",
    "order",
    "play",
    "register",
]


def __getattr__(name: str) -> Any:
    if name in _LATER:
        return getattr(import_module(f"cardlab.{_LATER[name]}"), name)
    guess = _nearest(name, __all__)
    hint = f' Did you mean "{guess}"?' if guess else ""
    raise AttributeError(f'cardlab has nothing called "{name}".{hint}')


def __dir__() -> list[str]:
    return __all__
