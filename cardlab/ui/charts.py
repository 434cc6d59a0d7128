"""A bar chart that needs no style sheet, so that it draws in any notebook."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any, NamedTuple

from cardlab.text.numbers import decimal, formatted, in_order, is_number, percent, shown
from cardlab.ui.nodes import Node, el
from cardlab.ui.plots import GAP, Label, Plot, across, chart, only_if, rem, room_for, text_width

BAR = "#2f9e7d"  # stands out on white and on black
MARK = "#d9620f"
_MOST_BARS = 60
_MOST_LABELS = 10
_MOST_NUMBERED = 12  # bars, with a percentage over each
_TOP, _TALL = 22, 170
_ROW = 26
_NUMBER, _SMALLEST_NUMBER = 13, 11  # sizes of the text over a bar


class _Bar(NamedTuple):
    label: str
    share: float
    length: float  # this and `mark` are out of the longest
    mark: float


def bar_chart(shares: Mapping[Any, Any], marks: Mapping[Any, Any] | None = None) -> Node:
    """A bar for each value's share. `marks` are drawn across the bars, to compare them with."""
    series = [shares, marks or {}]
    values = in_order({*shares, *series[1]})
    numeric = bool(values) and all(is_number(v) and not isinstance(v, bool) for v in values)
    many = len(values) > _MOST_BARS // 2
    if numeric and many and max(len(values) - 1, values[-1] - values[0]) >= _MOST_BARS:
        values = _without_tails(values, series)
        series = [{value: each.get(value, 0) for value in values} for each in series]
    labels, (bars, lines) = _number_line(values, series) if numeric else _categories(values, series)
    top = max([*bars, *lines], default=0) or 1
    columns = [
        _Bar(label, bar, bar / top, line / top)
        for label, bar, line in zip(labels, bars, lines, strict=True)
    ]
    said = "; ".join(f"{each.label}: {percent(each.share)}" for each in columns if each.share)
    drawing = _upright(columns) if numeric else [_sideways(columns)]
    return chart(f"Bar chart. {said}", drawing, style=f"width:100%;max-width:{rem(760)}")


def _without_tails(values: list[Any], series: list[Any]) -> list[Any]:
    """Leave off ends too low to see, which would squeeze a hundred dice into five bars."""
    heights = [max(float(each.get(value, 0)) for each in series) for value in values]
    least = max(heights) / (3 * _TALL)
    seen = [place for place, height in enumerate(heights) if height >= least]
    return values[seen[0] : seen[-1] + 1]


def _number_line(values: list[Any], series: list[Any]) -> tuple[list[str], list[list[float]]]:
    """Evenly spaced places for the values, with gaps left empty and crowds gathered."""
    low, span = values[0], values[-1] - values[0]
    step = min((b - a for a, b in pairwise(values)), default=1)
    even = all((value - low) % step == 0 for value in values)
    if even and span / step < _MOST_BARS:
        labels = [shown(low + n * step) for n in range(int(span / step) + 1)]
    elif len(values) <= _MOST_LABELS:
        return [shown(v) for v in values], [[float(s.get(v, 0)) for v in values] for s in series]
    else:
        rough = float(span) / (_MOST_BARS / 2)
        unit = Fraction(10) ** floor(log10(rough))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough)
        low = values[0] // step * step
        labels = [f"{decimal(low + n * step)}+" for n in range(int((values[-1] - low) // step) + 1)]
    heights = [[0.0] * len(labels) for _ in series]
    for shares, row in zip(series, heights, strict=True):
        for value, share in shares.items():
            row[int((value - low) // step)] += float(share)
    return labels, heights


def _categories(values: list[Any], series: list[Any]) -> tuple[list[str], list[list[float]]]:
    if values and isinstance(values[0], bool):
        values.reverse()
    kept, rest = values[:_MOST_BARS], values[_MOST_BARS:]
    groups = [[value] for value in kept] + ([rest] if rest else [])
    labels = [*map(shown, kept), *(["the rest"] if rest else [])]
    return labels, [[float(sum(s.get(v, 0) for v in group)) for group in groups] for s in series]


def _upright(bars: list[_Bar]) -> list[Node]:
    """Where a few bars have no room for their labels they turn sideways. Many lose some labels."""
    slot, base = 1 / len(bars), _TOP + _TALL
    plot, few = Plot(base + 26), len(bars) <= _MOST_NUMBERED
    tallest = max(bars, key=lambda bar: bar.share)
    longest = max(len(bar.label) for bar in bars)
    every = ceil(len(bars) * max(3, 1 + longest) / (4 * _MOST_LABELS))
    shapes = [el("line", x2="100%", y1=plot.down(base), y2=plot.down(base), stroke="currentColor")]
    names, numbers = [], []
    for n, bar in enumerate(bars):
        left, middle, right = (slot * (n + part) for part in (0.1, 0.5, 0.9))
        y, mark = (base - _TALL * each for each in (bar.length, bar.mark))
        tip = el("title", f"{bar.label}: {percent(bar.share)}")
        size: dict[str, Any] = {"width": across(slot * 0.8), "height": plot.down(base - y)}
        shapes.append(el("rect", tip, x=across(left), y=plot.down(y), fill=BAR, **size))
        if bar.mark:
            shapes.append(_mark(across(left), plot.down(mark), across(right), plot.down(mark)))
        if bar.share and (few or bar is tallest):
            words = _short(bar.share)
            numbers.append((Label(words, middle, text_width(words, _NUMBER)), min(y, mark) - 6))
        if n % every == (every - 1) // 2:
            names.append(Label(bar.label, middle, text_width(bar.label, bold=True)))
    shapes.append(el("g", plot.axis(names, base + 19), font_weight=700))
    over = [plot.label(*each) for each in numbers]
    if not few:
        return [plot.draw(shapes, el("g", over, style=f"font-size:{rem(_NUMBER)}"))]
    roomy = _room_for_numbers(numbers, slot)
    least = max([roomy * _SMALLEST_NUMBER / _NUMBER, *(room_for(*two) for two in pairwise(names))])
    fitting = f"font-size:.93em;font-size:min(.93em,{100 * _NUMBER / roomy:.2f}cqw)"
    upright, sideways = only_if(f"100cqw - {rem(least)}"), only_if(f"{rem(least)} - 100cqw")
    return [
        plot.draw(shapes, el("g", over, style=fitting), style=f"overflow:hidden;{upright}"),
        el("div", _sideways(bars), style=f"overflow:hidden;font-size:0;{sideways}"),
    ]


def _room_for_numbers(numbers: list[tuple[Label, float]], slot: float) -> float:
    """The width of chart at which no number touches another, or the next bar."""
    level = [room_for(a, b) for (a, y), (b, z) in pairwise(numbers) if abs(y - z) < 1.3 * _NUMBER]
    return max([1, *level, *(label.width / (1.2 * slot) for label, _ in numbers)])


def _sideways(bars: list[_Bar]) -> Node:
    plot = Plot(_ROW)
    left = min(40, 6 + 2.6 * max((len(bar.label) for bar in bars), default=0))
    names = max((text_width(bar.label, bold=True) for bar in bars), default=0) + 2 * GAP
    numbers = max((text_width(percent(bar.share)) for bar in bars), default=0) + 2 * GAP
    rows = [
        [
            el("b", bar.label, style="padding-right:.4em;text-align:right;overflow-wrap:anywhere"),
            plot.draw(
                el("rect", y="11.5%", width=across(bar.length), height="73%", fill=BAR),
                bar.mark > 0 and _mark(across(bar.mark), "0", across(bar.mark), "96%"),
                plot.text(percent(bar.share), max(bar.length, bar.mark), 17, dx=".4em"),
            ),
            el("span"),  # room for the longest bar's number
        ]
        for bar in bars
    ]
    words = [text_width(word, bold=True) for bar in bars for word in bar.label.split()]
    whole_words = f"min({rem(max(words, default=0) + 2 * GAP)},55%)"
    first = f"max({left:.1f}%,min({rem(names)},45%),{whole_words})"
    columns = f"{first} minmax(0,1fr) max(20%,{rem(numbers)})"
    return el("div", rows, style=f"display:grid;grid-template-columns:{columns};align-items:center")


def _mark(x1: str, y1: str, x2: str, y2: str) -> Node:
    return el("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=MARK, stroke_width=4)


def _short(share: float) -> str:
    return "<1%" if share < 0.005 else formatted(share, ".0%")
