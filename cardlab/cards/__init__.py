"""Cards, decks and how they are drawn."""

from cardlab.cards._cube import CUBE, FACE_NAMES, SUIT_NAMES, adjacent
from cardlab.cards._deck import Deck
from cardlab.cards.card import Card, Hand, Hidden
from cardlab.cards.standard import STANDARD

__all__ = [
    "CUBE",
    "FACE_NAMES",
    "STANDARD",
    "SUIT_NAMES",
    "Card",
    "Deck",
    "Hand",
    "Hidden",
    "adjacent",
]
