"""Card art, drawn as SVG by plain Python: one module for each deck.

A face or back is the inner markup of a ``0 0 100 140`` viewBox, and an icon of ``0 0 24 24``.
Many cards are inlined in one page, so the markup has no ids, classes or styles to collide,
and it sets all of its own colours, so that a card stays light in a dark theme.
"""

from .backs import marked_back
from .cube import back, cube_face, cube_suit_icon
from .plain import plain_face
from .standard import standard_face, standard_suit_icon

__all__ = [
    "back",
    "cube_face",
    "cube_suit_icon",
    "marked_back",
    "plain_face",
    "standard_face",
    "standard_suit_icon",
]
