"""What students are called on the teacher's page and the projector."""

import re
from collections.abc import Callable
from random import Random

from cardlab.classroom.room import Room
from cardlab.ui.nodes import Node

_ANIMALS = """
    Alpaca Badger Beaver Bison Camel Cheetah Condor Crane Dingo Dolphin Eagle Elk Falcon Finch Fox
    Gazelle Gecko Heron Ibex Ibis Impala Jaguar Kestrel Kiwi Koala Lark Lemur Leopard Lion Llama
    Lynx Magpie Marten Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican
    Penguin Puffin Puma Quail Raven Salmon Seal Stork Swan Swift Tapir Tiger Toucan Wolf Yak Zebra
"""


def naming(room: Room) -> Callable[[int], str]:
    """With names hidden each student is an animal, and the same one every day."""
    if not room.names_hidden:
        return lambda student: room.students.get(student, "A student who left")
    animals = _ANIMALS.split()
    Random(room.store.id).shuffle(animals)

    def animal(student: int) -> str:
        lap, place = divmod(student - 1, len(animals))
        return f"{animals[place]} {lap + 1}" if lap else animals[place]

    return animal


def disguised(screen: Node, room: Room) -> Node:
    """A copy of a student's screen, with an animal wherever it had a nickname."""
    name_of = naming(room)
    everyone = room.store.students(removed=True) | room.students
    animals = {name: name_of(student) for student, name in everyone.items()}
    names = "|".join(map(re.escape, sorted(animals, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def words(text: str) -> str:
        return pattern.sub(lambda found: animals[found[0]], text)

    def copy(node: Node) -> Node:
        attributes = {
            name: words(text) if name in ("title", "aria-label") else text
            for name, text in node.attributes.items()
        }
        children = [words(each) if isinstance(each, str) else copy(each) for each in node.children]
        return Node(node.tag, attributes, children, key=node.key, art=node.art)

    return copy(screen)
