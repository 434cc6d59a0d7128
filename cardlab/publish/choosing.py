"""Turn the names and numbers that a teacher types into cardlab's pages."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from cardlab.course import COVERS, LESSONS
from cardlab.lessons.contents import SECTIONS, TEACHERS_PAGES, TITLES
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest, quoted

_LESSONS = {f"lessons/{name}": title for name, title in LESSONS.items()}
# For each kind of page, the title of each, by its path without ".ipynb".
CATALOGUE = {
    "game": {path: title for path, title in TITLES.items() if path.startswith("games/")},
    "lesson": _LESSONS,
    "page": {p: t for pages in SECTIONS.values() for p, t in pages.items() if p not in _LESSONS},
}
NUMBERED = {kind: list(pages) for kind, pages in CATALOGUE.items()}
NUMBERED["lesson"].sort(key=lambda path: COVERS[PurePosixPath(path).name].number)
# Scripts hold the numbers, so these pages come last.
_LATER = ("open", "practise", "desk", "plans", "bank", "gradebook", "editor")
NUMBERED["page"].sort(key=lambda path: (path == "puzzles", path in _LATER))
_SEE_THE_LIST = "To see them all: cardlab publish --list"


def for_students() -> list[str]:
    """Every page but the teachers’, which include answer keys."""
    return [path for path in TITLES if path not in TEACHERS_PAGES]


def choose(kind: str, typed: Iterable[str]) -> list[str]:
    """The paths of the pages of one kind that were asked for, in the home page's order."""
    spellings, chosen = {"all": list(CATALOGUE[kind])} | _spellings(kind), set()
    for text in typed:
        for item in [text] if _plain(text) in spellings else filter(str.strip, text.split(",")):
            if span := re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", item.strip()):
                chosen.update(_numbered(kind, int(span[1]), int(span[2] or span[1])))
            elif _plain(item) in spellings:
                chosen.update(spellings[_plain(item)])
            else:
                raise Refusal(_unknown(kind, item.strip()))
    return [path for path in CATALOGUE[kind] if path in chosen]


def _spellings(kind: str) -> dict[str, list[str]]:
    """The paths that each name stands for. A course's name stands for all of its lessons."""
    found: dict[str, list[str]] = {}
    for path, title in CATALOGUE[kind].items():
        names = [path, title, name := PurePosixPath(path).name]
        if path in _LESSONS:
            course, number, topic = name.split("-", 2)
            names += [course, course + number, topic]
        for each in names:
            found.setdefault(_plain(each), []).append(path)
    return found


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold().removesuffix(".ipynb"))


def _numbered(kind: str, first: int, last: int) -> list[str]:
    paths = NUMBERED[kind]
    low, high = sorted((first, last))
    if low < 1 or high > len(paths):
        raise Refusal(
            f"There is no {kind} {low and high}: they go from 1 to {len(paths)}. {_SEE_THE_LIST}"
        )
    return paths[low - 1 : high]


def _unknown(kind: str, given: str) -> str:
    for other in CATALOGUE:
        if _plain(given) in _spellings(other):
            return f"{quoted(given)} is a {other}, so write it after --{other}s."
    guess = nearest(_plain(given), spellings := _spellings(kind))
    hint = f' Did you mean "{PurePosixPath(spellings[guess][0]).name}"?' if guess else ""
    return f"There is no {kind} called {quoted(given)}.{hint} {_SEE_THE_LIST}"
