"""How a person makes a move at each game's table, from gestures.py beside that game's tests.

Each file has `make(visitor, view, move)`, which only clicks and types.
"""

from importlib import import_module


def make(visitor, view, move):
    folder = view.game.name.replace("-", "_")
    import_module(f"tests.games.{folder}.gestures").make(visitor, view, move)
