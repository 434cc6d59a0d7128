"""Arithmetic with letters in it, such as 6/n × 5/(n − 1)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partialmethod
from typing import Any
from unicodedata import decomposition, normalize

from cardlab.questions.arithmetic import NAMES, Tree, parsed, value_of
from cardlab.questions.parse_number import tidied
from cardlab.text.numbers import exact, is_number
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, quoted
from cardlab.ui.nodes import Child, Node, el

LONGEST = 200  # characters
MOST_NAMES = 100
_WORDS = r"""(?<![a-z])(?:
    (?:ncr|npr|comb(?:in)?|perm(?:ut)?|[cp])(?=\s?\([^()]*[,;])|(?<=[\d)\s])n[cp]r(?=\s?\d)|choose
    |squared|cubed|to\ the\ power|factorial|per\ ?cent|(?:square\ )?root|out\ of|of|over|divided\ by
    |times|multiplied\ by|plus|minus|take\ away)(?![a-z])|sqrt"""
_RAISED = "[⁰¹²³⁴-⁾ⁿⁱᵃ-ᵛʰ-ʸˡ-ˣᶜᶠᶻ]+"
_LOWERED = "[₀-ₜᵢᵣ]+"
_SIGNS = {"+": "+", "-": "−", "*": "×", "negative": "−", "!": "!", "%": "%"}


class Formula:
    """An answer with letters in it. Any expression that has the same values is right.

    Its `letters` are those in its text. Give them to allow others, or names such as "red".
    It can be added, multiplied and so on, for a part that follows through.

    >>> Formula("6/n × 5/(n − 1)").at(n=10)
    Fraction(1, 3)
    """

    def __init__(self, text: str, letters: Iterable[str] | None = None) -> None:
        self.text = text = " ".join(str(text).split())
        if len(text) > LONGEST or len(text := _on_one_line(text)) > 2 * LONGEST:
            raise Refusal(f"That is too long: the most is {LONGEST} characters.")
        self.letters = tuple(sorted({*(_letters_in(text) if letters is None else letters)}))
        if len(self.letters) > MOST_NAMES or not all(map(str.isidentifier, self.letters)):
            raise Refusal(f'Give up to {MOST_NAMES} letters or names, such as ["n", "red"].')
        self._names = {chr(ord(NAMES[0]) + at): name for at, name in enumerate(self.letters)}
        if (tree := parsed(tidied(_with_names(text, self._names)))) is None:
            n = next(iter(self.letters), "n")
            advice = f"Check its brackets and signs. Type it like 3{n}^2/({n} + 1)."
            raise Refusal(f"I cannot read {quoted(self.text)}. {advice}")
        self._tree = tree

    def at(self, /, **values: Any) -> Fraction:
        """Its exact value, given a number for each letter."""
        if missing := [name for name in self.letters if not is_number(values.get(name))]:
            raise Refusal(f"Give a number for {listed(missing)}, as in at({missing[0]}=10).")
        numbers = {sign: Fraction(exact(values[name])) for sign, name in self._names.items()}
        return value_of(self._tree, numbers)

    def _joined(self, shape: str, other: Any = 0) -> Formula:
        if not (isinstance(other, Formula) or is_number(other)):
            return NotImplemented  # type: ignore[no-any-return]
        other = other if isinstance(other, Formula) else Formula(str(Fraction(exact(other))))
        terms = [
            e.text if e.text.isalnum() and len(e._tree) < 3 else f"({e})" for e in (self, other)
        ]
        return Formula(shape.format(*terms), self.letters + other.letters)

    __add__, __radd__ = partialmethod(_joined, "{0} + {1}"), partialmethod(_joined, "{1} + {0}")
    __sub__, __rsub__ = partialmethod(_joined, "{0} − {1}"), partialmethod(_joined, "{1} − {0}")
    __mul__, __rmul__ = partialmethod(_joined, "{0} × {1}"), partialmethod(_joined, "{1} × {0}")
    __pow__, __rpow__ = partialmethod(_joined, "{0}^{1}"), partialmethod(_joined, "{1}^{0}")
    __truediv__, __neg__ = partialmethod(_joined, "{0}/{1}"), partialmethod(_joined, "−{0}")
    __rtruediv__ = partialmethod(_joined, "{1}/{0}")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def _repr_html_(self) -> str:
        return self._figure()._repr_html_()

    def _figure(self) -> Node:
        return el("math", self._drawn(self._tree))

    def _drawn(self, tree: Tree, *, bare: bool = False) -> Child:
        """It is `bare` where its place, such as under a line, does the work of brackets."""
        sign, first, last = tree[0], tree[1], tree[-1]
        if sign in ("name", "number"):
            return el("mi", self._names[first]) if sign == "name" else el("mn", first)
        if sign == "()" and bare:
            return self._drawn(first, bare=True)
        a = self._drawn(first, bare=sign in ("/", "√", "c", "p", "()"))
        b = len(tree) > 2 and self._drawn(last, bare=sign in ("/", "^", "c", "p"))
        if tag := {"/": "mfrac", "^": "msup", "√": "msqrt"}.get(sign):
            return el(tag, el("mrow", a), b and el("mrow", b))
        if sign == "()":
            return el("mrow", el("mo", "("), a, el("mo", ")"))
        if sign in ("c", "p"):
            letter = el("mi", sign.upper(), mathvariant="normal")
            return el("mmultiscripts", letter, el("mrow", b), el("mrow"), _above_left(a))
        if sign == "beside":
            return [a, el("mspace", width="0.15em"), b]
        between = el("mo", _SIGNS[sign])
        return el("mrow", between, a) if sign == "negative" else [a, between, b]


def _above_left(drawn: Child) -> Child:
    return [el("mprescripts"), el("mrow"), el("mrow", drawn)]


def _on_one_line(text: str) -> str:
    """With 2ⁿ⁻¹ as 2^(n−1), ⁿC₂ as (n)C(2), ½ as (1/2) and 𝑛 as n."""
    text = re.sub(rf"({_RAISED})([CP])(?={_LOWERED}|\d)", r" (\1)\2", text)
    text = re.sub(rf"(?<! \()({_RAISED})(?!{_RAISED}|\)[CP])", r"^(\1)", text)
    text = re.sub(_LOWERED, r"(\g<0>)", text)
    if re.search(r"\d ?[¼-¾⅐-⅞]", text):
        raise Refusal("Type a mixed number as one fraction, such as 3/2.")
    return normalize("NFKC", "".join(f"({c})" if "<fr" in decomposition(c) else c for c in text))


def _between(text: str, at: int, names: Sequence[str]) -> bool:
    """Whether the letter here is a sign: x for times, or C or P for a choice."""
    letter, before, after = text[at], text[:at], text[at + 1 :]
    if not (re.search(r"[\w)\]!%] ?$", before) and re.match(r" ?[\w(\[.√]", after)):
        return False
    if letter.lower() not in map(str.lower, names):
        return letter in "xXcCpP"
    if letter in "xX" and before.endswith(" ") and after.startswith(" "):
        raise Refusal("Here x is a letter. For times, type * or ×.")
    return letter in "cCpP" and after[0].isdecimal()


def _letters_in(text: str) -> set[str]:
    """A lone x between spaces is times, and a capital C or P between two things is a choice."""
    text = re.sub(rf"(?ix){_WORDS}", "+", text)
    text = re.sub(r"(?<=[\w)!] )x(?= [\w(√])|(?<=[\w)]) ?(?:[CP] ?(?=[\w(])|[cp](?=\d))", "", text)
    return set(filter(str.isalpha, text))


def _with_names(text: str, names: Mapping[str, str]) -> str:
    """With each name's stand-in. Any other letter must be part of a sign."""
    known = [*names.values()]
    signs = {name.lower(): sign for sign, name in names.items()}
    signs |= {name: sign for sign, name in names.items()}

    def replaced(found: re.Match[str]) -> str:
        word = found[0]
        sign = signs.get(word) or signs.get(word.lower())
        if found["word"] and (len(word) == 1 or not sign):
            return " / " if word.lower() == "over" else f" {word}"
        if len(word) == 1 and _between(text, found.start(), known):
            return "*" if word in "xX" else word
        if not sign:
            whole = re.findall(r"[^\W\d]*$", text[: found.start()])[0]
            whole += re.findall(r"^[^\W\d]*", text[found.start() :])[0]
            use = f"Use only {listed(known)}, with numbers." if known else "Use only numbers."
            raise Refusal(f"I do not know what {quoted(whole)} stands for. {use}")
        return sign

    long = "".join(f"{name}|" for name in sorted(known, key=len, reverse=True) if name[1:])
    return re.sub(rf"(?ix)(?P<word>{_WORDS})(?!_)|{long}[^\W\d]", replaced, text)
