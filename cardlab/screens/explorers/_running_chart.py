"""The estimate as the deals mount up, inside its 95% band."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, floor, isfinite, log10

from cardlab.screens.explorers.dealing import Point
from cardlab.text.numbers import decimal, percent
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.plots import Label, Plot, chart, rem, text_width

_TOP, _TALL = 10, 182
_PLOT = Plot(_TOP + _TALL + 26, overhang=29)


def running_chart(
    trail: list[Point], goes: str, exact: Fraction | None, guess: Fraction | None, *, chance: bool
) -> Node:
    """Each step along the bottom is ten times as many deals."""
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
