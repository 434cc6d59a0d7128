"""Card art, drawn as SVG by plain Python: one module for each deck.

A face or back is the inner markup of a ``0 0 100 140`` viewBox, and an icon of ``0 0 24 24``.
Many cards are inlined in one page, so the markup has no ids, classes or styles to collide,
and it sets all of its own colours, so that a card stays light in a dark theme.
"""

from . import pass_pass
from .cube import back, cube_face, cube_suit_icon
from .owls import wild_face
from .plain import plain_face
from .standard import standard_face

__all__ = ["back", "cube_face", "cube_suit_icon", "marked_back", "plain_face", "standard_face"]


def marked_back(mark: str) -> str:
    """A coloured back or a wild's, as its table draws it. Any other mark is written out."""
    if mark in pass_pass._COLOURS:
        return pass_pass.back(mark)
    return wild_face() if mark == "wild" else plain_face("?", [mark])
