"""Nicknames that can be seen and told apart, and the animals that stand for hidden ones."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from random import Random

from cardlab.classroom._limits import LONGEST_NAME
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted, visible

# These at most change how the character before them is drawn.
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ANIMALS = """
    Alpaca Badger Beaver Bison Camel Cheetah Condor Crane Dingo Dolphin Eagle Elk Falcon Finch Fox
    Gazelle Gecko Heron Ibex Ibis Impala Jaguar Kestrel Kiwi Koala Lark Lemur Leopard Lion Llama
    Lynx Magpie Marten Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican
    Penguin Puffin Puma Quail Raven Salmon Seal Stork Swan Swift Tapir Tiger Toucan Wolf Yak Zebra
"""


def checked(typed: str, taken: Iterable[str]) -> str:
    name = visible(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Type a nickname of 1 to {LONGEST_NAME} characters that can be seen.")
    if _look(name) in map(_look, taken):
        raise Refusal(f"Someone here is called {quoted(name)} already. Add a letter or two.")
    return name


def owner(typed: str, students: Mapping[int, str]) -> int | None:
    look = _look(visible(typed))
    return next((student for student, name in students.items() if _look(name) == look), None)


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else with a number after it."""
    looks = set(map(_look, taken))
    names = (f"{name[: LONGEST_NAME - 4]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in names if _look(each) not in looks)


def animals(seed: str) -> list[str]:
    """In an order of the class's own."""
    found = _ANIMALS.split()
    Random(seed).shuffle(found)
    return found


def _look(name: str) -> str:
    return " ".join(_UNSEEN.sub("", name).casefold().split())
