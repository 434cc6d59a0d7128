"""Three ways to find where in a bag each card comes from.

Each gives a row for each card and a column for each deal. A seed's results depend on which is used.
"""

import numpy as np

from cardlab.odds.columns import Codes


def card_by_card(
    rng: np.random.Generator, deck: int, cards: int, deals: int, replace: bool
) -> Codes:
    """For dice, and for a small hand."""
    drawn = np.min_scalar_type(max(deck, 256))
    rows = np.empty((cards, deals), np.min_scalar_type(deck))
    for card in range(cards):
        rows[card] = rng.integers(deck if replace else deck - card, size=deals, dtype=drawn)
    # Each is a place among the cards then left. Putting the cards back, last first, gives
    # their places in the whole deck, with no shuffling.
    for card in () if replace else range(cards - 2, -1, -1):
        later = rows[card + 1 :]
        later += (later >= rows[card]).view(np.uint8)
    return rows


def whole_decks(rng: np.random.Generator, deck: int, cards: int, deals: int) -> Codes:
    """For a large hand from a deck that is small enough to shuffle."""
    decks = np.tile(np.arange(deck, dtype=np.min_scalar_type(deck))[:, None], deals)
    return rng.permuted(decks, axis=0)[:cards]


def scattered(rng: np.random.Generator, deck: int, cards: int, deals: int, replace: bool) -> Codes:
    """For a bag of any size, far larger than the hand. A card that comes twice is drawn again.

    It uses the generator's raw bits, which every release of numpy gives alike, so that result
    codes can rest on it. Each card's chance is right to about one part in 2**53 of the whole.
    """

    def places(number: int) -> Codes:
        shares = (rng.bit_generator.random_raw(number) >> np.uint64(11)) * 2.0**-53
        found: Codes = np.floor(shares * float(deck))
        return found

    hands = places(deals * cards).reshape(deals, cards)
    unsure = np.arange(0 if replace else deals)
    while len(unsure := unsure[(np.diff(np.sort(hands[unsure])) == 0).any(1)]):
        order = hands[unsure].argsort(kind="stable")
        deal, before = np.nonzero(np.diff(np.take_along_axis(hands[unsure], order, 1)) == 0)
        hands[unsure[deal], order[deal, before + 1]] = places(len(deal))
    return np.ascontiguousarray(hands.T)
