"""Methods for an expected value."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import lcm

from cardlab.odds._exact import E, counted_deals
from cardlab.odds.anatomy import piece_of, sources_of, terms_of, unnamed
from cardlab.odds.explaining._working import MOST_LINES, Query, Working, joined, say, steps, table
from cardlab.odds.measures import Sum
from cardlab.odds.paths import called, equated, writer
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Quantity
from cardlab.odds.stages import NextStage
from cardlab.odds.values import chances_of
from cardlab.odds.wording import told_apart
from cardlab.text.numbers import brief, in_order, shown

_ADD = "Expected values add, whether or not the parts are independent."


def _chances(quantity: Quantity, given: Quantity | None) -> dict[Fraction, Fraction]:
    ways = {row[0]: number for row, number in counted_deals([quantity], given).items()}
    return chances_of({value: ways[value] for value in in_order(ways)})


def value_times_chance(question: Query) -> Working | None:
    if len(chances := _chances(question.asked, question.given)) > MOST_LINES + 1:
        return None
    write = _writer(question, chances)
    rows = [(shown(value), write(p), write(value * p)) for value, p in chances.items()]
    pieces = [
        say("Multiply each value by its chance, and add up."),
        table([str(question.asked), "chance", "value × chance"], rows),
    ]
    products = [value * p for value, p in chances.items()]
    added = _added(products, write)
    return Working("value times chance", pieces, sum(products), added)


def _writer(question: Query, chances: dict[Fraction, Fraction]) -> Callable[[Fraction], str]:
    """Fractions share a denominator, so that they add."""
    below = lcm(*(p.denominator for p in chances.values()))

    def write(number: Fraction) -> str:
        shared = number and 1 < below < 1000 and (number * below).denominator == 1
        return f"{number * below}/{below}" if shared else brief(number)

    return write if question.write is brief else question.write


def _added(terms: list[Fraction], write: Callable[[Fraction], str]) -> str:
    added = joined(list(map(write, terms)), "+").replace("+ -", "− ")
    return f"{added} = {write(Fraction(sum(terms)))}"


def variance(question: Query) -> Working | None:
    if len(chances := _chances(question.asked, question.given)) > MOST_LINES + 1:
        return None
    write, short = _writer(question, chances), question.write
    columns = [[x**power * p for x, p in chances.items()] for power in (0, 1, 2)]
    mean, square = (Fraction(sum(each)) for each in columns[1:])
    rows = [[shown(x), *map(write, row)] for x, *row in zip(chances, *columns, strict=True)]
    lines = [
        ("the mean, E(X)", equated(_added(columns[1], write), short(mean))),
        ("the mean of the squares, E(X²)", equated(_added(columns[2], write), short(square))),
    ]
    pieces = [
        say(
            f"Call {called(question.asked, 'the number')} X. "
            "Multiply each value, and then its square, by its chance."
        ),
        table(["x", "chance", "x × chance", "x² × chance"], rows),
        steps("Add up the last two columns:", lines),
        say("The variance is the mean of the squares, less the square of the mean."),
    ]
    base = short(mean) if mean >= 0 and "/" not in short(mean) else f"({short(mean)})"
    return Working("variance", pieces, square - mean**2, f"{short(square)} − {base}²")


def by_first_stage(question: Query) -> Working | None:
    outcome = unnamed(question.asked)
    if question.given is not None or not isinstance(outcome, ProcessResult):
        return None
    if not isinstance(stage := outcome._process, NextStage) or len(stage.branches) > MOST_LINES:
        return None
    chances, write = _chances(stage.first, None), writer([stage.first])
    means = {value: E(outcome, given=stage.first == value) for value in chances}
    rows = [(shown(value), write(p), brief(means[value])) for value, p in chances.items()]
    pieces = [
        say("Multiply the chance of each first outcome by the average after it, and add up."),
        table([str(stage.first), "chance", "average then"], rows),
    ]
    added = joined([f"{write(p)} × {brief(means[value])}" for value, p in chances.items()], "+", 4)
    return Working("stages", pieces, sum(p * means[v] for v, p in chances.items()), added)


def many_parts(question: Query) -> Working | None:
    """A sum of many things of one kind, such as matches or waits."""
    terms = terms_of(question.asked)
    random = [each for each in terms if sources_of(each)]
    alike = len(random) > 2 and all(terms[each] == 1 for each in random)
    of_a_hand = isinstance(total := unnamed(question.asked), Sum) and total._part.size > 2
    return parts(question) if alike or of_a_hand else None


def parts(question: Query) -> Working | None:
    total = unnamed(question.asked)
    if isinstance(total, Sum) and question.given is None and (size := total._part.size) > 1:
        each, write = E(total) / size, writer([total])
        said = f"{_ADD} On average, one {piece_of(total._part)} adds {write(each)}."
        return Working("sum", [say(said)], each * size, f"{size} × {write(each)}")
    terms = dict(sorted(terms_of(question.asked).items(), key=lambda term: term[0]._number))
    if list(terms.values()) == [1]:
        return None
    means = [E(each, question.given) for each in terms]
    weighted = list(zip(terms.values(), means, strict=True))
    answer = sum(times * mean for times, mean in weighted)
    sums = [
        _factor(mean) if times == 1 else f"{_factor(times)} × {_factor(mean)}"
        for times, mean in weighted
        if mean * times
    ]
    repeated = Counter(sums)
    added = joined([each if n == 1 else f"{n} × {each}" for each, n in repeated.items()], "+")
    named = zip(terms, told_apart(list(terms)), means, strict=True)
    lines = [(words, brief(mean)) for each, words, mean in named if sources_of(each)]
    if len(lines) > 3 and len({mean for _, mean in lines}) == 1:
        said = f"{_ADD} There are {len(lines)} parts such as “{lines[0][0]}”"
        return Working("sum", [say(f"{said}, each averaging {lines[0][1]}.")], answer, added)
    more = [(f"and so on, for {len(lines)} parts", "")] * (len(lines) > MOST_LINES)
    pieces = [steps(f"{_ADD} The average of each part is:", [*lines[:MOST_LINES], *more])]
    return Working("sum", pieces, answer, added)


def _factor(value: Fraction | int) -> str:
    written = brief(Fraction(value))
    return f"({written})".replace("-", "−") if value < 0 else written
