"""Draws the cube deck as PDFs to print and cut up, in outline to save ink.

Run it after changing the drawing. It writes just enough PDF for lines and capitals, all in ASCII.
Lengths are in points, 72 to the inch, from the bottom left corner.
"""

from collections.abc import Sequence
from string import ascii_uppercase

from cardlab.cards import CUBE, FACE_NAMES, Card
from cardlab.screens.printing.print_deck import file_for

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


PAPERS = {"A4": (595.276, 841.89), "Letter": (612.0, 792.0)}
WIDTH, HEIGHT = 180, 252  # poker size: 63.5 by 88.9 mm
_ACROSS = 3
_MARK = 14  # how far a cutting line sticks out

# Each is about 24 points square, round its own centre.
_SUITS = {
    "R": [
        outline(-11.5, -5, -9.5, 3, -3, 9, 5, 7.5, 8, 2.5, 11.5, -4.5, 8.5, -9.5, -8, -9.5),
        line(5, 7.5, 1, 2, 4, -1, 2, -5),
        line(4, -1, 8, -2),
        line(-7, -2, -5.5, -5, -3, -5),
    ],
    "P": [
        outline(-8.5, 11, 2, 11, 8.5, 4.5, 8.5, -11, -8.5, -11),
        line(2, 11, 2, 4.5, 8.5, 4.5),
        line(-4.5, -1, 4.5, -1),
        line(-4.5, -6, 4.5, -6),
    ],
    "S": [
        outline(-7, 12, 3.4, -4.8, -2.6, 1.5),
        outline(7, 12, -3.4, -4.8, 2.6, 1.5),
        oval(-5.5, -7.8, 3.6, 3.6),
        oval(5.5, -7.8, 3.6, 3.6),
    ],
}
_HEAD = [
    "-22 8 m -25 -34 25 -34 22 8 c S",
    oval(-8, -2, 0.8, 1.2),
    oval(8, -2, 0.8, 1.2),
    "-6 -12 m -3 -16 3 -16 6 -12 c S",
]
_FACES = {
    "J": [
        "-26 8 m -30 34 22 36 24 8 c 34 8 l s",
        "6 28 m 8 42 20 48 30 48 c 28 38 20 30 6 28 c s",
    ],
    "Q": [
        "-22 8 m -25 27 l -11 18 l 0 33 l 11 18 l 25 27 l 22 8 l s",
        *(oval(x, y, 3, 3) for x, y in ((-26, 30), (0, 36), (26, 30))),
        "-22 8 m -36 -4 -26 -18 -36 -30 c -26 -34 -18 -28 -15 -18 c S",
        "22 8 m 36 -4 26 -18 36 -30 c 26 -34 18 -28 15 -18 c S",
    ],
    "K": [
        outline(-23, 8, -28, 38, -13, 25, 0, 42, 13, 25, 28, 38, 23, 8),
        line(-24, 15, 24, 15),
        line(0, 42, 0, 53),
        line(-4, 49, 4, 49),
        line(-21, -7, -19, -24, 0, -38, 19, -24, 21, -7),
    ],
}


def sheets(paper: str) -> str:
    """A PDF with a page for each face."""
    left, bottom = (
        (whole - _ACROSS * card) / 2
        for whole, card in zip(PAPERS[paper], (WIDTH, HEIGHT), strict=True)
    )
    pages = [_sheet([card for card in CUBE if card.face == face]) for face in FACE_NAMES]
    return document("The cube deck", PAPERS[paper], [placed(p, left, bottom) for p in pages])


def _sheet(cards: Sequence[Card]) -> str:
    edges = range(_ACROSS + 1)
    cuts = [line(n * WIDTH, -_MARK, n * WIDTH, _ACROSS * HEIGHT + _MARK) for n in edges]
    cuts += [line(-_MARK, n * HEIGHT, _ACROSS * WIDTH + _MARK, n * HEIGHT) for n in edges]
    # Letter paper has room for these only at the side.
    notes = (
        "Print at actual size. Each card is 63.5 by 88.9 mm (2.5 by 3.5 in).",
        f"The cube deck: the {FACE_NAMES[cards[0].face]}s. Cut along the grey lines.",
        'From "Cube Cards" on the Paradox Point blog (2017).',
    )
    margin = [placed(text(note, 10, 5, 7), 0, n * HEIGHT, turns=1) for n, note in enumerate(notes)]
    faces = [
        placed(_card(card), n % _ACROSS * WIDTH, (_ACROSS - 1 - n // _ACROSS) * HEIGHT)
        for n, card in enumerate(cards)
    ]
    return "\n".join([pen(0.4, *cuts, grey=0.5), *margin, *faces])


def _card(card: Card) -> str:
    """As on the screen, all that matters is down the left edge, where it shows in a fan."""
    suit = pen(1.4, *_SUITS[card.suit])
    pips = [112 + 36 * (n - (card.number - 1) / 2) for n in range(card.number)]
    return "\n".join(
        [
            centred(card.face, 28, 214, 32),
            centred(str(card.number), 28, 179, 32),
            placed(suit, 28, 155, 1.15),
            pen(1, outline(13, 14, 43, 14, 43, 46, 13, 46)),
            _letter(card.letter),
            placed(pen(1.2, *_HEAD, *_FACES[card.face]), 112, 152, 1.35),
            *(placed(suit, x, 70, 1.25) for x in pips),
            centred(card.label.upper(), 112, 26, 9.5),
        ]
    )


def _letter(letter: str) -> str:
    if letter == "θ":  # drawn, since a reader may have no Greek type
        return pen(2.4, oval(28, 30, 5, 8.5), line(23, 30, 33, 30))
    return centred(letter, 28, 22, 22)


if __name__ == "__main__":
    for paper in PAPERS:
        file_for(paper).write_bytes(sheets(paper).encode("ascii"))
