"""The games, one file each, with the registry that finds them and saved games."""

from cardlab.games._registry import GAMES, game, register
from cardlab.games._saved import BadSave, dumps, loads

__all__ = ["GAMES", "BadSave", "dumps", "game", "loads", "register"]
