"""Dice, coins and spinners: bags of plain values, which never run out."""

from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, Literal, NoReturn, TypeAlias

from cardlab.cards import Card, Deck
from cardlab.cards.art.dice import DIE_COLOURS, coin_face, die_face, spinner_face
from cardlab.odds.bag import Bag
from cardlab.odds.values import as_value, holds_quantities
from cardlab.odds.wording import as_code
from cardlab.text import limits
from cardlab.text.numbers import Exact, is_number, percent, shown
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed, plural_of
from cardlab.ui.nodes import el, picture

Shape: TypeAlias = Literal["die", "coin", "spinner", "chance", "bag"]
_MOST_DRAWN = 12  # outcomes
_ROUNDING = 1e-15  # how far Python's decimals drift, as in 1 - 0.7


class Die(Bag):
    """A die, a coin or a spinner. `outcomes[n]` comes up `copies[n]` times in `size`."""

    colour = "white"
    name = ""  # such as "red die", if it is not just a die

    def __init__(self, shape: Shape, outcomes: list[Any], copies: list[int] | None = None) -> None:
        if not outcomes:
            raise Refusal(f"A {shape} needs at least one outcome.")
        self.shape = shape
        self.written = list(map(_outcome, outcomes))  # with any that cannot come up
        self.outcomes, self.copies = self.written, copies or [1] * len(outcomes)
        if 0 in self.copies:
            self.outcomes = [each for each, n in zip(self.written, self.copies, strict=True) if n]
            self.copies = [n for n in self.copies if n]
        self.size = sum(self.copies)
        self.is_counted = shape == "bag"  # its copies are real things
        self.decimals = 10**9 % self.size == 0  # whether its chances were given so
        limits.BAG.check(self.size)

    @cached_property
    def entries(self) -> Deck:  # type: ignore[override]
        return Deck(map(_as_card, self.outcomes))

    @property
    def chances(self) -> dict[Any, Fraction]:
        chances = dict.fromkeys(self.outcomes, Fraction(0))
        for outcome, copies in zip(self.outcomes, self.copies, strict=True):
            chances[outcome] += Fraction(copies, self.size)
        return chances

    def __bool__(self) -> bool:
        return True

    def _not_a_quantity(self) -> NoReturn:
        raise TypeError(f"A {self.shape} has no value until it is rolled. Write cl.roll({self!r}).")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Die) and (is_number(other) or isinstance(other, str)):
            self._not_a_quantity()
        return self is other

    __hash__ = object.__hash__

    @property
    def plural(self) -> str:
        """Of its name."""
        return f"{self.name[:-1]}ce" if self.name.endswith(" die") else plural_of(self.name)

    def _face(self, place: int) -> str:
        """The picture of it, when it has landed on this outcome."""
        names = [each.name for each in self.entries]
        if self.shape == "spinner":
            return spinner_face(names, [n / self.size for n in self.copies], place)
        if self.shape == "die":
            return die_face(names[place], self.colour)
        return coin_face(names[place])

    def _repr_html_(self) -> str | None:
        """A spinner, or every face of a fair die or coin. Any other is clearer as text."""
        spins, faces = self.shape == "spinner", len(self.outcomes)
        if faces > _MOST_DRAWN or not (spins or self.size == faces):
            return None
        pictures = [picture(self._face(n), "0 0 100 100") for n in range(1 if spins else faces)]
        for each in pictures:
            each.attributes["width"] = "150" if spins else "48"
        words = ", ".join(f"{shown(each)}: {shown(p)}" for each, p in self.chances.items())
        style = "display:flex;flex-wrap:wrap;align-items:center;gap:4px 6px;margin:4px 0"
        label = f"A {self.name or self.shape}, with these chances. {words}"
        key = [el("div", f"{shown(each)}: {percent(p)}") for each, p in self.chances.items()]
        drawn = el(
            "div", pictures, spins and el("div", key), role="img", aria_label=label, style=style
        )
        return drawn._repr_html_()

    def __repr__(self) -> str:
        if self.shape == "coin" and self.outcomes == ["H", "T"] and self.size == 2:
            return "cl.COIN"
        maker = "cl.die" if self.shape == "die" else "cl.spinner"
        if self.size > len(self.outcomes):
            chances = (f"{as_code(each)}: {shown(p)}" for each, p in self.chances.items())
            return f"{maker}({{{', '.join(chances)}}})"
        if self.shape == "die" and self.outcomes == list(range(1, self.size + 1)):
            return "cl.DIE" if self.size == 6 else f"cl.die({self.size})"
        return f"{maker}({as_code(self.outcomes)})"


def die(
    faces: int | Iterable[Any] | Mapping[Any, float | Fraction] = 6,
    *,
    colour: str | None = None,
    name: str | None = None,
) -> Die:
    """A die with so many faces, or with these faces. A dictionary of chances makes a loaded one.

    It is drawn in its `colour`, and called by its `name`, which for a red one is "red die".

    >>> from cardlab import P, roll
    >>> P(roll(die([4, 4, 4, 4, 0, 0])) > roll(die(6)))
    Fraction(1, 3)
    """
    if hasattr(faces, "__index__") and not isinstance(faces, Iterable | bool):
        if (number := faces.__index__()) < 1:
            raise Refusal(f"A die has at least one face, not {number}.")
        limits.FACES.check(number)
        faces = range(1, number + 1)
    made = _made("die", faces, "cl.die(20), or cl.die([4, 4, 4, 4, 0, 0])")
    if colour is not None:
        made.colour = str(colour).strip().casefold()
        if made.colour not in DIE_COLOURS:
            raise Refusal(f"A die's colour is {listed(DIE_COLOURS, 'or')}, not {colour!r}.")
    made.name = str(name or "").strip() or f"{made.colour} die" * (colour is not None)
    return made


def spinner(chances: Mapping[Any, float | Fraction] | Iterable[Any]) -> Die:
    """A spinner, from each outcome's chance, or from a list of equal parts.

    >>> from cardlab import E, roll
    >>> E(roll(spinner({0: 0.2, 1: 0.5, 2: 0.3})))
    Fraction(11, 10)
    """
    return _made("spinner", chances, 'cl.spinner({"win": 0.2, "lose": 0.8})')


def _made(shape: Shape, given: Any, example: str) -> Die:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TypeError(f"{given!r} does not make a {shape}. Write {example}.")
    outcomes = limits.FACES.listed(given)
    if not isinstance(given, Mapping) or not given:
        return Die(shape, sorted(outcomes, key=str) if isinstance(given, set) else outcomes)
    if all(is_number(each) and each % 1 == 0 <= each for each in given.values()):
        chances = [Fraction(each) for each in given.values()]  # so that the message has their sum
    else:
        chances = [as_chance(each, most=100) for each in given.values()]
    if (total := sum(chances)) != 1:
        advice = (
            "Write each as a decimal: 30% is 0.3."
            if total == 100
            else "Change them so that they do. A third is 1/3, which 0.33 is not."
        )
        raise Refusal(f"The chances must add up to 1, but these add up to {shown(total)}. {advice}")
    size = lcm(*(each.denominator for each in chances))
    made = Die(shape, outcomes, [each.numerator * (size // each.denominator) for each in chances])
    made.decimals &= not any(map(is_fraction, given.values()))
    return made


def is_fraction(given: object) -> bool:
    return type(given) in (Fraction, Exact)


def as_chance(given: Any, most: int = 1) -> Fraction:
    """A chance as it was meant, though Python has already rounded 1/3, or 1 - 0.7."""
    given = as_value(given) if isinstance(given, Fraction) else given
    if type(given) is float and 0 <= given <= most and len(written := str(given)) < 8:
        return Fraction(Decimal(written))
    number = is_number(given) or isinstance(given, Decimal)
    if not number or given != given or not 0 <= given <= most:
        raise Refusal(
            f"A chance is a number from 0 to 1, such as 0.3 for 30% or 1/6, not {given!r}."
        )
    chance = Fraction(as_value(given))
    if isinstance(given, float) and len(str(given)) > 15 and chance.denominator > 10**6:
        if (simple := chance.limit_denominator(10**6)) and abs(simple - chance) < _ROUNDING:
            return simple
        if float(simple := chance.limit_denominator(10**10)) == given:
            return simple
    return chance


def as_bag(cards: Any) -> Bag:
    """What is dealt from. A dictionary of whole numbers is counts, and any other is chances."""
    if isinstance(cards, Bag):
        return cards
    return spinner(cards) if is_chances(cards) else Bag(cards)


def is_chances(given: object) -> bool:
    numbers: Iterable[Any] = given.values() if isinstance(given, Mapping) else ()
    return any(isinstance(each, float | Fraction | Decimal) and 0 < each <= 1 for each in numbers)


def _outcome(given: object) -> Any:
    if type(given) in (int, str, bool):
        return given
    if holds_quantities(given) or not isinstance(outcome := as_value(given), Hashable):
        raise TypeError(
            f"An outcome is a number, some text or a tuple, not {given!r}. "
            "For a choice between dice, roll first and then use .then(...)."
        )
    return outcome


def _as_card(outcome: Any) -> Card:
    if isinstance(outcome, Card):
        return outcome
    if is_number(outcome) and not isinstance(outcome, bool):
        return Card(shown(outcome), number=outcome)
    return Card(shown(outcome).strip() or "blank")


DIE = die(6)
COIN = Die("coin", ["H", "T"])
