"""How a person makes a move at each game's table, in a file named like its rules file.

Each file has `make(visitor, view, move)`, which only clicks and types.
"""

from importlib import import_module


def make(visitor, view, move):
    file = type(view.game).__module__.rpartition(".")[2]
    import_module(f"{__name__}.{file}").make(visitor, view, move)
