"""What the themed versions of the ordinary deck share: a colour for each suit, and the index."""

from .shared import line, place, shape, text
from .standard import _NAMES, _SUITS

# Dark enough to be read on white, and to carry white.
COLOURS = {"C": "#17703c", "D": "#b34700", "H": "#c2183c", "S": "#252a40"}


def pip(suit: str, x: float, y: float, scale: float, colour: str) -> str:
    """A suit's sign, centred on (x, y)."""
    return place(shape(_SUITS[suit].path, colour), x, y, scale)


def rank_text(rank: int, x: float, y: float, colour: str) -> str:
    """A rank as an index shows it, with "10" squeezed to the width of the others."""
    return text(_NAMES.get(rank, str(rank)), x, y, 27, colour, width=24 if rank == 10 else 0)


def dots(points: str, diameter: float, colour: str) -> str:
    """A disc at each of the points, which are written "x y, x y"."""
    return line("".join(f"M{point.strip()}h0" for point in points.split(",")), colour, diameter)
