"""Methods that multiply: the complement, the binomial formula and the falling product."""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import comb, prod
from typing import Any

from cardlab.odds._exact import P
from cardlab.odds.anatomy import (
    DEAL,
    DRAW,
    TRY,
    Go,
    go_with,
    share_nothing,
    terms_of,
    unnamed,
    values_if,
)
from cardlab.odds.explaining._working import MOST_LINES, Query, Working, joined, power, say, steps
from cardlab.odds.groups import Grouped
from cardlab.odds.measures import Count, Distinct, Most
from cardlab.odds.nouns import without_brackets
from cardlab.odds.paths import writer
from cardlab.odds.quantity import Operation, Quantity
from cardlab.odds.wording import negated, told_apart
from cardlab.text.numbers import brief, decimal
from cardlab.text.wording import counted


def _short(chance: Fraction, write: Callable[[Fraction], str]) -> str:
    written = write(chance)
    return f"= {written}" if len(written) < 14 and written[0] != "≈" else f"≈ {decimal(chance)}"


def _tries_in(subject: Quantity) -> tuple[int, Fraction, Go, str] | None:
    """If it counts successes in like, independent tries: how many, the chance, and their names."""
    count = unnamed(subject)
    if isinstance(count, Count) and count._part.source.replace:
        go, what = go_with(count._part), count.noun or count._subject
        if go is DEAL and "name" in count._subject:
            what = count._subject.removeprefix("name ")
        return count._part.size, count._mean_key(), DRAW if go is DEAL else go, f"“{what}”"
    terms = {each: n for each, n in terms_of(subject).items() if vars(each).get("value", 1) != 0}
    if any(n != 1 or each._kind != "event" for each, n in terms.items()):
        return None
    chances = {P(each) for each in terms} if share_nothing(terms) else set()
    return (len(terms), chances.pop(), TRY, "success") if len(chances) == 1 else None


def binomial(question: Query) -> Working | None:
    subject = question.subject
    if question.given is not None or subject is None or subject._kind != "number":
        return None
    if (tries := _tries_in(subject)) is None:
        return None
    n, p, go, success = tries
    if n < 2 or p in (0, 1):
        return None
    hits = [values_if([question.asked], {subject: k})[0] for k in range(n + 1)]
    yes, no = ([k for k, hit in enumerate(hits) if hit is side] for side in (True, False))
    others = len(no) < len(yes) and len(yes) > 1
    if not 0 < len(cases := no if others else yes) <= MOST_LINES:
        return None
    write = writer([subject])
    opening = say(
        f"The {n} {go.many} are independent. On each, the chance of {success} is {write(p)}, "
        f"and of anything else {write(1 - p)}."
    )
    chances = [comb(n, k) * p**k * (1 - p) ** (n - k) for k in cases]
    sums = [
        " × ".join(
            [f"C({n}, {k})"] * (0 < k < n)
            + [power(write(each), times) for each, times in ((p, k), (1 - p, n - k)) if times]
        )
        for k in cases
    ]
    answer = sum(chances, Fraction(0))
    method = "complement" if others else "product"
    if cases == [0]:
        opposite = "“At least one” is the opposite of “none”. " * others
        piece = say(f"{opposite}For none, every {go.one} must miss, so multiply.")
    elif cases == [n]:
        opposite = "This is the opposite of “every one”. " * others
        piece = say(f"{opposite}For all {n} to hit, multiply.")
    else:
        title = (
            f"For k hits, multiply the chances, and then by the C({n}, k) orders they can come in"
        )
        title += ". It is quicker to find the other cases, and take them from 1" * others
        rows = zip(cases, sums, chances, strict=True)
        lines = [(f"{subject} = {k}", f"{s} {_short(c, write)}") for k, s, c in rows]
        method, piece = "binomial", steps(f"{title}:", lines)
    last = sums[0] if len(cases) == 1 else ""
    if others:
        last = f"1 − {last or write(answer).replace('≈ ', '')}"
    return Working(method, [opening, piece], 1 - answer if others else answer, last)


def falling_product(question: Query) -> Working | None:
    """That all are different, or that some two match: birthdays."""
    if question.given is not None or (subject := question.subject) is None:
        return None
    if not isinstance(measure := unnamed(subject), Distinct | Most):
        return None
    groups, n = Grouped([measure]).groups, measure._part.size
    if not measure._part.source.replace or len({group.size for group in groups}) > 1:
        return None
    hits = [values_if([question.asked], {subject: k})[0] for k in range(1, n + 1)]
    all_differ = hits.pop(-1 if isinstance(measure, Distinct) else 0) if n > 1 else None
    if not 1 < n <= (kinds := len(groups)) or set(hits) != {not all_differ}:
        return None
    chance = prod(Fraction(kinds - taken, kinds) for taken in range(n))
    product = joined([f"{kinds - taken}/{kinds}" for taken in range(n)], "×")
    opening = "" if all_differ else "Some two match unless they are all different. "
    pieces = [
        say(f"{opening}Take the {n} one at a time."),
        say(
            f"The first can be any of the {kinds}. To be different, the second must be one of the "
            f"other {kinds - 1}, and so on, down to {kinds - n + 1} for the last."
        ),
        steps("Multiply:", [("all different", f"{product} {_short(Fraction(chance), brief)}")]),
    ]
    last = "" if all_differ else "1 − P(all different)"
    return Working("falling product", pieces, Fraction(chance if all_differ else 1 - chance), last)


def separate_events(question: Query) -> Working | None:
    """That all of some independent events happen, or at least one."""
    whole = unnamed(question.asked)
    if question.given is not None or not isinstance(whole, Operation):
        return None
    if whole._function not in (operator.and_, operator.or_):
        return None
    events = _flattened(whole, whole._function)
    if not share_nothing(events):
        return None
    every, write = whole._function is operator.and_, writer([whole])
    chances = [P(event) if every else 1 - P(event) for event in events]
    written = list(map(write, chances))
    alike = len(set(chances)) == 1 and len(events) > 2
    product = power(written[0], len(events)) if alike else joined(written, "×")
    title = f"The {counted(len(events), 'event')} are independent. "
    title += (
        "For all of them, multiply their chances"
        if every
        else "“At least one” is the opposite of “none”. For none, multiply each chance of failing"
    )
    if alike or len(events) > MOST_LINES:
        piece = say(f"{title}.")
    else:
        names = [each if every else negated(each) for each in told_apart(events)]
        piece = steps(f"{title}:", zip(map(without_brackets, names), written, strict=True))
    answer = Fraction(prod(chances))
    if every:
        return Working("product", [piece], answer, product)
    return Working("complement", [piece], 1 - answer, f"1 − {product}")


def _flattened(event: Quantity, joiner: Callable[..., Any]) -> list[Quantity]:
    found, stack = [], [event]
    while stack:
        if isinstance(each := stack.pop(), Operation) and each._function is joiner:
            stack += reversed(each._inputs)
        else:
            found.append(each)
    return found
