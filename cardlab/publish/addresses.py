"""Give each of the teacher's notebooks the address that it had when it was last published.

People's links lead there, and browsers keep students' work under it.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath

from cardlab.files.names import is_reserved
from cardlab.text.ids import digest


def name_of(source: Path) -> str:
    name = re.sub(r"[\W_]+", "-", source.stem.lower()).strip("-") or "notebook"
    return f"{name}-notebook" if is_reserved(name) else name


def free_name(source: Path, addresses: Collection[str]) -> str:
    name = name_of(source)
    while any(address.startswith(f"own/{name}/") for address in addresses):
        name += "-2"
    return name


def clues_to(source: Path, title: str) -> list[str]:
    """What tells two notebooks of one name apart, in digests too short to give a path away."""
    facts = [title, *(source.parts[-depth:] for depth in (1, 2, 3, 4))]
    return [digest(fact)[:4] for fact in facts]


def recognised(
    clues: Mapping[Path, Sequence[str]], before: Mapping[str, Sequence[str]]
) -> dict[Path, str]:
    """The address of each notebook that has one. `before` has the clues of those published."""
    pairs = []
    for source, own in clues.items():
        for address, old in before.items():
            name = PurePosixPath(address).stem
            if re.fullmatch(rf"{re.escape(name_of(source))}(-2)*", name):
                alike = sum(a == b for a, b in zip(own, old, strict=False))
                pairs.append((-alike, len(name) - len(name_of(source)), source, address))
    found: dict[Path, str] = {}
    for *_, source, address in sorted(pairs, key=lambda pair: pair[:2]):
        if source not in found and address not in found.values():
            found[source] = address
    return found
