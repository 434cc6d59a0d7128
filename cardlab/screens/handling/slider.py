"""A slider, whose every picture is drawn beforehand. The browser shows the one under the thumb."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, floor, fsum
from operator import mul
from typing import Any, NamedTuple

from cardlab.odds import Distribution, Quantity, TooManyToCount, distribution_within
from cardlab.odds.groups import Budget
from cardlab.screens.handling._handled import Handled
from cardlab.screens.kept import count
from cardlab.text import limits
from cardlab.text.numbers import decimal, exact, figure_unit, is_number, percent, shown
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, Node, el, fixed
from cardlab.ui.plots import Label, Plot, across, chart, text_width

_PLOT = Plot(226, overhang=8)
_TOP, _BASE = 42, 202  # pixels down
_GRID = 1000  # the units of a path, both across and up
_FEW = 3  # steps of the thumb, to be done
_EXAMPLE = "cl.slider(lambda n: cl.roll(cl.DIE, n).sum(), range(1, 11))"


class Slide(NamedTuple):
    said: str
    shapes: Child


class Bars(NamedTuple):
    values: list[float]
    chances: list[float]
    gap: float  # the least between two values, or 0 if there is only one
    mean: float
    shaded: range
    said: str


class Slides:
    """Every value's picture and sentence. All the students of a class share them."""

    def __init__(self, function: Callable[[Any], Any], values: Iterable[Any], shade: Any) -> None:
        if not callable(function) or isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeError(f"Give a function and its values, as in {_EXAMPLE}.")
        listed = limits.SLIDER_VALUES.listed(values)
        self.names = [decimal(v) if isinstance(v, float) else shown(v) for v in listed]
        self.values = list(values.values()) if isinstance(values, Mapping) else listed
        if len(listed) < 2:
            raise Refusal(f"A slider needs two values or more, as in {_EXAMPLE}.")
        budget, found, self.points = Budget(()), [], list[str]()
        for value in self.values:
            found.append(_answer(function(value), budget))
            limits.SLIDER_BARS.check(sum(len(f) for f in found if isinstance(f, Distribution)))
        bars = [
            _bars_of(each, shade(value) if callable(shade) else shade)
            for value, each in zip(self.values, found, strict=True)
            if isinstance(each, Distribution)
        ]
        if len(bars) < len(found) and (bars or shade is not None):
            raise Refusal("Give an event for every value, with no shade, or a number for each.")
        slides = self._bars(bars) if bars else self._curve(found)
        self.said = [slide.said for slide in slides]
        self.pictures = [fixed(_PLOT.draw(slide.shapes)) for slide in slides]

    def _curve(self, chances: list[Fraction]) -> list[Slide]:
        top, last = _round_up(max(chances) or Fraction(1)), len(chances) - 1
        self.axes = _axes([(name, n / last) for n, name in enumerate(self.names)], top)
        slides, bar = [], dict[str, Any](y=_PLOT.down(17), height=_PLOT.down(16), rx=4)
        for n, chance in enumerate(chances):
            words = percent(chance)
            self.points.append(f"{n / last * _GRID:.0f},{chance / top * _GRID // 1}")
            shapes = [
                el("rect.cl-slider-track", width="100%", **bar),
                el("rect.cl-slider-bars", width=across(float(chance)), **bar),
                _PLOT.label(Label(words, float(chance), text_width(words) + 16), 12),
                el("circle", cx=across(n / last), cy=_height(chance / top), r=7),
            ]
            slides.append(Slide(f"The chance is {words}.", shapes))
        return slides

    def _bars(self, found: list[Bars]) -> list[Slide]:
        least = min((each.gap for each in found if each.gap), default=1)
        rows = [each._replace(gap=each.gap or least) for each in found]
        low = min(row.values[0] - row.gap / 2 for row in rows)
        span = max(row.values[-1] + row.gap / 2 for row in rows) - low
        # If bars get thinner, a chance is an area. Or a large sample would all but vanish.
        tallest = max(max(row.chances) / row.gap for row in rows)
        top = _round_up(tallest * least) if all(row.gap == least for row in rows) else None
        tallest = top / least if top else tallest
        step = _round_up(max(span / 12, least))
        ticks = [n * step for n in range(ceil(low / step), floor((low + span) / step) + 1)]
        self.axes = _axes([(decimal(tick, 8), (tick - low) / span) for tick in ticks], top)
        slides = []
        for row in rows:
            wide, paths = max(0.84 * row.gap / span * _GRID, 3), {False: "", True: ""}
            for n, (value, chance) in enumerate(zip(row.values, row.chances, strict=True)):
                if tall := round(chance / row.gap / tallest * _GRID):
                    left = (value - low) / span * _GRID - wide / 2
                    paths[n in row.shaded] += f"M{left:.0f} 0v{tall}h{wide:.1f}V0"
            mean, place = f"mean {decimal(row.mean)}", min(1, (row.mean - low) / span)
            shapes = [
                _stretched(
                    el("path.cl-slider-bars", d=paths[False]),
                    el("path.cl-slider-shaded", d=paths[True]),
                ),
                _line("mean", across(place), _PLOT.down(_TOP - 14), across(place), _height(0)),
                _PLOT.label(Label(mean, place, text_width(mean)), _TOP - 20),
            ]
            slides.append(Slide(f"The mean is {decimal(row.mean)}. {row.said}", shapes))
        return slides

    def place_of(self, start: Any) -> int:
        values = [*map(exact, self.values)]
        if start is not None and exact(start) not in values:
            raise Refusal(f"start must be one of the slider’s values, and {start!r} is not.")
        return 0 if start is None else values.index(exact(start))

    def curve(self, one: int, other: int) -> Child:
        points = " ".join(self.points[min(one, other) : max(one, other) + 1])
        return points and _PLOT.draw(_stretched(el("polyline", points=points)))


def _answer(asked: Any, budget: Budget) -> Any:
    """A chance, or the distribution of a number."""
    if isinstance(asked, Quantity):
        try:
            asked = distribution_within(asked, None, budget)
        except TooManyToCount:
            raise Refusal(
                f"The limit is {limits.COUNTING_STEPS:,} steps of counting for all of a slider’s "
                "values together. Give fewer values, or smaller ones."
            ) from None
    if isinstance(asked, Distribution) and all(isinstance(value, bool) for value in asked):
        return asked.get(True, Fraction(0))
    if isinstance(asked, Distribution) and (asked._numeric or asked._moments):
        return asked
    if is_number(asked) and 0 <= asked <= 1:
        return Fraction(exact(asked))
    raise Refusal(
        "A slider’s function must return an event, a random number such as a total or a count, "
        "its cl.distribution(...), or a chance from cl.P(...)."
    )


def _bars_of(found: Distribution, shade: Any) -> Bars:
    """It goes by the counts, since thousands of long fractions would be slow."""
    every, below = list(found), [0, *accumulate(found._deals.values())]
    listed, total = [each for each in every if is_number(each)], found._total
    values, chances = [*map(float, listed)], [(b - a) / total for a, b in pairwise(below)]
    is_endless, shaded = len(listed) < len(every), range(0)  # a wait ends with "more than"
    mean = float(found.mean) if is_endless else round(fsum(map(mul, values, chances)), 10)
    if shade is None:
        ends = (every[bisect_left(below, Fraction(total * n, 20)) - 1] for n in (1, 19))
        words = " to ".join(dict.fromkeys(decimal(e) if is_number(e) else str(e) for e in ends))
        said = f"At least 9 times in 10, you get {words}." if every[1:] else "It never varies."
    else:
        least, most, words = _bounds(shade)
        if is_endless and max(e for e in (least, most) if e is not None) > listed[-1]:
            raise Refusal(f"This wait is drawn as far as {listed[-1]}. Keep shade within that.")
        first = 0 if least is None else bisect_left(listed, least)
        shaded = range(first, len(every) if most is None else bisect_right(listed, most))
        chance = Fraction(below[shaded.stop] - below[first], total)
        said = f"The chance of {words}, in orange, is {percent(chance)}."
    gap = float(f"{min((b - a for a, b in pairwise(values)), default=0):.9g}")
    return Bars(values, chances[: len(values)], gap, mean, shaded, said)


def _bounds(shade: Any) -> tuple[Fraction | None, Fraction | None, str]:
    ends = [e for e in shade if e is not None] if isinstance(shade, tuple | list) else []
    if not (ends and len(shade) == 2 and all(map(is_number, ends)) and ends == sorted(ends)):
        raise Refusal("shade is the least and the most, as in (0.55, 0.65) or (10, None).")
    # Python makes 0.35 + 0.05 a little less than 0.4.
    least, most = (e if e is None else Fraction(e).limit_denominator(10**9) for e in shade)
    words = " to ".join(dict.fromkeys(decimal(e, 8) for e in (least, most) if e is not None))
    return least, most, words + " or more" * (most is None) + " or less" * (least is None)


def _round_up(number: float | Fraction) -> Fraction:
    unit = figure_unit(meant := Fraction(f"{float(number):.6g}"), 1)
    return next(unit * n for n in (1, 2, 5, 10) if unit * n >= meant)


def _height(share: float | Fraction) -> str:
    return _PLOT.down(_BASE - float(share) * (_BASE - _TOP))


def _line(style: str, x1: str, y1: str, x2: str, y2: str) -> Node:
    return el(f"line.cl-slider-{style}", x1=x1, y1=y1, x2=x2, y2=y2)


def _stretched(*shapes: Node) -> Node:
    box = {"viewBox": f"0 {-_GRID} {_GRID} {_GRID}", "preserveAspectRatio": "none"}
    upwards = el("g", shapes, transform="scale(1 -1)")
    return el("svg", upwards, y=_height(1), height=_PLOT.down(_BASE - _TOP), **box)


def _axes(ticks: list[tuple[str, float]], top: Fraction | None) -> Node:
    labels = [Label(words, place, text_width(words) + 8) for words, place in ticks]
    shapes = [_line("rule", "0", _height(0), "100%", _height(0)), *_PLOT.axis(labels, _BASE + 19)]
    for share in (Fraction(1, 2), Fraction(1)) if top else ():
        y, words = _height(share), percent(share * (top or 0))
        shapes.append(_line("rule", "0", y, "100%", y))
        shapes.append(el("text", words, y=y, dx="-.4em", dy=".35em", text_anchor="end"))
    if not top:
        shapes.append(el("text.cl-slider-side", "area shows chance", text_anchor="middle"))
    return fixed(_PLOT.draw(shapes))


class Slider(Handled):
    def __init__(self, slides: Slides, label: str, start: int, title: str) -> None:
        super().__init__(title, slides.names)
        self._slides, self._label, self._start = slides, label, start
        self.at = self._lowest = self._highest = start

    def _move(self, place: str) -> None:
        self.at = count(int(place), len(self._slides.names) - 1)
        self._lowest, self._highest = min(self._lowest, self.at), max(self._highest, self.at)
        self.done |= self._highest - self._lowest >= min(_FEW, len(self._slides.names) - 1)

    def work(self) -> Any:
        return self._lowest < self._highest and [self._lowest, self._highest, self.at]

    def resume(self, work: Any) -> None:
        for place in work:
            self._move(place)

    def draw(self) -> Node:
        """ui/static/input.js moves the thumb and changes the slide, without waiting for Python."""
        slides = self._slides
        each = [
            el(
                ".cl-slider-slide",
                slides.curve(self._start, n),
                slides.pictures[n],
                el("p", f"{self._label}: ", el("b", name)),
                hidden=n != self.at,
                data_slide=name,
                data_says=slides.said[n],
            )
            for n, name in enumerate(slides.names)
        ]
        traced = slides.curve(self._lowest, self._highest)
        thumb = el(
            "input",
            type="range",
            key="thumb",
            max=len(each) - 1,
            value=self.at,
            on_change=self._move,
            aria_label=self._label,
            aria_valuetext=slides.names[self.at],
            data_lm_suppress_shortcuts=True,  # or JupyterLab would take the arrow keys
            data_any_turn=True,
        )
        less, more = (
            el("button.cl-button", sign, type="button", aria_label=name, data_nudge=by)
            for sign, name, by in (("−", "Less", -1), ("+", "More", 1))
        )
        what = "The chance at each value" if slides.points else "Bars of the distribution"
        picture = chart(what, slides.axes, traced, each), el(".cl-slider-row", less, thumb, more)
        return self.frame("slider", picture, slides.said[self.at])
