"""Backs that tell everyone something about the card."""

from . import pass_pass
from .owls import wild_face
from .plain import plain_face


def marked_back(mark: str) -> str:
    """A coloured back or a wild's, as its table draws it. Any other mark is written out."""
    if mark in pass_pass._COLOURS:
        return pass_pass.back(mark)
    return wild_face() if mark == "wild" else plain_face("?", [mark])
