"""Every equally likely way that some rolls or draws can come out."""

from collections.abc import Sequence
from itertools import chain, permutations, product
from math import perm

from cardlab.odds import P, Quantity
from cardlab.odds.anatomy import has_chances, has_stages, parts_in, values_for
from cardlab.odds.measures import Part
from cardlab.odds.nouns import is_bag, is_colours, rewording, without_brackets
from cardlab.odds.quantity import as_event
from cardlab.odds.wording import told_apart
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el, picture

MOST_OUTCOMES, _MOST_DRAWS = 64, 6


class LaidOut:
    """An outcome has a place for each of the `draws`, in its side. Each copy has its own place."""

    def __init__(self, event: Quantity, given: Quantity | None, *others: Quantity) -> None:
        self.roots = [as_event(each) for each in (event, given, *others) if each is not None]
        if not (named := parts_in(self.roots)) or has_stages(self.roots):
            raise Refusal(
                "Give an event about dice, coins, spinners, counters or cards, such as "
                "cl.roll(cl.DIE) > 4. For stages, use cl.send_down."
            )
        # A spinner can be cut into equal sectors, but a loaded die cannot.
        if any(part.die and has_chances(part) and part.die.shape != "spinner" for part in named):
            raise Refusal(
                "These outcomes are not equally likely, so counting them gives no chance. "
                "Use a fair die, a spinner or a bag, or else cl.send_down."
            )
        # An event about the first of two dice is still shown on the grid of both.
        own = {(part.source, part.place): part for part in named}
        whole = [
            own.get((source, place)) or Part(source, place)
            for source in dict.fromkeys(part.source for part in named)
            for place in range(len(source.sizes))
        ]
        if not (parts := next(filter(_fits, (whole, named)), None)):
            raise Refusal(
                f"That has over {MOST_OUTCOMES} equally likely outcomes or over {_MOST_DRAWS} "
                "draws, which is too many to tap. Use fewer, or else cl.experiment."
            )
        [*map(P, (event, *others)), P(event, given)]  # for their refusals
        self.words = [without_brackets(rewording(self.roots)(s)) for s in told_apart(self.roots)]
        self.draws = [part for part in parts for _ in range(part.size)]
        self.sides = [
            [n for n, times in enumerate(part.source.deck.copies) for _ in range(times)]
            for part in self.draws
        ]
        ways = [
            product(range(source.deck.size), repeat=size)
            if source.replace
            else permutations(range(source.deck.size), size)
            for source in dict.fromkeys(part.source for part in parts)
            for size in [sum(part.source is source for part in self.draws)]
        ]
        self.outcomes = [tuple(chain(*each)) for each in product(*ways)]
        self.right = self.where(self.roots[0])
        self.left = None if given is None else self.where(self.roots[1])

    def entries(self, outcome: int) -> list[int]:
        """What came up in each draw, as a place among its bag's entries."""
        return [side[at] for side, at in zip(self.sides, self.outcomes[outcome], strict=True)]

    def where(self, event: Quantity) -> frozenset[int]:
        def holds(outcome: int) -> bool:
            hands: dict[Part, list[int]] = {part: [] for part in self.draws}
            for part, entry in zip(self.draws, self.entries(outcome), strict=True):
                hands[part].append(entry)
            return bool(values_for([event], hands)[0])

        return frozenset(filter(holds, range(len(self.outcomes))))


def _fits(parts: Sequence[Part]) -> bool:
    if sum(part.size for part in parts) > _MOST_DRAWS:
        return False
    ways = 1
    for source in {part.source for part in parts}:
        size = sum(part.size for part in parts if part.source is source)
        ways *= source.deck.size**size if source.replace else perm(source.deck.size, size)
    return ways <= MOST_OUTCOMES


def face(part: Part, entry: int) -> Node:
    card = part.entries[entry]
    if is_colours([part]):  # with its initial, for those who cannot tell the colours apart
        initial = el("span", card.name[0].upper())
        return el("span.cl-tap-counter", initial, style=f"--colour:{card.name}")
    if part.die and part.die.shape in ("die", "coin"):
        return picture(part.die._face(entry), "0 0 100 100")
    is_word = part.die or is_bag(part)
    return el("span.cl-tap-word", card.name) if is_word else picture(card._picture())
