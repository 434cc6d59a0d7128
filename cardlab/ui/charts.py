"""A bar chart that needs no style sheet, so that it draws in any notebook.

Widths are percentages and heights are pixels, so text stays the same size on a phone.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.numbers import decimal, in_order, is_number, percent, shown

BAR = "#2f9e7d"  # stands out on white and on black
MARK = "#d9620f"
_MOST_BARS = 60
_MOST_LABELS = 10
_MOST_NUMBERED = 12  # bars, with a percentage over each
_TOP, _TALL = 22, 170
_ROW = 26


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
    draw = _upright if numeric else _sideways
    shapes, height = draw(labels, [bar / top for bar in bars], [line / top for line in lines], bars)
    said = [f"{label}: {percent(bar)}" for label, bar in zip(labels, bars, strict=True) if bar]
    return el(
        "svg",
        shapes,
        width="100%",
        height=height,
        fill="currentColor",
        style=f"display:block;max-width:760px;height:{height}px;overflow:visible;font-size:14px",
        role="img",
        aria_label=f"Bar chart. {'; '.join(said)}",
    )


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


def _upright(
    labels: list[str], bars: list[float], lines: list[float], shares: list[float]
) -> tuple[list[Child], int]:
    slot, floor_ = 100 / len(labels), _TOP + _TALL
    every = ceil(len(labels) * max(3, 1 + max(map(len, labels))) / (4 * _MOST_LABELS))
    shapes: list[Child] = [el("line", x2="100%", y1=floor_, y2=floor_, stroke="currentColor")]
    for n, (label, bar, line, share) in enumerate(zip(labels, bars, lines, shares, strict=True)):
        left, middle, right = (f"{slot * (n + part):.2f}%" for part in (0.1, 0.5, 0.9))
        y, mark = (round(floor_ - _TALL * each, 1) for each in (bar, line))
        tip = el("title", f"{label}: {percent(share)}")
        numbered = share > 0 and (len(labels) <= _MOST_NUMBERED or n == shares.index(max(shares)))
        shapes += [
            el(
                "rect",
                tip,
                x=left,
                y=y,
                width=f"{slot * 0.8:.2f}%",
                height=round(floor_ - y, 1),
                fill=BAR,
            ),
            line > 0
            and el("line", x1=left, x2=right, y1=mark, y2=mark, stroke=MARK, stroke_width=4),
            numbered and _text(_short(share), middle, min(y, mark) - 6, font_size=13),
            n % every == (every - 1) // 2 and _text(label, middle, floor_ + 19, font_weight=700),
        ]
    return shapes, floor_ + 26


def _sideways(
    labels: list[str], bars: list[float], lines: list[float], shares: list[float]
) -> tuple[list[Child], int]:
    left = min(40, 6 + 2.6 * max(map(len, labels), default=0))
    room = 80 - left
    shapes: list[Child] = []
    for n, (label, bar, line, share) in enumerate(zip(labels, bars, lines, shares, strict=True)):
        y, mark, end = _ROW * n, f"{left + room * line:.2f}%", left + room * max(bar, line)
        short = label if len(label) <= 15 else f"{label[:14]}…"
        shapes += [
            _text(short, f"{left - 1.5:.1f}%", y + 17, text_anchor="end", font_weight=700),
            el("rect", x=f"{left:.1f}%", y=y + 3, width=f"{room * bar:.2f}%", height=19, fill=BAR),
            line > 0 and el("line", x1=mark, x2=mark, y1=y, y2=y + 25, stroke=MARK, stroke_width=4),
            _text(percent(share), f"{end + 1.5:.1f}%", y + 17, text_anchor="start"),
        ]
    return shapes, _ROW * len(labels)


def _short(share: float) -> str:
    return "<1%" if share < 0.005 else f"{share:.0%}"


def _text(words: str, x: str, y: float, **style: Any) -> Node:
    return el("text", words, x=x, y=round(y, 1), **{"text_anchor": "middle", **style})
