"""Wording a question as its setting would: counters from a bag are not cards.

A quantity's own words stay as they are, since an experiment is known by them.
"""

import re
from collections.abc import Callable, Sequence

from cardlab.cards.card import PlainCard
from cardlab.odds.anatomy import DEAL, DRAW, Go, go_of, parts_in, piece_of, unnamed
from cardlab.odds.measures import Part
from cardlab.odds.quantity import Quantity, walk
from cardlab.odds.wording import ORDINALS, PHRASE, negated
from cardlab.text.wording import plural_of

COLOURS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple", "pink")


def is_bag(part: Part) -> bool:
    """Whether it is taken from things that have only a name, as counters have."""
    if part.die:
        return part.die.shape == "bag" and part.die.kind == "text"
    return all(isinstance(card, PlainCard) and not card.attributes for card in part.entries)


def is_colours(parts: Sequence[Part]) -> bool:
    return all(card.name.lower() in COLOURS for part in parts for card in part.entries)


def noun_of(parts: Sequence[Part]) -> str:
    """What one of the things in these bags is called, or "" if they are not bags."""
    if not parts or not all(map(is_bag, parts)):
        return ""
    return "counter" if is_colours(parts) else "pick"


def trial_of(roots: Sequence[Quantity]) -> Go:
    """What trying a question once is called: counters are drawn, where cards are dealt."""
    go = go_of(roots)
    return DRAW if go is DEAL and noun_of(parts_in(roots)) == "counter" else go


def without_brackets(words: str) -> str:
    """Such as "not cat and not dog". Brackets stay wherever they settle the meaning."""
    words = re.sub(rf"\bnot \(({PHRASE})\)", lambda found: negated(found[1]), words)
    simple = r"\(((?:(?! and | or )[^(),])*)\)"
    return re.sub(
        rf"(^| and | or ){simple}(?=$| and | or | mod \d+ = 0$| mod 2 = 1$)", r"\1\2", words
    )


def rewording(roots: Sequence[Quantity], noun: str = "") -> Callable[[str], str]:
    """Puts the `noun` into cardlab's words about a question. Names that were given are kept."""
    parts = parts_in(roots)
    swaps = {r" mod 2 = 0\b": " is even", r" mod 2 = 1\b": " is odd"}
    swaps[r" mod \d+ = 0\b"] = " is a multiple of {0}"
    if noun := (noun or noun_of(parts)).replace("{", "{{").replace("}", "}}"):
        if noun_of(parts):
            kinds = "colours" if is_colours(parts) else "kinds"
            swaps |= {
                r"\bcard \d = card \d\b": f"{{first}} {noun} matches {{second}}",
                r"\bcard \d ≠ card \d\b": f"{{first}} {noun} differs from {{second}}",
                r"\bcard \d =": f"{{first}} {noun} is",
                r"\bcard \d ≠": f"{{first}} {noun} is not",
                r"\b(?:card|draw) = the second (?:card|draw)": f"{noun} matches the second",
                r"\b(?:card|draw) ≠ the second (?:card|draw)": f"{noun} differs from the second",
                r"\b(?:card|draw) =": f"{noun} is",
                r"\b(?:card|draw) ≠": f"{noun} is not",
                r"\bdifferent cards\b": f"different {kinds}",
                r"\bwith name ": "that are ",
            }
        swaps[r"\bcard [1-6]\b"] = f"{{first}} {noun}"
        for piece in {"card", *map(piece_of, parts)} - {"try"}:
            swaps |= {rf"\b{piece}\b": noun, rf"\b{plural_of(piece)}\b": plural_of(noun)}
    own = {each._text.words for each in walk(roots) if unnamed(each) is not each}
    own -= {each._text.words for each in map(unnamed, walk(roots))}
    names = {card.name for part in parts if is_bag(part) for card in part.entries}
    own |= names
    kept = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(own, key=len, reverse=True)]
    pattern = re.compile("|".join([*kept, *(f"({each})" for each in swaps)]))

    def swap(found: re.Match[str]) -> str:
        if not found.lastindex:
            # Unlike a colour, a name such as "girl" may not fit before the noun.
            odd = found[0] in names and found[0].lower() not in COLOURS and bool(noun)
            before_noun = found.string.startswith(" card", found.end())
            return f"“{found[0]}”" if odd and before_noun else found[0]
        numbers = [int(n) for n in re.findall(r"\d+", found[0])]
        places = [f"the {ORDINALS[n - 1]}" if 0 < n < 7 else f"the {n}th" for n in numbers]
        first, second, *_ = *places, "", ""
        return [*swaps.values()][found.lastindex - 1].format(*numbers, first=first, second=second)

    return lambda words: pattern.sub(swap, words)
