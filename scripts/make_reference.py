"""Write the API reference from the docstrings: python scripts/make_reference.py"""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from textwrap import fill
from typing import Any

import cardlab

PAGE = Path(__file__).parents[1] / "docs/reference.md"
PREFACE = """\
# API reference

Every public name, after `import cardlab as cl`. A name shown without `cl.` is imported from its
section's package. `help()` on a name adds any example. This page is written from the docstrings by
`python scripts/make_reference.py`.
"""
# Each package, and the page that explains it by example.
PACKAGES = {
    "cards": "[Play from Python](library.md#cards) has examples.",
    "orders": "[Compare cards](orders.md) has examples.",
    "odds": "[Ask a question](odds.md) has examples.",
    "games": "[The games](library.md#the-games) lists their names, options and moves.",
    "engine": "[Write a game](writing-a-game.md) has an example.",
    "bots": "[Play from Python](library.md#bots) has examples.",
    "questions": "[Write exercises](questions.md) has examples.",
    "screens": "[Write a game](writing-a-game.md) and [the explorers](explorers.md) have examples.",
    "ui": "[Write a game](writing-a-game.md#a-layout) has an example.",
    "testing": "[Write a game](writing-a-game.md#check-it) has an example.",
    "api": "[Write a lesson in a notebook](notebooks.md) leads to examples.",
    "cli": "[Commands](reference/commands.md) lists them.",
}
LOADED_LATE = {"bots": ["random_game"], "questions": ["Formula", "Problem"]}  # only `cl` has these
# The other classes come from functions, so their arguments are of no use to a reader.
MADE_BY_USERS = ("Card", "CardClue", "Deck", "Hand", "HandClue", "Move", "Order", "Problem")
MADE_BY_USERS += ("Ask", "Choice", "Do", "Formula", "Stacked", "Story", "Walkthrough")
# Of these classes, only some members are promised. The rest serve cardlab's own games and hosts.
PROMISED = {
    "Coach": ("assumes", "effort", "choose", "odds", "reason", "shortlist", "imagine", "how_often"),
    "Layout": (
        *("status", "score", "held", "beside", "middle", "prompt", "hand", "controls", "reminder"),
        *("tell", "verdict", "style_sheet", "play", "name", "card", "stock", "move_button"),
    ),
    "Screen": ("draw", "describe", "handle", "keep", "restore", "progress"),
    **dict.fromkeys(("Ask", "Choice", "Do", "Stacked", "Story", "Walkthrough"), ()),
}
# These are values and types, which cannot have docstrings of their own.
VALUES = {
    "CUBE": "The deck of 27 cube cards.",
    "STANDARD": "The ordinary deck of 52, with aces low.",
    "DIE": "An ordinary die, from 1 to 6.",
    "COIN": 'A fair coin: "H" or "T".',
    "FACE_NAMES": "The name of each cube face, by its letter.",
    "SUIT_NAMES": "The name of each cube suit, by its letter.",
    "ORDERS": "The six orders of the cube deck, by name.",
    "GAMES": "The games, by name.",
    "WORDS": "[The word list](library.md#the-word-list).",
    "Pile": "A tuple of cards.",
    "FaceUp": "For a field of a Position: a pile that everyone sees.",
    "FaceUpBySeat": "For a field of a Position: a pile for each seat, which everyone sees.",
    "FaceDown": "For a field of a Position: a pile that nobody sees.",
    "Hands": "For a field of a Position: a pile for each seat, which only that seat sees.",
    "OwnStocks": "For a field of a Position: each seat knows its own pile, but not the order.",
    "Public": "For a field of a Position that everyone knows, as in `Public[int]`.",
    "Shuffle": "The function that a game is given to shuffle cards with.",
    "Clue": "A CardClue or a HandClue.",
    "BOTS": "The names that `bot` takes.",
    "Bot": "Any function from a view to a move.",
}


def prose(thing: Any) -> str:
    """A docstring up to its first example, as one paragraph."""
    text = " ".join((thing.__doc__ or "").partition(">>>")[0].split())
    return text.replace("<", r"\<")


def arguments(function: Any) -> str:
    """How to call something, without the type annotations."""
    signature = inspect.signature(function)
    plain = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    return re.sub(r"=<.*?>(?=[,)])", "=…", str(inspect.Signature(plain)))


def entry(name: str, text: str, indent: str = "") -> str:
    # No-break spaces keep a signature on one line.
    line = f"`{name}`".replace(" ", "\xa0") + (f": {text}" if text else "")
    options = {"break_long_words": False, "break_on_hyphens": False}
    lines = fill(
        line, 100, initial_indent=f"{indent}- ", subsequent_indent=f"{indent}  ", **options
    )
    return lines.replace("\xa0", " ")


def members(kind: type) -> Iterator[str]:
    def is_public(name: str) -> bool:
        return not name.startswith("_") and name in PROMISED.get(kind.__name__, [name])

    plain = list(filter(is_public, inspect.get_annotations(kind)))
    explained = []
    for name, member in vars(kind).items():
        if not is_public(name) or name in plain or f".{name}(" in prose(kind):
            continue
        if isinstance(member, property | cached_property):
            shown = name
        elif inspect.isroutine(member):
            shown = name + arguments(getattr(kind, name))
        else:
            plain.append(name)
            continue
        if text := prose(member):
            explained.append(entry(f".{shown}", text, "  "))
        else:
            plain.append(shown)
    if plain := [name for name in plain if f"`{name}`" not in prose(kind)]:
        yield entry("`, `".join(f".{name}" for name in plain), "", "  ")
    yield from explained


def described(name: str, thing: Any) -> Iterator[str]:
    shown = f"cl.{name}" if name in cardlab.__all__ else name
    if name in VALUES:
        yield entry(shown, VALUES[name])
    elif not (inspect.isclass(thing) or inspect.isfunction(thing)) or not prose(thing):
        raise ValueError(f"{name} is public, so give it a docstring, or a line in VALUES.")
    elif inspect.isclass(thing):
        yield entry(shown + (arguments(thing) if name in MADE_BY_USERS else ""), prose(thing))
        yield from members(thing)
    else:
        yield entry(shown + arguments(thing), prose(thing))


def reference() -> str:
    lines = [PREFACE]
    for package, pointer in PACKAGES.items():
        module = import_module(f"cardlab.{package}")
        names = dict.fromkeys(getattr(module, "__all__", ()), module)
        names |= dict.fromkeys(LOADED_LATE.get(package, ()), cardlab)
        lines.append(f"## cardlab.{package}\n\n{pointer}\n")
        for name in sorted(names, key=str.lower):
            lines += described(name, getattr(names[name], name))
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
