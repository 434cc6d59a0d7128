"""Rummage's pairs and questions, and what they give away about a hand."""

from itertools import combinations

from cardlab.cards import CUBE, FACE_NAMES, SUIT_NAMES, Card, adjacent
from cardlab.engine import Pile

Cards = frozenset[Card]

NEIGHBOURS = {card: frozenset(other for other in CUBE if adjacent(card, other)) for card in CUBE}


def pairs_in(cards: Pile) -> list[tuple[Card, Card]]:
    return [(a, b) for a, b in combinations(cards, 2) if b in NEIGHBOURS[a]]


def questions(card: Card) -> tuple[str, str, str]:
    """The three ways to ask for two of a card's dimensions.

    >>> questions(CUBE.card("K1R"))
    ('K1?', 'K?R', '?1R')
    """
    face, number, suit = card.face, card.number, card.suit
    return f"{face}{number}?", f"{face}?{suit}", f"?{number}{suit}"


# The three cards that each question asks for.
MATCHES = {
    question: frozenset(other for other in CUBE if question in questions(other))
    for card in CUBE
    for question in questions(card)
}


def spoken(question: str) -> str:
    """A question as one would say it: "King of Rock" for K?R."""
    face, number, suit = list(question)
    if suit == "?":
        return f"{FACE_NAMES[face]} {number}"
    return f"{FACE_NAMES.get(face, number)} of {SUIT_NAMES[suit]}"


class Notes:
    """What someone who listens can tell about one hand, once its opening pairs are down."""

    def __init__(self, size: int) -> None:
        self._ruled_out: list[Cards] = [frozenset()] * size  # for each card, oldest first
        self._holds_one_of: set[Cards] = set()
        self._handed: Card | None = None  # the newest card, if everyone saw it arrive

    def asked(self, question: str) -> None:
        # The newest card is the one that least is known about.
        self._holds_one_of.add(MATCHES[question] - self._ruled_out[-1])

    def lacked(self, cards: Cards) -> None:
        self._ruled_out = [known | cards for known in self._ruled_out]
        self._holds_one_of = {some - cards for some in self._holds_one_of}

    def gained(self, handed: Card | None = None) -> None:
        """A card was drawn, or handed over in public."""
        self._ruled_out.append(frozenset(CUBE) - {handed} if handed else frozenset())
        self._handed = handed

    def paired(self, pair: Pile) -> None:
        """A pair is the newest card and an older one. After a draw, either may be the older."""
        self._ruled_out.pop()
        self.lost({card for card in pair if card is not self._handed})

    def lost(self, suspects: set[Card]) -> None:
        """One of these cards left a hand that had no pair, so the rest are not its neighbours."""
        suspects -= self._ruled_out[-1]
        # We cannot tell which place it left. Supposing the oldest that fits rules out the least.
        self._ruled_out.remove(next(known for known in self._ruled_out if suspects - known))
        self._holds_one_of = {some for some in self._holds_one_of if some.isdisjoint(suspects)}
        self.lacked(frozenset.intersection(*[NEIGHBOURS[card] for card in suspects]))

    def faults(self, hand: Pile, pairing: bool) -> int:
        """How many things are wrong with a guess at the hand.

        A hand has no pair, unless its owner is `pairing` the card that has just arrived.
        """
        settled = hand[:-1] if pairing else hand
        return (
            sum(card in known for card, known in zip(hand, self._ruled_out, strict=True))
            + sum(some.isdisjoint(settled) for some in self._holds_one_of)
            + len(pairs_in(settled))
            + (pairing and NEIGHBOURS[hand[-1]].isdisjoint(settled))
        )
