"""How large a question about odds or orders may be. docs/reference/limits.md gives the same.

Each limit counts things and never seconds, so that every computer agrees.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from cardlab.text.refusal import Refusal

_Item = TypeVar("_Item")


class Limit(NamedTuple):
    most: int
    of: str
    advice: str

    def check(self, number: float) -> None:
        if number > self.most:
            raise Refusal(f"The limit is {self.written} {self.of}. {self.advice}")

    def listed(self, items: Iterable[_Item]) -> list[_Item]:
        """The items, which are not read past the limit: there may be no end to them."""
        if isinstance(items, Sequence):
            self.check(len(items[: self.most + 1]) if isinstance(items, range) else len(items))
        found = list(islice(items, self.most + 1))
        self.check(len(found))
        return found

    @property
    def written(self) -> str:
        return f"{self.most:,}" if self.most < 10**12 else f"10**{len(str(self.most)) - 1}"


# Dealing.
LISTED_CARDS = Limit(
    1_000_000,
    "cards in a list",
    'For many cards alike, say how many of each: {"ill": 1, "well": 1_999_999}.',
)
BAG = Limit(10**100, "cards in a bag", "Use smaller counts in the same proportions.")
FACES = Limit(100_000, "faces on a die or parts of a spinner", "Give fewer.")
DEALT = Limit(1_000_000, "cards in one deal", "Deal fewer.")
HANDS = Limit(
    100_000,
    "hands, or cards in order, in one deal",
    "If their order does not matter, deal one hand with cl.random_hand.",
)

# Asking.
VALUES = Limit(1_000_000, "values in a list", "For a run of numbers, compare with < and >.")
JOINED = Limit(25_000, "events or quantities in a list", "Ask about a hand, as in hand.count(...).")
FACTS = Limit(100, "facts about events", "Three events need only seven.")
WRITTEN_DIGITS = Limit(4_300, "digits in a number written in a question", "Use a smaller one.")
DIGITS = Limit(100_000, "digits in a number that is worked out", "Use smaller powers.")
ALL_DIGITS = Limit(20_000_000, "digits in all the long numbers of one step", "Use smaller powers.")
PLACES = Limit(100_000, "places to round to", "Round to fewer, as in round(x, 2).")
PLACES_TO_FILL = Limit(100, "cells in a table to fill in", "Group the values with .map.")
TABLE_CELLS = Limit(
    3_000_000, "cells in a two-way table that is written out", "Group the values with .map."
)

# Counting. Past these the answer is TooManyToCount, which gives the simulation to run.
COUNTING_STEPS = 3_000_000  # about half a second's work
LISTED_HANDS = 3_000_000  # enough for every poker hand
CARDS_IN_LISTED_HANDS = 50_000_000
REMAINDERS = 1_000  # of an endless wait

# Simulating.
SIMULATION_STEPS = 20_000_000_000  # a minute or two
WAITING_STEPS = 2_000_000_000  # in all of its stages and waits: ten seconds or so
STATES = Limit(
    50_000,
    "different states in a simulated repeat",
    "It may never end: check until, or give times=. Or keep less in the state.",
)
AVERAGED = Limit(
    10**150,
    "for the size of a simulated number",
    "Use smaller numbers, compare them with something, or ask cl.E for the exact average.",
)

# Orders.
PAIRED = Limit(2_000, "different cards to compare in pairs", "Give fewer cards.")
CHAINED = Limit(1_000, "different cards to sort, or to test for transitivity", "Give fewer cards.")
CIRCLED = Limit(500, "different cards to search three at a time", "Give fewer cards.")

# Explorers.
EXPLORED_CARDS = Limit(80, "different cards in the order explorer", "Give fewer cards.")
EXPLORED_ORDERS = Limit(100, "orders in the order explorer", "Give fewer orders.")
SAMPLE_SPACE = Limit(216, "cards in a sample space", "Give a smaller deck.")
SLIDER_VALUES = Limit(101, "values on a slider", "Take larger steps, as in range(10, 401, 10).")
SLIDER_BARS = Limit(20_000, "bars in all of a slider’s pictures", "Give fewer values.")
LINED_UP = Limit(7, "cards in a line", "Give fewer cards.")
MENU_DECK = Limit(
    100_000, "cards in a deck of the question builder", "Ask in Python, with cl.random_hand."
)
