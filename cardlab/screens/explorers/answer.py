"""The exact answer to a question, found in steps short enough to keep a screen alive."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from cardlab.odds import Distribution, Quantity, TooManyToCount, distribution, explain
from cardlab.odds.anatomy import equally_likely, shuffles_in
from cardlab.odds.applied import Applied
from cardlab.odds.checks import ImpossibleCondition, defined
from cardlab.odds.counting import Enumeration
from cardlab.odds.groups import Grouped, TooLarge
from cardlab.odds.nouns import trial_of
from cardlab.screens.explorers.asked import roots
from cardlab.screens.explorers.dealing import SLOW_STEP
from cardlab.text.numbers import brief, decimal, is_number, percent, shown, whole, with_decimal
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.nodes import Node, el
from cardlab.ui.pieces import figures

_MOST_LISTED = 300_000  # hands
_MOST_ROWS = 60
_TOO_MANY = (
    "There are too many different ways for this to go to count them all here. That is what "
    "trying it is for: the more you try, the closer your estimate is likely to be."
)
_IMPOSSIBLE = "The condition can never happen, so no deal counts and there is no answer."


class Answer(NamedTuple):
    chances: Distribution | None  # None if it could not be counted
    working: Node  # the count behind it, or why there is none

    def panel(self, *, folded: bool = False) -> Node | None:
        if self.chances is None:
            return None
        count = el(
            ".cl-lab-count", self.working, tabindex=0, role="group", aria_label="The working"
        )
        return el("details", el("summary", "The working"), count, open=not folded)


def counting(question: Quantity, given: Quantity | None) -> Iterator[float | Answer]:
    """After each step, the share of the work that is done. Last of all, the answer."""
    shuffles = shuffles_in(roots(question, given))
    listing = any(map(_must_list, shuffles))
    try:
        if listing:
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
        both = roots(question, given)
        working = _table(chances, trial_of(both).many if equally_likely(both) else "")
        if not listing:
            with suppress(TooManyToCount):
                working = _explained(question, given, chances) or working
        yield Answer(chances, working)


def counted_at_once(question: Quantity, given: Quantity | None) -> Answer:
    return next(each for each in counting(question, given) if isinstance(each, Answer))


def _explained(question: Quantity, given: Quantity | None, chances: Distribution) -> Node | None:
    """None if the table of results says it better."""
    both = roots(question, given)
    if not all(isinstance(value, bool) for value in chances):
        if equally_likely(both) or not all(map(is_number, chances._listed)):
            return None
        average = explain(question, given)
        return None if average.method == "none" else average._node()
    count = explain(question, given)
    if count.method not in ("count", "none") or not equally_likely(both):
        return count._node()
    many = trial_of(both).many
    deals = f"possible {many}" if given is None else f"{many} that meet the condition"
    summary = f"It happens in {_in_full(count.favourable)} of the {_in_full(count.total)} {deals}."
    return el(".cl-lab-stack", el("p", el("b", summary)), count._node())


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
    table = Enumeration([question], given)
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


def _table(chances: Distribution, deals: str) -> Node:
    """Each result with its chance, and its `deals` if they are equally likely. Then the mean."""
    averaged = all(is_number(value) and not isinstance(value, bool) for value in chances)
    ways = {value: [_in_full(n)] * bool(deals) for value, n in chances._deals.items()}
    rows = [
        [shown(value), *ways[value], brief(chance), percent(chance)]
        for value, chance in list(chances.items())[:_MOST_ROWS]
    ]
    terms = [f"{shown(value)} × {brief(chance)}" for value, chance in chances.items()]
    terms = terms if len(terms) <= 5 else [*terms[:2], "…", terms[-1]]
    total = f"There are {_in_full(chances._total)} {deals} to count, each as likely as any other."
    return el(
        ".cl-lab-stack",
        deals and el("p", total),
        figures(filter(None, ["result", deals, "chance", "about"]), rows),
        len(chances) > _MOST_ROWS and el("p", f"These are the first {_MOST_ROWS} results."),
        averaged
        and [
            el("p", "For the expected value, multiply each result by its chance, and add up:"),
            el("p", el("b", f"{' + '.join(terms)} = {with_decimal(chances.mean)}")),
        ],
    )


def exactly(value: Fraction, *, chance: bool) -> str:
    """Such as "163/975 ≈ 16.7%"."""
    if brief(value) != str(value):
        return f"about {percent(value) if chance else decimal(value)}"
    if not chance:
        return with_decimal(value)
    equal = Fraction(percent(value)[:-1]) == 100 * value
    return f"{value} {'=' if equal else '≈'} {percent(value)}"


def likeliest(chances: Mapping[Any, Fraction]) -> tuple[str, bool]:
    """The most likely results in words, and whether several tie."""
    best = max(chances.values())
    tops = [shown(value) for value, chance in chances.items() if chance == best]
    return listed(tops) if len(tops) <= 4 else f"{len(tops)} results", len(tops) > 1
