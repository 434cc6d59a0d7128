"""Many people's results for one experiment, side by side and pooled. No names are shown."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Any, NamedTuple

from cardlab.odds import Distribution
from cardlab.odds.anatomy import DEAL, Go
from cardlab.odds.estimate import Totals
from cardlab.screens.explorers.answer import exactly, likeliest
from cardlab.screens.explorers.asked import Kind
from cardlab.screens.explorers.deal_panels import legend, running_chart
from cardlab.screens.explorers.dealing import Point
from cardlab.text.numbers import brief, decimal, percent, shown
from cardlab.text.wording import counted
from cardlab.ui.charts import bar_chart
from cardlab.ui.estimates import Z, wilson
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import figures
from cardlab.ui.plots import Label, Plot, chart, text_width

_AVERAGING = ", averaging "
_COLUMNS = 40
_MOST_ROWS = 10
_TALL = 96  # pixels
_PLOT = Plot(_TALL + 26, overhang=21)


class Result(NamedTuple):
    """One person's part. A result is known by its label: "yes" or "no", "7", "3-2"."""

    counts: Mapping[str, int]
    prediction: Fraction | None = None
    pick: str = ""  # for a category, the result that they expect most often


def total_of(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return total


def labelled(chances: Distribution | None) -> dict[str, Fraction]:
    """Exact chances by label. The long end of a wait carries its average, so no mean is lost."""
    if chances is None:
        return {}
    found: dict[str, Fraction] = {shown(value): p for value, p in chances._listed.items()}
    if rest := 1 - sum(found.values()):
        mean = (chances.mean - sum(value * p for value, p in chances._listed.items())) / rest
        found[f"{list(chances)[-1]}{_AVERAGING}{mean}"] = Fraction(rest)
    return found


def is_endless(label: str) -> bool:
    return label.startswith("more than ") and _AVERAGING in label


def value_of(kind: Kind, label: str) -> Any:
    if kind == "number":
        number = Fraction(label.rpartition(_AVERAGING)[2].replace(",", ""))
        return int(number) if number.denominator == 1 else number
    return label == "yes" if kind == "event" else label


def mean_of(kind: Kind, weights: Mapping[str, Any]) -> Fraction | None:
    """The share of "yes", or the average. A category has neither, and nor do no deals."""
    total = sum(weights.values())
    if kind == "category" or not total:
        return None
    return Fraction(sum(value_of(kind, label) * n for label, n in weights.items()), total)


def pooled(
    kind: Kind,
    results: Sequence[Result],
    chances: Mapping[str, Fraction] | None,
    so_far: str = "",
    go: Go = DEAL,
    *,
    simple: bool = False,
) -> Node:
    """`chances` is the exact answer, once it may be shown. `so_far` rewords the count of deals."""
    everyone = total_of(each.counts for each in results)
    deals = everyone.total()
    shares = {value_of(kind, label): n / deals for label, n in everyone.items() if deals}
    marks = chances and {
        value_of(kind, label): chance for label, chance in chances.items() if not is_endless(label)
    }
    came_up = deals > 0 and _panel(
        f"What came up, in everyone’s {go.many}",
        bar_chart(shares, marks),
        legend(bar="the class", exact=bool(marks) and "exact"),
    )
    dealt = counted(sum(any(each.counts.values()) for each in results), "person", "people")
    so_far = so_far or f"{go.times(deals)} from {dealt}"
    if kind == "category":
        picks = Counter(each.pick for each in results if each.pick)
        expected = {pick: n / picks.total() for pick, n in picks.items()}
        guesses = bool(picks) and _panel("What people expect most often", bar_chart(expected))
        words, table = _exact_chances(chances) if chances else (None, None)
        left = (guesses or table) and el(".cl-lab-stack", guesses, table)
        total = el("p.cl-pool-total", so_far, words)
        return el(".cl-pool", total, el(".cl-lab-pair", left, came_up))

    write: Callable[[Any], str] = percent if kind == "event" else decimal
    exact, mean = mean_of(kind, chances or {}), mean_of(kind, everyone)
    predictions = [float(each.prediction) for each in results if each.prediction is not None]
    estimates = [float(m) for each in results if (m := mean_of(kind, each.counts)) is not None]
    span = (0.0, 1.0) if kind == "event" else _span(estimates, predictions, exact)
    trail = [] if simple else _trail(kind, results)
    line = None if exact is None else float(exact)
    return el(
        ".cl-pool",
        el(
            "p.cl-pool-total",
            so_far,
            mean is not None and [": ", el("b", write(mean))],
            exact is not None and [". Exactly: ", el("b", exactly(exact, chance=kind == "event"))],
        ),
        el(
            ".cl-lab-pair",
            el(
                ".cl-lab-stack",
                _dots(f"Predictions ({len(predictions)})", predictions, span, line, write),
                _dots(f"Each person’s result ({len(estimates)})", estimates, span, line, write),
            ),
            bool(trail)
            and _panel(
                f"Everyone’s {go.many} together",
                running_chart(trail, go.many, exact, None, chance=kind == "event"),
            ),
            (simple or kind == "number") and came_up,
        ),
    )


def _panel(title: str, *parts: Child) -> Node:
    return el(".cl-lab-stack", el("b", title), parts)


def _exact_chances(chances: Mapping[str, Fraction]) -> tuple[Child, Node]:
    """A category has no one answer, so: its likeliest result in words, and a table of them."""
    ranked = sorted(chances.items(), key=lambda each: -each[1])
    names, tie = likeliest(chances)
    figure = el("b", exactly(ranked[0][1], chance=True))
    words: list[Child] = [". Most likely: ", el("b", names), ", at ", figure, " each" * tie]
    rows = [[label, brief(chance), percent(chance)] for label, chance in ranked[:_MOST_ROWS]]
    title = "The exact chances" + f" of the {_MOST_ROWS} likeliest" * (len(ranked) > _MOST_ROWS)
    return words, _panel(title, el("div", figures(["result", "chance", "about"], rows)))


def _span(estimates: list[float], guesses: list[float], exact: Any) -> tuple[float, float]:
    """Room for the results. One wild prediction must not squash them, so it goes to the edge."""
    guesses = sorted(guesses)[len(guesses) // 8 : len(guesses) - len(guesses) // 8]
    values = [*estimates, *guesses, *([] if exact is None else [float(exact)])] or [0.0]
    return float(min(values) // 1 - 1), float(max(values) // 1 + 2)


def _trail(kind: Kind, results: Sequence[Result]) -> list[Point]:
    """The pooled estimate, as each person's deals are added to it."""
    totals, trail = Totals(), []
    for result in results:
        seen = Counter({value_of(kind, label): n for label, n in result.counts.items() if n})
        if seen:
            totals = totals.plus(seen.total(), seen)
            mean, error = totals.mean, Z * sqrt(totals.squares) / totals.kept
            band = wilson(mean, totals.kept) if kind == "event" else (mean - error, mean + error)
            trail.append(Point(totals.kept, mean, *band))
    return trail


def _dots(
    title: str,
    values: list[float],
    span: tuple[float, float],
    exact: float | None,
    write: Callable[[Any], str],
) -> Node:
    """A dot for each person, piled up where they agree."""
    low, high = span

    def across(value: float) -> float:
        return min(1, max(0, (value - low) / (high - low)))

    piles = Counter(round(_COLUMNS * across(value)) for value in values)
    step = min(12, (_TALL - 12) / max(piles.values(), default=1))
    dots = [
        el(
            "circle.cl-pool-dot",
            cx=f"{100 * column / _COLUMNS}%",
            cy=_PLOT.down(_TALL - 7 - step * n),
            r=".4em",
        )
        for column, pile in sorted(piles.items())
        for n in range(pile)
    ]
    names = {n / 4: write(low + (high - low) * n / 4) for n in range(5)}
    ticks = [Label(words, place, text_width(words)) for place, words in names.items()]
    x = f"{100 * across(exact or 0):.2f}%"
    said = f"from {write(min(values))} to {write(max(values))}" if values else "none yet"
    drawing = _PLOT.draw(
        el("line", x2="100%", y1=_PLOT.down(_TALL), y2=_PLOT.down(_TALL), stroke="currentColor"),
        dots,
        exact is not None and el("line.cl-run-exact", x1=x, x2=x, y2=_PLOT.down(_TALL + 4)),
        _PLOT.axis(ticks, _TALL + 19),
    )
    return _panel(title, el(".cl-pool-dots", chart(f"{title}: {said}", drawing)))
