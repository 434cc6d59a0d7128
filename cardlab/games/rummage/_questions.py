"""Rummage's pairs and questions, and what they give away about a hand."""

from collections.abc import Callable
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
    """What someone who listens can tell about one hand, once its opening pairs are down.

    A guess at the hand is first checked against a few quick facts, which say how far off it
    is. One that passes is then played backwards through all that happened, to be sure.
    """

    def __init__(self, size: int) -> None:
        self._ruled_out: list[Cards] = [frozenset()] * size  # for each card, oldest first
        self._holds_one_of: set[Cards] = set()
        self._handed: Card | None = None  # the newest card, if everyone saw it arrive
        # For each event: given the hand after it, the hands that could have come before.
        self._rewinds: list[Callable[[Cards], list[Cards]]] = []

    def asked(self, question: str) -> None:
        # The newest card is the one that least is known about.
        self._holds_one_of.add(MATCHES[question] - self._ruled_out[-1])
        self._rewinds.append(lambda hand: [hand] if hand & MATCHES[question] else [])

    def said_rummage(self, question: str) -> None:
        self._rule_out(MATCHES[question])
        self._rewinds.append(lambda hand: [] if hand & MATCHES[question] else [hand])

    def gave(self, card: Card) -> None:
        self._lose_one_of({card})
        self._rewinds.append(lambda hand: [] if hand & NEIGHBOURS[card] else [hand | {card}])

    def gained(self, handed: Card | None = None) -> None:
        """A card was drawn, or handed over in public."""
        self._ruled_out.append(frozenset(CUBE) - {handed} if handed else frozenset())
        self._handed = handed

        def rewind(hand: Cards) -> list[Cards]:
            earlier = [hand - {card} for card in hand if handed in (None, card)]
            return [each for each in earlier if not pairs_in(tuple(each))]

        self._rewinds.append(rewind)

    def paired(self, pair: Pile) -> None:
        """A pair is the newest card and an older one. After a draw, either may be the older."""
        self._ruled_out.pop()
        self._lose_one_of({card for card in pair if card is not self._handed})
        self._rewinds.append(lambda hand: [hand.union(pair)])

    def faults(self, hand: Pile, pairing: bool) -> int:
        """How many things are wrong with a guess at the hand.

        A hand has no pair, unless its owner is `pairing` the card that has just arrived.
        """
        settled = hand[:-1] if pairing else hand
        quick = (
            sum(card in known for card, known in zip(hand, self._ruled_out, strict=True))
            + sum(some.isdisjoint(settled) for some in self._holds_one_of)
            + len(pairs_in(settled))
            + (pairing and NEIGHBOURS[hand[-1]].isdisjoint(settled))
        )
        return quick or int(not self._could_have_happened(hand))

    def _could_have_happened(self, hand: Pile) -> bool:
        hands = {frozenset(hand)}
        for rewind in reversed(self._rewinds):
            hands = {earlier for later in hands for earlier in rewind(later)}
        return bool(hands)

    def _rule_out(self, cards: Cards) -> None:
        self._ruled_out = [known | cards for known in self._ruled_out]
        self._holds_one_of = {some - cards for some in self._holds_one_of}

    def _lose_one_of(self, suspects: set[Card]) -> None:
        """One of these cards left a hand that had no pair, so the rest are not its neighbours."""
        suspects -= self._ruled_out[-1]
        # We cannot tell which place it left. Supposing the oldest that fits rules out the least.
        self._ruled_out.remove(next(known for known in self._ruled_out if suspects - known))
        self._holds_one_of = {some for some in self._holds_one_of if some.isdisjoint(suspects)}
        self._rule_out(frozenset.intersection(*[NEIGHBOURS[card] for card in suspects]))
