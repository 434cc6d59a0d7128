"""Working such as 1 - (5/6)^4, calculated exactly from a small grammar. It is never run as code.

sum      = ratio {("+" | "-") ratio}
ratio    = product ["in" product]
product  = fraction {("*" | "÷") fraction}
fraction = run ["/" run]
run      = ["-"] choice {choice}            side by side, as in 3(1/2) or 5!47!
choice   = power [("c" | "p") power]
power    = atom {"!" | "%"} ["^" ["-"] power]
atom     = number | name | "(" sum ")" | "√" atom
"""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, factorial, isqrt, perm
from typing import Any, TypeAlias

from cardlab.text.refusal import Refusal

Tree: TypeAlias = tuple[Any, ...]  # a sign and the trees that it joins, or a number or a name

# formula.py puts one of these in place of each name, so that no name is taken for a word or a sign.
NAMES = "\ua000-\ua0ff"
MOST_DIGITS = 3000  # above or below the line, at any step
MOST_THINGS = 1000  # in a factorial or a choice
DEEPEST = 20  # brackets and powers, one inside another
_MOST_BITS = MOST_DIGITS * 10 // 3
_NUMBER = r"[1-9]\d{0,2}(?:,\d{3})+(?![\d,])(?:\.\d+)?|(?:0|[1-9]\d*)(?:[.,]\d+)?|\.\d+"
_TOKEN = re.compile(rf"(?:{_NUMBER})(?:e[-+]?\d{{1,3}})?|in|\S")
_THINGS = rf"\d+|[-+ \d]*[{NAMES}][-+ \d{NAMES}]*"
_SPELLINGS = {
    r"[\[{]": "(",
    r"[\]}]": ")",
    r"\b(?:n?(c|p)r?|(c)(?:omb(?:in)?|hoose)|(p)erm(?:ut)?) ?"
    rf"\( ?({_THINGS}) ?[,;] ?({_THINGS}) ?\)": r"((\4)\1\2\3(\5))",
    r"(?<![a-z])(?:choose|ncr)(?![a-z])": "c",
    r"(?<![a-z])npr(?![a-z])": "p",
    r"(\d+/\d+)(?= (?:squared|cubed|to the))": r"(\1)",
    r"\*\*|\bto the power(?: of)?\b": "^",
    r"\bsquared\b": "^2",
    r"\bcubed\b": "^3",
    r"\bfactorial\b": "!",
    r"per ?cent\b": "%",
    r"sqrt|\b(?:square )?root(?: of)?\b": "√",
    r"\b(?:out of|over)\b": "in",
    # With a space beside it, a slash divides whole fractions: 1/4 / 1/2.
    r" /|/ |\bdivided by\b": "÷",
    r"[x×✕✖⨯⨉·⋅∙•∗⁎・]|\b(?:times|multiplied by|of)\b": "*",
    r"\bplus\b": "+",
    r"\b(?:minus|take away)\b": "-",
}


class _NotWorking(Exception):
    """The text is not in the grammar."""


def calculate(text: str) -> Fraction | None:
    """The value of some lower-case working, or None if that is not what it is."""
    tree = parsed(text)
    return None if tree is None else value_of(tree, {})


@lru_cache(1024)
def parsed(text: str) -> Tree | None:
    for spelling, sign in _SPELLINGS.items():
        text = re.sub(spelling, sign, text)
    if re.search(rf"(?![cp] ?[\d(√{NAMES}]|(?<=\d)e[-+]?\d)[a-z]", text.replace("in", "")):
        return None  # a word, whose c or p must not be taken for a choice
    reader = _Reader(_TOKEN.findall(text))
    try:
        tree = reader.sum()
    except _NotWorking:
        return None
    return None if reader.next else tree


def value_of(tree: Tree, values: Mapping[str, Fraction]) -> Fraction:
    sign, *inner = tree
    if sign == "name":
        return values[inner[0]]
    if sign == "number":
        thousands = re.match(r"[1-9]\d{0,2}(,\d{3})+(?!\d)", inner[0])
        return Fraction(inner[0].replace(",", "" if thousands else "."))
    try:
        return _bounded(Fraction(_DOES[sign](*[value_of(each, values) for each in inner])))
    except ZeroDivisionError:
        raise Refusal("That divides by 0. Check the number underneath.") from None


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens, self._place, self._depth = tokens, 0, 0

    @property
    def next(self) -> str:
        return self._tokens[self._place] if self._place < len(self._tokens) else ""

    def _take(self, *signs: str) -> str:
        taken = self.next if self.next in signs else ""
        self._place += bool(taken)
        return taken

    def sum(self) -> Tree:
        tree = self._ratio()
        while sign := self._take("+", "-"):
            tree = sign, tree, self._ratio()
        return tree

    def _ratio(self) -> Tree:
        tree = self._product()
        return ("/", tree, self._product()) if self._take("in") else tree

    def _product(self) -> Tree:
        tree, last = self._fraction(), ""
        while sign := self._take("*", "÷"):
            if sign == last == "÷":
                raise _needs_brackets()
            other = self._fraction(dividing=sign == "÷")
            tree, last = ("*" if sign == "*" else "/", tree, other), sign
        return tree

    def _fraction(self, *, dividing: bool = False) -> Tree:
        tree = self._run(dividing=dividing)
        if self._take("/"):
            tree = "/", tree, self._run(dividing=True)
        if self.next == "/":
            raise _needs_brackets()
        return tree

    def _run(self, *, dividing: bool) -> Tree:
        negative = self._take("-", "+") == "-"
        tree = self._choice()
        while re.match(f"[(√{NAMES}]", self.next) or (
            self.next[:1].isdecimal() and self._tokens[self._place - 1] in (")", "!")
        ):
            if dividing:  # is the 47! of 52!/5!47! above the line or below it?
                raise _needs_brackets()
            tree = "beside", tree, self._choice()
        return ("negative", tree) if negative else tree

    def _choice(self) -> Tree:
        tree = self._power()
        return (sign, tree, self._power()) if (sign := self._take("c", "p")) else tree

    def _power(self) -> Tree:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal("That has too many brackets. Work some of it out first.")
        tree = self._atom()
        if sign := self._take("!", "%"):
            tree = sign, tree
        if self._take("^"):
            tree = "^", tree, ("negative", self._power()) if self._take("-") else self._power()
        self._depth -= 1
        return tree

    def _atom(self) -> Tree:
        if self._take("√"):
            return "√", self._power()
        if self._take("("):
            tree = self.sum()
            if not self._take(")"):
                raise _NotWorking
            return "()", tree
        if not (found := re.match(rf"\.?\d|([{NAMES}])", token := self.next)):
            raise _NotWorking
        self._place += 1
        return "name" if found[1] else "number", token


def _raised(base: Fraction, power: Fraction) -> Fraction:
    if power == Fraction(1, 2) and base >= 0:
        fine = 10**30  # exact for a square, and otherwise finer than anyone can type
        root = isqrt(base.numerator * base.denominator * fine**2)
        return _bounded(Fraction(root, base.denominator * fine))
    if power.denominator != 1:
        raise Refusal("I can work out only whole powers and square roots. Type the result.")
    if max(_bits(base) - 1, 1) * abs(power) > _MOST_BITS:
        raise _too_big()
    return _bounded(base ** int(power))


def _things(number: Fraction) -> int:
    if number.denominator != 1 or not 0 <= number <= MOST_THINGS:
        raise Refusal(f"!, C and P take whole numbers from 0 to {MOST_THINGS:,}.")
    return int(number)


def _bits(number: Fraction) -> int:
    return max(abs(number.numerator), number.denominator).bit_length()


def _bounded(number: Fraction) -> Fraction:
    if _bits(number) > _MOST_BITS:
        raise _too_big()
    return number


def _too_big() -> Refusal:
    return Refusal(f"That needs more than {MOST_DIGITS:,} digits. Check your powers.")


def _needs_brackets() -> Refusal:
    return Refusal("That can be read in two ways. Put brackets round what you are dividing by.")


_DOES: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "beside": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
    "()": operator.pos,
    "%": lambda number: number / 100,
    "!": lambda number: factorial(_things(number)),
    "c": lambda among, taken: comb(_things(among), _things(taken)),
    "p": lambda among, taken: perm(_things(among), _things(taken)),
    "^": _raised,
    "√": lambda number: _raised(number, Fraction(1, 2)),
}
