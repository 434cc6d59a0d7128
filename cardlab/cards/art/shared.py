"""The pieces that every deck uses: palette, outline, shapes and text."""

import re
from html import escape

INK = "#1f2437"
WHITE = "#fff"
GOLD = "#ffc83d"
EDGE = "#767c8f"

FONT = "system-ui,Arial,sans-serif"

# XML has no way to write these characters, escaped or not.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_OUTLINE = f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{WHITE}" stroke="{EDGE}"/>'


def card(*parts: str) -> str:
    """A blank card with the parts drawn on it, first part lowest."""
    return (
        f'<g font-family="{FONT}" font-weight="700" text-anchor="middle" '
        f'stroke-linecap="round" stroke-linejoin="round">{_OUTLINE}{"".join(parts)}</g>'
    )


def shape(path: str, colour: str) -> str:
    """A filled path."""
    return f'<path d="{path}" fill="{colour}"/>'


def line(path: str, colour: str, width: float) -> str:
    """A stroked path. Ends are round, so a step of no length (``h0``) draws a dot."""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}"/>'


def dots(points: str, diameter: float, colour: str) -> str:
    """A disc at each of the points, which are written "x y, x y"."""
    return line("".join(f"M{point.strip()}h0" for point in points.split(",")), colour, diameter)


def box(x: float, y: float, width: float, height: float, radius: float, colour: str) -> str:
    """A filled rectangle with rounded corners."""
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'rx="{radius:g}" fill="{colour}"/>'
    )


def place(markup: str, x: float, y: float, scale: float = 1) -> str:
    """The markup, scaled and with its origin moved to (x, y)."""
    scaling = "" if scale == 1 else f"scale({scale:.3g})"
    return f'<g transform="translate({x:g} {y:g}){scaling}">{markup}</g>'


def text(words: str, x: float, y: float, size: float, colour: str, width: float = 0) -> str:
    """Escaped text centred on x with its baseline at y; exactly `width` wide if that is given."""
    fit = f' textLength="{width:g}" lengthAdjust="spacingAndGlyphs"' if width else ""
    safe = escape(_UNWRITABLE.sub("\ufffd", words))
    return f'<text x="{x:g}" y="{y:.4g}" font-size="{size:g}" fill="{colour}"{fit}>{safe}</text>'
