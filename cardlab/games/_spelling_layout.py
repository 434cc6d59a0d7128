"""What the two word games' tables share."""

from collections.abc import Iterable
from typing import ClassVar

from cardlab.cards import Card, Hidden
from cardlab.cards.art.cube import spelling_face
from cardlab.engine.position import P
from cardlab.games._spelling import THETA, Letter, capital
from cardlab.screens.table.layout import Layout
from cardlab.ui.nodes import Node, el

_MEANINGS = {"card": "a card", "free": "a free vowel", "missing": "no card for it"}


class SpellingLayout(Layout[P]):
    """Shows and names each card by its letter."""

    style: ClassVar[str | tuple[str, ...]] = "_spelling_layout.css"

    @classmethod
    def art(cls, card: Card) -> str:
        if isinstance(card, Hidden):
            return super().art(card)
        return spelling_face(card.face, card.number, card.suit, card.letter)

    def label(self, card: Card) -> str:
        return card.label if isinstance(card, Hidden) else spoken(card.letter)


def spoken(letter: str) -> str:
    return "Theta (TH)" if letter == THETA else f"Letter {capital(letter)}"


def spelt(letters: Iterable[Letter]) -> Node:
    """Words as a row of tiles, showing which letters are cards."""
    letters = list(letters)
    words = "".join(letter.text for letter in letters).replace(THETA, "th")
    return el("span.cl-spelt", map(_tile, letters), role="img", aria_label=words)


def tile_key(*letters: Letter) -> Node:
    """What each kind of tile means."""
    entries = [el("span", spelt([letter]), _MEANINGS[letter.source]) for letter in letters]
    return el(".cl-tile-key", entries, el("span", f"{THETA} spells TH"))


def _tile(letter: Letter) -> Node:
    shown = letter.text if letter.source == "free" else capital(letter.text)
    return el("span", shown.strip(), data_source=letter.source if shown.strip() else "space")
