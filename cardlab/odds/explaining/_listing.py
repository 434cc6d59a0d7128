"""Methods that list what can happen: outcomes, a grid of pairs, orders, or a number's values."""

import operator
from fractions import Fraction
from itertools import permutations
from math import factorial
from typing import Any

from cardlab.odds._exact import counted_deals
from cardlab.odds.anatomy import has_chances, pair_in, sources_of, values_for, values_if
from cardlab.odds.applied import Applied
from cardlab.odds.arithmetic import COMPARISONS, LOGIC, UNDEFINED, same
from cardlab.odds.explaining._counts import all_deals
from cardlab.odds.explaining._working import (
    MOST_LINES,
    Query,
    Working,
    grid_of,
    joined,
    say,
    steps,
    table,
)
from cardlab.odds.measures import Measure, OfCard
from cardlab.odds.nouns import noun_of, rewording
from cardlab.odds.quantity import Operation, Quantity
from cardlab.odds.wording import capital
from cardlab.text.numbers import brief, in_order, shown, whole
from cardlab.text.wording import listed, plural_of

_MOST_OUTCOMES = 52
_ABOUT_ORDER = (*COMPARISONS, *LOGIC, operator.not_, min, max, same)


def one_outcome(question: Query) -> Working | None:
    if [part.size for part in question.parts] != [1] or question.staged:
        return None
    part, bag = question.parts[0], question.parts[0].source.deck
    facts = sum(isinstance(each, Measure) for each in question.steps)
    if len(bag.copies) > _MOST_OUTCOMES:
        return None
    plain = part.die or question.from_bags or question.chosen
    if not plain and (facts < 2 or len(set(bag.entries)) < bag.size):
        return None
    wanted = question.verdicts
    verdicts = [values_for(wanted, {part: [n]}) for n in range(len(bag.copies))]
    kept, hits = ([n for n, each in enumerate(verdicts) if each[side]] for side in (0, 1))
    favourable, total = (sum(bag.copies[n] for n in each) for each in (hits, kept))

    def names(places: list[int]) -> str:
        return listed(dict.fromkeys(bag.entries[n].name for n in places)) or "none of them"

    def chances(places: list[int]) -> str:
        return (
            joined([question.write(Fraction(bag.copies[n], bag.size)) for n in places], "+") or "0"
        )

    if part.die and part.die.shape == "chance":
        pieces, last = [say("This chance is given, so there is nothing to work out.")], ""
    elif has_chances(part):
        pieces = [say(f"It happens for {names(hits)}. Each has its own chance.")]
        last = (
            chances(hits)
            if question.given is None
            else " ÷ ".join(
                f"({chances(each)})" if each[1:] else chances(each) for each in (hits, kept)
            )
        )
    else:
        pieces = [say(f"It happens for {names(hits)}: {favourable} of the {total}.")]
        things = plural_of(question.noun or noun_of([part]) or "outcome")
        pieces.insert(0, say(f"There are {bag.size} {things}, each as likely as any other."))
        last = f"{favourable}/{total}"
    if question.given is not None:
        pieces.insert(-1, say(f"The condition leaves {names(kept)}."))
    return Working("outcomes", pieces, Fraction(favourable, total), last)


def grid(question: Query) -> Working | None:
    pair = pair_in(question.roots, copies=question.chosen)
    if pair is None:
        return None
    if pair.down is pair.across and not (pair.down.source.replace or question.chosen):
        return None
    numbers = {str(each): each for each in _numbers_in(question.asked)}
    inside = list(numbers.values()) * (len(numbers) == 1)
    wanted = [*question.verdicts, *inside]
    sides = pair.sides
    cells = {(r, c): pair.values(wanted, (sides[0][r], sides[1][c])) for r, c in pair.cells()}
    total, favourable = (sum(each[side] is True for each in cells.values()) for side in (0, 1))
    down, across = ([p.entries[n].name for n in side] for p, side in zip(pair, sides, strict=True))
    rows = [[_cell(cells.get((r, c))) for c in range(len(across))] for r in range(len(down))]
    holding = f" Each box shows {inside[0]}." if inside else ""
    if len(cells) < len(down) * len(across):
        holding += " Leave out the crossed boxes: the first is not put back, so it cannot repeat."
    counted = f"All {total} boxes are equally likely, and it happens in the {favourable} marked."
    if question.given is not None:
        counted = (
            f"The condition leaves {total} equally likely boxes, and rules out those with a dot. "
            f"It happens in the {favourable} marked."
        )
    first = capital(rewording(question.roots, question.noun)(pair.names[0]))
    pieces = [
        say(f"{first} goes down the side, and {pair.names[1]} across.{holding}"),
        grid_of(down, across, rows),
        say(counted),
    ]
    return Working("grid", pieces, Fraction(favourable, total), f"{favourable}/{total}")


def _numbers_in(question: Quantity) -> list[Quantity]:
    """What an event tests, such as the product in "the product is even"."""
    found, stack = [], [question]
    while stack:
        each = stack.pop()
        if each._kind == "number" and vars(each).get("_function") is not operator.mod:
            found += [each] * bool(sources_of(each))
        else:
            stack += each._inputs
    return found


def _cell(values: list[Any] | None) -> tuple[str, bool]:
    if values is None or values[0] is not True:
        return "✕" if values is None else "·", False
    marked = values[1] is True
    return shown(values[2]) if values[2:] and values[2] is not UNDEFINED else "✓" * marked, marked


def orders(question: Query) -> Working | None:
    """When cards that all differ are only compared with each other, every order is as likely."""
    every, parts = question.steps, question.parts
    each = sorted((c for c in every if isinstance(c, OfCard)), key=lambda c: c._part.place)
    operations = [step for step in every if isinstance(step, Operation)]
    if not 2 <= len(each) == len(parts) == len(every) - len(operations) <= 4:
        return None
    keys, source = list(each[0]._keys), parts[0].source
    if source.replace or len(set(keys)) < source.deck.size or each[0]._kind == "other":
        return None
    if any(card._part.source is not source or list(card._keys) != keys for card in each):
        return None
    if any(q._function not in _ABOUT_ORDER for q in operations):
        return None
    wanted, total, lines = question.verdicts, 0, []
    for order in permutations(each):
        kept, hit = values_if(wanted, {card: rank for rank, card in enumerate(order)})
        total += kept
        lines += [(" < ".join(card._part.name for card in order), "")] * hit
    left = "" if question.given is None else f" The condition leaves {total} of them."
    opening = (
        f"No two cards have the same {each[0]._subject}, and only their order matters. The "
        f"{len(each)} cards can be in {factorial(len(each))} orders, each as likely as any other."
    )
    pieces = [say(opening + left), steps(f"It happens in {len(lines)} of them:", lines)]
    return Working("orders", pieces, Fraction(len(lines), total), f"{len(lines)}/{total}")


def values(question: Query) -> Working | None:
    """Add up the chances of the values that count, or of those that do not if they are fewer."""
    subject = question.subject
    if subject is None or subject._kind == "event":
        return None
    if any(isinstance(each, Applied) for each in question.steps):
        return None  # every hand would be listed a second time
    ways = counted_deals([subject, question.asked], question.given)
    total = sum(ways.values())
    yes, no = (in_order(value for value, hit in ways if hit is side) for side in (True, False))
    others = len(yes) > max(4, len(no))
    if not 1 < len(chosen := no if others else yes) <= MOST_LINES:
        return None
    chances = [Fraction(ways[value, not others], total) for value in chosen]
    head, written = "chance", list(map(brief, chances))
    if question.given is None and question.equally_likely:
        deals = all_deals(question.parts)
        if deals < 10**12:
            head = f"{question.go.many}, of {whole(deals)}"
            written = [whole(int(chance * deals)) for chance in chances]
    rows = list(zip(map(shown, chosen), written, strict=True))
    added = joined(written, "+")
    added = added if head == "chance" else f"({added})/{whole(deals)}"
    title = "Add up the cases in which it happens. The computer counted each one."
    if others:
        title = "It is quicker to add up the other cases, and take them from 1."
        added = f"1 − ({added})" if head == "chance" else f"1 − {added}"
    answer = sum(chances)
    pieces = [say(title), table([str(subject), head], rows)]
    return Working("values", pieces, 1 - answer if others else answer, added)
