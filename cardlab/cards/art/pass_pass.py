"""The Pass Pass deck: four colours, each with a shape of its own on both sides of the card."""

from typing import NamedTuple

from .shared import INK, WHITE, box, card, line, place, shape, text

_CREAM = "#fffaf0"
_CIRCLE = "M12 1a11 11 0 1 0 .01 0z"


class _Colour(NamedTuple):
    paint: str
    tint: str
    ink: str  # easy to read on the paint
    outline: str  # its shape, in a 24 by 24 box


_COLOURS = {
    "pink": _Colour("#d42a7c", "#fbd9e8", WHITE, _CIRCLE),
    "yellow": _Colour("#f7b916", "#fdeeba", INK, "M12 .5l12 22H0z"),
    "green": _Colour("#15803d", "#d3efd9", WHITE, "M2 2h20v20H2z"),
    "blue": _Colour("#1f6fe0", "#d6e6fd", WHITE, "M7 0h10v7h7v10h-7v7H7v-7H0V7h7z"),
}


def icon(colour: str) -> str:
    """A colour's shape on a patch of that colour, in a 24 by 24 box."""
    paint, _, ink, outline = _COLOURS[colour]
    return box(0, 0, 24, 24, 5, paint) + place(shape(outline, ink), 4.2, 4.2, 0.65)


def missing_icon(colour: str) -> str:
    """Just the outline of a colour's shape, for a dark ground."""
    _, tint, _, outline = _COLOURS[colour]
    return place(line(outline, tint, 2), 4.2, 4.2, 0.65)


def medal(won: bool) -> str:
    """A wheel for one pass pass, filled with all four colours once it is won."""
    if not won:
        return shape(_CIRCLE, "#221b29") + line(f"{_CIRCLE}v22M1 12h22", "#9d95ab", 1.2)
    quarters = (
        "H1A11 11 0 0 1 12 1",
        "V1a11 11 0 0 1 11 11",
        "h11a11 11 0 0 1-11 11",
        "v11A11 11 0 0 1 1 12",
    )
    painted = zip(quarters, _COLOURS.values(), strict=True)
    wheel = "".join(shape(f"M12 12{arc}z", colour.paint) for arc, colour in painted)
    return wheel + line(_CIRCLE, WHITE, 1.8)


def face(colour: str, number: int, diamonds: int) -> str:
    """The front of a card, such as ``face("pink", 7, 1)``."""
    paint, tint, ink, outline = _COLOURS[colour]
    gem = shape("M0-10l8 10-8 10-8-10z", INK) + shape("M0-5l4 5-4 5-4-5z", "#9fe3f5")
    return card(
        box(3, 3, 94, 134, 6, _CREAM),
        shape("M97 22v109q0 6-6 6H9q-6 0-6-6v-15z", tint),
        text(str(number), 20, 31, 30, INK, 30 if number > 9 else 0),
        place(shape(outline, paint), 8, 38),
        *(place(gem, 20, 79 + 22 * row) for row in range(diamonds)),
        place(shape(outline, paint), 36, 62, 2.4),
        text(str(number), 65, 110 if colour == "yellow" else 99, 23, ink),
    )


def back(colour: str) -> str:
    """The back of a card. Its shape is large and to the left, to show in a tight fan."""
    paint, _, ink, outline = _COLOURS[colour]
    mark = shape(outline, ink)
    return card(
        box(3, 3, 94, 134, 6, paint),
        line("M10 108L90 32", ink, 2),
        place(mark, 8, 11, 1.6),
        place(mark, 53.6, 90.6, 1.6),
    )
