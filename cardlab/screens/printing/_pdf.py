"""Just enough PDF for line drawings and capitals. It is all ASCII, so it travels as text.

Lengths are in points, 72 to the inch, from the bottom left corner.
"""

from collections.abc import Sequence
from string import ascii_uppercase

# Of Helvetica Bold, which every PDF reader has, in thousandths of the type size.
_CAPITALS = (
    *(722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833),
    *(722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611),
)
_WIDTHS = {" ": 278, **dict.fromkeys("123", 556)}
_WIDTHS |= zip(ascii_uppercase, _CAPITALS, strict=True)
_ROUND = 0.5523  # how far a curve's handles reach, to make a quarter of a circle


def line(*xy: float) -> str:
    """Straight lines from point to point."""
    first, *rest = (f"{x:g} {y:g}" for x, y in zip(xy[::2], xy[1::2], strict=True))
    return f"{first} m {' l '.join(rest)} l S"


def outline(*xy: float) -> str:
    return line(*xy).removesuffix("S") + "s"


def oval(x: float, y: float, wide: float, tall: float) -> str:
    """Centred on (x, y), reaching `wide` to each side and `tall` up and down."""
    a, b = wide * _ROUND, tall * _ROUND
    quarters = (
        (wide, b, a, tall, 0, tall),
        (-a, tall, -wide, b, -wide, 0),
        (-wide, -b, -a, -tall, 0, -tall),
        (a, -tall, wide, -b, wide, 0),
    )
    curves = (" ".join(f"{each:g}" for each in quarter) + " c" for quarter in quarters)
    return placed(f"{wide:g} 0 m {' '.join(curves)} s", x, y)


def text(words: str, x: float, y: float, size: float) -> str:
    safe = words.replace("\\", r"\\").replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size:g} Tf {x:g} {y:g} Td ({safe}) Tj ET"


def centred(capitals: str, x: float, y: float, size: float) -> str:
    return text(capitals, x - sum(_WIDTHS[each] for each in capitals) * size / 2000, y, size)


def placed(drawing: str, x: float, y: float, scale: float = 1, turns: int = 0) -> str:
    """A drawing moved to (x, y), scaled, and given some quarter turns anticlockwise."""
    cos, sin = ((scale, 0), (0, scale), (-scale, 0), (0, -scale))[turns]
    return f"q {cos:g} {sin:g} {-sin:g} {cos:g} {x:g} {y:g} cm\n{drawing}\nQ"


def pen(width: float, *drawings: str, grey: float = 0) -> str:
    return "\n".join([f"q {width:g} w {grey:g} G 1 J 1 j", *drawings, "Q"])


def document(title: str, size: tuple[float, float], pages: Sequence[str]) -> str:
    places = range(5, 5 + 2 * len(pages), 2)
    kids = " ".join(f"{place} 0 R" for place in places)
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({title}) >>",
    ]
    for place, page in zip(places, pages, strict=True):
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]:g} {size[1]:g}] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {place + 1} 0 R >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body, index = "%PDF-1.6\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    trailer = f"trailer\n<< /Size {count} /Root 1 0 R /Info 4 0 R >>"
    return f"{body}xref\n0 {count}\n{index}{trailer}\nstartxref\n{len(body)}\n%%EOF\n"
