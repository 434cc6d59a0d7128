"""The exact answer to a question, found in steps short enough to keep a screen alive."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from cardlab.odds import Distribution, Quantity, TooManyToCount, distribution, explain
from cardlab.odds.checks import ImpossibleCondition, defined
from cardlab.odds.counting import Table, shuffles_in
from cardlab.odds.explanation import Explanation
from cardlab.odds.groups import Grouped, TooLarge
from cardlab.odds.measures import Applied
from cardlab.odds.quantity import walk
from cardlab.screens.explorers.dealing import SLOW_STEP, roots
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.numbers import brief, is_number, percent, shown, whole, with_decimal
from cardlab.ui.pieces import figures
from cardlab.ui.refusal import Refusal

_MOST_LISTED = 300_000  # hands
_MOST_ROWS = 60
_TOO_MANY = (
    "There are too many different deals to count them all here. That is what dealing is for: "
    "the more you deal, the closer your estimate is likely to be."
)
_IMPOSSIBLE = "The condition can never happen, so no deal counts and there is no answer."


class Answer(NamedTuple):
    chances: Distribution | None  # None if it could not be counted
    working: Node  # the count behind it, or why there is none

    def panel(self) -> Node | None:
        if self.chances is None:
            return None
        count = el(".cl-lab-count", self.working, tabindex=0, role="group", aria_label="The count")
        return el("details", el("summary", "The count behind it"), count, open=True)


def counting(question: Quantity, given: Quantity | None) -> Iterator[float | Answer]:
    """After each step, the share of the work that is done. Last of all, the answer."""
    shuffles = list(shuffles_in(walk(roots(question, given))).values())
    listed = any(map(_must_list, shuffles))
    try:
        if listed:
            chances = yield from _by_listing(question, given, shuffles)
        else:
            chances = distribution(question, given)
    except (TooManyToCount, TooLarge):
        yield Answer(None, el("p", _TOO_MANY))
    except ImpossibleCondition:
        yield Answer(None, el("p", _IMPOSSIBLE))
    except Refusal as error:
        yield Answer(None, el("p", str(error)))
    else:
        working = _table(chances)
        if not listed and all(isinstance(value, bool) for value in chances):
            with suppress(TooManyToCount):
                working = _explained(explain(question, given), conditional=given is not None)
        yield Answer(chances, working)


def counted_at_once(question: Quantity, given: Quantity | None) -> Answer:
    return next(each for each in counting(question, given) if isinstance(each, Answer))


def _explained(count: Explanation, *, conditional: bool) -> Node:
    deals = "deals that meet the condition" if conditional else "possible deals"
    summary = el(
        "b", f"It happens in {_in_full(count.favourable)} of the {_in_full(count.total)} {deals}."
    )
    return el(".cl-lab-stack", el("p", summary), count._node())


def _in_full(deals: int) -> str:
    """Every digit, unless they would fill the screen."""
    return f"{deals:,}" if deals < 10**400 else whole(deals)


def _must_list(shuffle: Grouped) -> bool:
    return any(isinstance(measure, Applied) for measure in shuffle.measures)


def _by_listing(
    question: Quantity, given: Quantity | None, shuffles: list[Grouped]
) -> Generator[float, None, Distribution]:
    """Someone's own function must see every hand, and it may be slow."""
    hands, done = sum(each.most_deals() for each in shuffles if _must_list(each)), 0
    if hands > _MOST_LISTED:
        raise TooLarge
    table = Table([question], given)
    for shuffle in shuffles:
        if not _must_list(shuffle):
            table.join(shuffle.measures, shuffle.tally(table.budget))
            continue
        tally: Counter[tuple[Any, ...]] = Counter()
        for deal, ways in shuffle.deals():
            tally[tuple(shuffle.values(deal))] += ways
            if (done := done + 1) % SLOW_STEP == 0:
                yield done / hands
        table.join(shuffle.measures, tally)
    deals = {row[0]: ways for row, ways in table.counted().items()}
    if not deals:
        raise Refusal(_IMPOSSIBLE)
    defined(deals, question)
    return Distribution(deals, question, given)


def _table(chances: Distribution) -> Node:
    """Each result with its deals and its chance, and how the expected value comes from them."""
    averaged = all(is_number(value) and not isinstance(value, bool) for value in chances)
    heads = ["result", "deals", "chance", "about"]
    rows: list[list[Child]] = [
        [shown(value), _in_full(chances._deals[value]), brief(chance), percent(chance)]
        for value, chance in list(chances.items())[:_MOST_ROWS]
    ]
    terms = [f"{shown(value)} × {brief(chance)}" for value, chance in chances.items()]
    terms = terms if len(terms) <= 5 else [*terms[:2], "…", terms[-1]]
    return el(
        ".cl-lab-stack",
        el(
            "p",
            f"There are {_in_full(chances._total)} deals to count, each as likely as any other.",
        ),
        figures(heads, rows),
        len(chances) > _MOST_ROWS and el("p", f"These are the first {_MOST_ROWS} results."),
        averaged
        and [
            el("p", "For the expected value, multiply each result by its chance, and add up:"),
            el("p", el("b", f"{' + '.join(terms)} = {with_decimal(chances.mean)}")),
        ],
    )
