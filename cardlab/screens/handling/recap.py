"""Notes with gaps, which a student fills by tapping one of a few choices."""

import re
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from cardlab.screens.handling._handled import Handled
from cardlab.screens.kept import count
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import FORMULA, inline, paragraphs, spoken, words_in

_LONGEST, _MOST_GAPS, _MOST_CHOICES = 3000, 20, 6
_HOW = "as in “A chance is at most [1|100].” The right choice comes first"
# Code, maths, an escaped sign and a link, whose brackets and bars are their own.
_LEFT_ALONE = re.compile(rf"`[^`\n]*`|{FORMULA}|\\.|\[[^][]*\]\([^()\s]*[:.][a-z/][^()\s]*\)")
_BAR = re.compile(r"\|(?![^()]*\))")  # but not the one in P(A|B)
_FIRST = 0xE100  # each gap stands in the text as a character of no language, from this one on
_STAND_IN = re.compile("([\ue100-\ue1ff])")


class Choice(NamedTuple):
    words: str
    reason: Child
    is_right: bool


class Notes:
    """`gaps` has each one's choices, in the order that they are shown."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str) or len(text) > _LONGEST:
            raise Refusal(f"Give up to {_LONGEST:,} characters of text, {_HOW}.")
        text = re.sub(r"(?m)^[ \t]*(?:[-*•] +)?", "", _STAND_IN.sub("", text))
        masked = _LEFT_ALONE.sub(lambda found: "x" * len(found[0]), text)
        self.gaps: list[list[Choice]] = []
        marked, done = "", 0
        for start, end in (found.span() for found in re.finditer(r"\[[^][]*\]?", masked)):
            if _BAR.search(masked, start, end):
                marked, done = marked + text[done:start] + chr(_FIRST + len(self.gaps)), end
                self.gaps.append(_choices(text[start:end], masked[start:end], marked[-20:]))
        if not 0 < len(self.gaps) <= _MOST_GAPS:
            raise Refusal(f"Give 1 to {_MOST_GAPS} gaps, outside any maths, {_HOW}.")
        self.lines = [line for line in paragraphs(marked + text[done:]) if line.children]
        self.blanked = _STAND_IN.sub("…", " ".join(map(words_in, self.lines)))


def _choices(gap: str, masked: str, seed: str) -> list[Choice]:
    """Shuffled in one way for everyone, so that a class can talk about "the second"."""
    if not masked.endswith("]"):
        raise Refusal(f"Close the gap {quoted(gap)} with a ].")
    choices = []
    for start, end in pairwise([0, *(bar.start() for bar in _BAR.finditer(masked)), len(gap) - 1]):
        arrow = start + len(masked[start:end].partition("->")[0])
        words, why = (" ".join(s.split()) for s in (gap[start + 1 : arrow], gap[arrow + 2 : end]))
        choices.append(Choice(words, inline(why), is_right=not start))
    if not len({each.words for each in choices} - {""}) == len(choices) <= _MOST_CHOICES:
        raise Refusal(f"Give {quoted(gap)} 2 to {_MOST_CHOICES} different choices, none empty.")
    return sorted(choices, key=lambda each: digest([seed, each.words]))


class Recap(Handled):
    """The notes grow a line at a time, so the choices are always just under their gap."""

    def __init__(self, notes: Notes, title: str) -> None:
        super().__init__(title, [[(c.words, c.is_right) for c in gap] for gap in notes.gaps])
        self._notes, self._gaps = notes, notes.gaps
        self._filled, self._tried = 0, list[int]()  # the wrong choices for the next gap

    def work(self) -> Any:
        return [self._filled, *self._tried] if self._filled or self._tried else None

    def resume(self, work: Any) -> None:
        filled, *tried = work or [0]
        self._filled = count(filled, len(self._gaps))
        self._tried = [count(each, len(self._gaps[filled]) - 1) for each in tried]

    def _choose(self, place: int) -> None:
        if self._gaps[self._filled][place].is_right:
            self._go(self._filled + 1)
        else:
            self._tried = [*(each for each in self._tried if each != place), place]

    def _go(self, filled: int) -> None:
        self._filled, self._tried, self.turn = filled, [], self.turn + 1
        self.done |= filled == len(self._gaps)

    def _right(self, gap: int) -> Choice:
        return next(each for each in self._gaps[gap] if each.is_right)

    def draw(self) -> Node:
        lines, gaps, now = self._notes.lines, len(self._gaps), chr(_FIRST + self._filled)
        last = next((n for n, line in enumerate(lines) if now in words_in(line)), len(lines))
        notes = [el("div", self._line(each), data_later=n > last) for n, each in enumerate(lines)]
        shown, status = el(".cl-recap-notes", notes, aria_live="polite"), list[Child]()
        if self._tried:
            reason = self._gaps[self._filled][self._tried[-1]].reason
            status = [el("b", "Not that one."), " ", reason or "Try another."]
        elif self._filled:
            status = [el("b", "Yes!"), " ", self._right(self._filled - 1).reason, " "]
        if self._filled == gaps:
            again = gaps > 1 and button("Start again", partial(self._go, 0))
            return self.frame("recap", shown, status, again)
        if not self._tried:
            which = f"gap {self._filled + 1} of {gaps}" if gaps > 1 else "the gap"
            status.append(f"Tap what goes in {which}.")
        buttons = [self._button(*each) for each in enumerate(self._gaps[self._filled])]
        choices = el(".cl-recap-choices", buttons, role="group", aria_label="Choices for the gap")
        return self.frame("recap", [shown, choices], status)

    def _button(self, place: int, choice: Choice) -> Node:
        return el(
            "button.cl-button",
            el("span", inline(choice.words)),
            key=f"choice {place}",
            type="button",
            aria_label=spoken(choice.words),
            aria_disabled=place in self._tried,
            on_click=partial(self._choose, place),
        )

    def _line(self, part: Node | str) -> Child:
        """With a gap, or what fills it, in place of each stand-in."""
        if isinstance(part, Node):
            return Node(part.tag, part.attributes, el("p", map(self._line, part.children)).children)
        pieces = enumerate(_STAND_IN.split(part))
        return [self._gap(ord(each) - _FIRST) if n % 2 else each for n, each in pieces]

    def _gap(self, gap: int) -> Node:
        if gap < self._filled:
            return el("b.cl-recap-filled", inline(self._right(gap).words))
        on_paper = [el("span", inline(each.words)) for each in self._gaps[gap]]
        return el("span.cl-recap-gap", el("b", "?"), on_paper, data_now=gap == self._filled)
