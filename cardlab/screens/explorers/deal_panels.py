"""Drawing what has been dealt: the buttons, the latest cards, and the estimate as it settles."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor, isfinite, log10

import numpy as np

from cardlab.odds import Distribution
from cardlab.odds.anatomy import has_stages, subject_of, unnamed
from cardlab.odds.arithmetic import UNDEFINED
from cardlab.odds.process import ProcessResult
from cardlab.odds.simulation import Simulation, Trial
from cardlab.odds.waiting import Tries
from cardlab.screens.explorers._pieces import outcomes
from cardlab.screens.explorers._setting import parts_on_show
from cardlab.screens.explorers.dealing import Dealing, Point
from cardlab.text.numbers import decimal, nearest_whole, percent, shown
from cardlab.ui.charts import bar_chart
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.plots import Label, Plot, chart, rem, text_width

_MOST_TRIES, _MOST_EACH = 40, 2
_SAMPLE = 2000  # tries
PATTERNS = "A pattern such as 3-2 means three alike, and two others alike."
_MOST_CARDS = 60
_TOP, _TALL = 10, 182
_PLOT = Plot(_TOP + _TALL + 26, overhang=29)


def deal_buttons(dealing: Dealing, deal: Callable[[int], None], sizes: tuple[int, ...]) -> Node:
    """The one to try next stands out. All of them work in the middle of a run."""
    dealt = dealing.totals.trials
    suggested = next((size for size in sizes if size > dealt), None)
    return el(
        ".cl-lab-buttons",
        [
            button(
                f"{dealing.go.verb} {size:,}",
                partial(deal, size),
                main=size == suggested,
                data_any_turn=True,
                data_focus=size == 1,
            )
            for size in sizes
        ],
        dealing.waiting > 0 and button("Stop", dealing.stop, data_any_turn=True),
        key="deal buttons",
    )


def latest(dealing: Dealing, otherwise: Child = None, *, margin: bool = True) -> Node:
    """The last deal and the estimate in words, once there are any."""
    last = dealing.last
    said = [_last_deal(dealing, last), _so_far(dealing, margin)] if last else otherwise
    return el(
        ".cl-lab-stack", said, aria_live="polite", aria_busy=dealing.waiting > 0, key="latest"
    )


def _last_deal(dealing: Dealing, trial: Trial) -> Node:
    on_show, one = dealing.on_show()[:_MOST_CARDS], dealing.go.one
    hands = [
        el(
            ".cl-spot",
            outcomes(hand[:_MOST_CARDS], bag, name),
            len(on_show) > 1 and el(".cl-caption", name),
            len(hand) > _MOST_CARDS and el(".cl-caption", f"and {len(hand) - _MOST_CARDS} more"),
        )
        for name, hand, bag in on_show
    ]
    hands += _tries(dealing, trial)
    if not trial.kept or trial.value is UNDEFINED:
        result = f"The condition did not hold, so this {one} does not count."
    elif isinstance(trial.value, bool):
        result = "✓ Yes, it happened." if trial.value else "✗ No, not this time."
    else:
        result = f"It gave {shown(trial.value)}."
    held = dealing.conditional and trial.kept and "The condition held. "
    facts = [
        f"{what[:1].upper()}{what[1:]}{':' if value in ('yes', 'no') else ' is'} {value}. "
        for what, value in dealing.facts.items()
    ]
    number = el("span.cl-fine", f"{one.capitalize()} {dealing.totals.trials:,} ")
    said = el("p", number, el("br"), facts, held, el("b", result))
    return el(".cl-lab-deal", bool(hands) and el(".cl-row", hands), said, key="last deal")


def _so_far(dealing: Dealing, margin: bool) -> Node:
    """The estimate in words."""
    totals = dealing.totals
    if not dealing.trail:
        deals = dealing.go.times(totals.trials)
        return el("p.cl-lab-so-far", f"The condition has not held yet, in {deals}.")
    _, mean, low, high = dealing.trail[-1]
    write: Callable[[float], str] = percent if dealing.follow else decimal
    deals = dealing.go.times(totals.kept) + " that counted" * dealing.conditional
    if dealing.follow:
        what = "It happened" if dealing.follow[0] is True else f"{shown(dealing.follow[0])} came up"
        found = f"{what} in {nearest_whole(mean * totals.kept):,} of {deals}: "
    else:
        found = f"The average of {deals} is "
    band = isfinite(high - low) and f" The true value is probably {write(low)} to {write(high)}."
    return el("p.cl-lab-so-far", found, el("b", write(mean)), ".", margin and band)


def histogram(dealing: Dealing, exact: Distribution | None) -> Node:
    times, kept = dealing.totals.times, dealing.totals.kept
    if times is None:
        return el("p", "Too many different results came up to draw a bar for each.")
    shares = {True: 0.0, False: 0.0} if dealing.totals.kinds == {bool} else {}
    shares |= {value: n / kept for value, n in times.items()}
    return bar_chart(shares, exact and exact._listed)


def _tries(dealing: Dealing, trial: Trial) -> Iterator[Node]:
    """For one wait, so many misses and then a hit. Tries are independent, so any such will do."""
    subject = subject_of(dealing.roots[0])
    result = None if subject is None else unnamed(subject)
    length = dealing.facts.get(str(subject), str(trial.value))
    process = result._process if isinstance(result, ProcessResult) else None
    if not (isinstance(process, Tries) and length.isdecimal()):
        return
    event, wait = process.event, int(length)
    parts = parts_on_show([event])
    if has_stages([event]) or not 0 < sum(part.size for part in parts) <= _MOST_EACH:
        return
    dealt, answers, _ = Simulation(event, None, dealing.totals.trials)._batch(_SAMPLE)
    happened = np.array(answers.values, bool).take(answers.codes)
    hits, misses = np.flatnonzero(happened)[:1], np.flatnonzero(~happened)[: wait - 1]
    if wait > _MOST_TRIES or len(misses) + len(hits) < wait:
        return
    for number, deal in enumerate([*misses, *hits], 1):
        hands = [
            outcomes(
                [part.entries[n] for n in dealt[part][:, deal]], part.source.deck, f"Try {number}"
            )
            for part in parts
        ]
        yield el(".cl-lab-try", hands, data_hit=number == wait)


def running_chart(
    trail: list[Point], goes: str, exact: Fraction | None, guess: Fraction | None, *, chance: bool
) -> Node:
    """The estimate inside its 95% band. Each step along the bottom is ten times as many deals."""
    write: Callable[[float], str] = percent if chance else decimal
    last, marked = trail[-1], {"guess": guess, "exact": exact}
    levels = {style: float(value) for style, value in marked.items() if value is not None}
    # The wild first few deals would flatten everything after them.
    settled = [point.mean for point in trail if point.deals >= min(10, last.deals / 10)]
    ticks = _ticks([*settled, last.low, last.high, *levels.values()], chance)
    decades = max(1, log10(last.deals))

    def down(value: float) -> float:
        share = (ticks[-1] - value) / (ticks[-1] - ticks[0])
        return round(_TALL * min(3, max(-2, share)), 1)

    def across(deals: int) -> float:
        return round(100 * log10(deals) / decades, 2)

    def path(points: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{across(deals)},{down(value)}" for deals, value in points)

    def level(style: str, value: float) -> Node:
        y = _PLOT.down(_TOP + down(value))
        return el(f"line.cl-run-{style}", x2="100%", y1=y, y2=y)

    edge = [(p.deals, p.high) for p in trail] + [(p.deals, p.low) for p in reversed(trail)]
    lines = el(
        "svg",
        el("polygon.cl-run-band", points=path(edge)),
        el("polyline.cl-run-line", points=path((p.deals, p.mean) for p in trail)),
        len(trail) == 1 and el("polyline.cl-run-first-band", points=path(edge)),
        y=_PLOT.down(_TOP),
        width="100%",
        height=_PLOT.down(_TALL),
        viewBox=f"0 0 100 {_TALL}",
        preserveAspectRatio="none",
    )
    powers = [10**n for n in range(floor(decades), -1, -1 if decades < 5 else -2)]
    counts = [Label(f"{n:,}", across(n) / 100, text_width(f"{n:,}")) for n in powers]
    now = _PLOT.down(_TOP + down(last.mean))
    drawing = _PLOT.draw(
        [level("grid", tick) for tick in ticks],
        [_PLOT.text(write(t), 0, _TOP + down(t) + 5, dx=-6, text_anchor="end") for t in ticks],
        _PLOT.axis(counts, _TOP + _TALL + 22),
        lines,
        [level(style, value) for style, value in levels.items()],
        el("circle.cl-run-now", cx=f"{across(last.deals)}%", cy=now, r=5),
    )
    said = f"Line chart. After {last.deals:,} {goes} the estimate is {write(last.mean)}."
    margin = max(text_width(write(tick)) for tick in ticks) + 6
    return el(
        "div",
        el(".cl-run", chart(said, drawing), style=f"padding-left:{rem(margin)}"),
        el("p.cl-fine.cl-run-axis", f"{goes} so far"),
        legend(
            line="estimate",
            band="95% band",
            guess=guess is not None and "your prediction",
            exact=exact is not None and "exact",
        ),
    )


def legend(**names: Child) -> Node:
    keys = [el("li", el(f"i.cl-key-{style}"), name) for style, name in names.items() if name]
    return el("ul.cl-legend", keys)


def _ticks(values: list[float], chance: bool) -> list[float]:
    """A few round numbers that take in all the values."""
    finite = list(filter(isfinite, values))
    low, high = min(finite), max(finite)
    if high - low <= 1e-9 * abs(high):
        low, high = low - max(1, abs(low) / 10), high + max(1, abs(high) / 10)
    low, high = low - (high - low) / 20, high + (high - low) / 20
    if chance:
        low, high = max(0, low), min(1, high)
    rough = (high - low) / 4
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * n for n in (1, 2, 5, 10, 20) if unit * n >= 0.8 * rough)
    return [n * step for n in range(floor(low / step), ceil(high / step - 1e-9) + 1)]
