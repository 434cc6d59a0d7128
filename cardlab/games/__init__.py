"""The games, one folder each. Importing a folder registers its game."""

from cardlab.engine.registry import GAMES, game, register, ship
from cardlab.engine.saved import BadSave, dumps, loads
from cardlab.games._wordlist import WORDS

__all__ = ["GAMES", "WORDS", "BadSave", "dumps", "game", "loads", "register"]

_EASIEST_FIRST = (
    *("cubic-battle", "top-that", "triads", "alpha-bet", "alpha-bet-solitaire", "words"),
    *("crossword-solitaire", "five-jacks", "rummage", "bludgeon"),
    *("short-zoot-suit", "of-whats-left", "hipparchus", "pass-pass"),
)
for _name in _EASIEST_FIRST:
    ship(_name, f"{__name__}.{_name.replace('-', '_')}")
