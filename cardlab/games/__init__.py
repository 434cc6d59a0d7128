"""The games, one file each, with the registry that finds them and saved games."""

from cardlab.games._registry import GAMES, game, register
from cardlab.games._saved import BadSave, dumps, loads
from cardlab.games._wordlist import WORDS

__all__ = ["GAMES", "WORDS", "BadSave", "dumps", "game", "loads", "register"]
