"""Tap the outcomes that count and watch the fraction build. A clue makes the others fall away."""

from fractions import Fraction
from functools import partial
from math import pi, tan
from typing import Any

from cardlab.odds.anatomy import Pair
from cardlab.odds.measures import Part
from cardlab.odds.nouns import rewording
from cardlab.odds.shading import subject_values
from cardlab.screens.handling._handled import Handled
from cardlab.screens.handling.laid_out import LaidOut, face
from cardlab.screens.kept import count
from cardlab.text.numbers import brief, percent
from cardlab.ui.nodes import Child, Node, button, el

_TAPPING, _CHECKED, _RIGHT, _CLUE = range(4)
_MOST_ACROSS, _MOST_SECTORS = 8, 12


class Tap(Handled):
    def __init__(self, space: LaidOut, title: str) -> None:
        self._space, self._every = space, frozenset(range(len(space.outcomes)))
        self._names = [
            ", ".join(part.entries[n].label for part, n in self._drawn(each))
            for each in sorted(self._every)
        ]
        super().__init__(title, [self._names, sorted(space.right), sorted(space.left or ())])
        self._tapped, self._stage, self._misses = frozenset[int](), _TAPPING, 0
        self._subject, self._values = "", dict[int, str]()
        self._is_grid = len(space.draws) == 2 and 2 < max(map(len, space.sides)) <= _MOST_ACROSS
        if self._is_grid:
            cells = {each: space.entries(each) for each in self._every}
            self._subject, self._values = subject_values(space.roots[0], Pair(*space.draws), cells)

    def work(self) -> Any:
        work = [self._stage, self._misses, *sorted(self._tapped)]
        return None if work == [_TAPPING, 0] else work

    def resume(self, work: Any) -> None:
        stage, misses, *tapped = work or (_TAPPING, 0)
        self._stage = count(stage, _CLUE if self._space.left else _RIGHT)
        self._misses = count(misses)
        self._tapped = frozenset(count(each, len(self._every) - 1) for each in tapped)

    def _tap(self, some: set[int]) -> None:
        self._tapped = self._tapped - some if some <= self._tapped else self._tapped | some
        self._stage = _TAPPING

    def _check(self) -> None:
        if self._tapped == self._space.right:
            self._go(_RIGHT)
        else:
            self._stage, self._misses = _CHECKED, self._misses + 1

    def _go(self, stage: int) -> None:
        self._stage, self.turn = stage, self.turn + 1
        self.done |= stage == (_CLUE if self._space.left else _RIGHT)
        if stage == _TAPPING:
            self.resume(None)

    @property
    def _left(self) -> frozenset[int]:
        return self._space.left if self._space.left and self._stage == _CLUE else self._every

    def draw(self) -> Node:
        shown = self._grid() if self._is_grid else self._tiles()
        outcomes = el("div", shown, role="group", aria_label="Outcomes", data_arrows=True)
        # The buttons share a key, so that the focus passes from each to the next.
        if self._stage < _RIGHT:
            onward = button("Check", self._check, main=True, key="next")
        elif self._stage == _RIGHT and self._space.left:
            onward = button("Get the clue", partial(self._go, _CLUE), main=True, key="next")
        else:
            onward = button("Start again", partial(self._go, _TAPPING), key="next")
        return self.frame("tap", [self._meter(), outcomes], self._status(), onward)

    def _status(self) -> Child:
        right, every = self._space.right, len(self._every)
        before = Fraction(len(self._tapped), every)
        if self._stage == _CLUE:
            after = Fraction(len(right & self._left), len(self._left))
            change = f"goes from {brief(before)} to" if after != before else "stays at"
            said = f" That leaves {len(self._left)} of the {every}, and the chance {change} "
            return [el("b", f"Clue: {self._space.words[1]}."), said, f"{brief(after)}."]
        if self._stage == _RIGHT:
            return [el("b", "Yes!"), f" {len(right)} out of {every}: a chance of {brief(before)}."]
        if self._stage == _TAPPING:
            if self._is_grid and not self._tapped:
                return "Tap a square, or a heading for its whole row or column."
            return f"{len(self._tapped)} of the {every} tapped. Press Check when you are done."
        extra, missing = sorted(self._tapped - right), len(right - self._tapped)
        said = "Not yet." if extra or not self._tapped else "Good so far."
        if extra:
            more = f", nor {'do' if extra[2:] else 'does'} {len(extra) - 1} more" * bool(extra[1:])
            said += f" “{self._names[extra[0]]}” does not count{more}."
        if missing:
            said += f" There {'is' if missing == 1 else 'are'} {missing} still to find"
            said += ", marked with a +." if self._misses > 1 else "."
        return said

    def _meter(self) -> Node:
        """The fraction, and a bar from 0 to 1. After the clue, a notch shows where it was."""
        top, bottom = len(self._tapped & self._left), len(self._left)
        before, has_clue = (len(self._tapped), len(self._every)), self._stage == _CLUE
        return el(
            ".cl-tap-meter",
            has_clue and [el("span.cl-tap-was", [el("b", n) for n in before]), "→"],
            el("span.cl-tap-fraction", [el("b", n, key=f"figure {n}") for n in (top, bottom)]),
            el(".cl-tap-scale", "0", el(".cl-tap-bar", el("i"), has_clue and el("u")), "1"),
            role="img",
            aria_label=f"{top} out of {bottom}, which is {percent(Fraction(top, bottom))}",
            style=f"--now:{top / bottom:.2%};--was:{before[0] / before[1]:.2%};--parts:{bottom}",
        )

    def _drawn(self, outcome: int) -> list[tuple[Part, int]]:
        return list(zip(self._space.draws, self._space.entries(outcome), strict=True))

    def _button(self, kind: str, some: set[int], label: str, *content: Child, **more: Any) -> Node:
        return el(
            f"button.cl-tap-{kind}",
            content,
            type="button",
            role="checkbox",
            aria_label=label,
            aria_checked=some <= self._tapped,
            aria_disabled=self._stage >= _RIGHT,
            data_gone=not some & self._left,
            on_click=partial(self._tap, some) if self._stage < _RIGHT else None,
            **more,
        )

    def _outcome(self, n: int) -> Node:
        is_tapped, value = n in self._tapped, self._values.get(n, "")
        sign, note = "✓" * is_tapped, ", ruled out" * (n not in self._left)
        if self._stage == _CHECKED and is_tapped and n not in self._space.right:
            sign, note = "✕", ", does not count"
        elif self._misses > 1 and not is_tapped and n in self._space.right:
            sign, note = "+", ", counts too"
        return self._button(
            "outcome",
            {n},
            self._names[n] + f": {value}" * bool(value) + note,
            el("span.cl-tap-faces", value or [face(*each) for each in self._drawn(n)]),
            sign and el("span.cl-tap-sign", sign),
            key=f"outcome {n}",
            data_sign=sign or None,
            style=f"--n:{n}",
            tabindex=-1 if n else None,  # arrows move among them
        )

    def _tiles(self) -> Node:
        first, *others = self._space.draws
        size, tiles = len(self._every), map(self._outcome, sorted(self._every))
        if first.die and first.die.shape == "spinner" and not others and 1 < size <= _MOST_SECTORS:
            spread = min(tan(pi / size), 99)
            return el(".cl-tap-wheel", tiles, style=f"--sectors:{size};--spread:{spread:.3f}")
        if face(first, 0).attributes.get("class") == "cl-tap-word":
            return el(".cl-tap-words", tiles)
        if others:
            return el(".cl-tap-tiles", tiles, style=f"--draws:{len(others) + 1}")
        across = size if size <= 6 else 9 if size > 20 else min(7, -(-size // 2))
        return el(".cl-tap-rows", tiles, style=f"--across:{across}", data_suits=size == 52)

    def _grid(self) -> Child:
        space = self._space
        squares = {outcome: n for n, outcome in enumerate(space.outcomes)}

        def heading(side: int, at: int) -> Node:
            part, entry = space.draws[side], space.sides[side][at]
            line = {n for outcome, n in squares.items() if outcome[side] == at}
            key = f"{('Row', 'Column')[side]} {at + 1}"
            label = f"{key}: {part.entries[entry].label}"
            return self._button("line", line, label, face(part, entry), key=key, tabindex=-1)

        rows, columns = (range(len(side)) for side in space.sides)
        cells = [el("span"), *(heading(1, column) for column in columns)]
        for row in rows:
            own = (squares.get((row, column)) for column in columns)
            cells.append(heading(0, row))
            cells += [el("span") if n is None else self._outcome(n) for n in own]
        down, across = map(rewording(space.roots), Pair(*space.draws).names)
        inside = f" Squares: {self._subject}." * bool(self._subject)
        return [
            el(".cl-tap-grid", cells, style=f"--across:{len(columns) + 1}"),
            el("p.cl-fine", f"Rows: {down}. Columns: {across}.{inside}"),
        ]
