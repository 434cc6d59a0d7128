"""What a teacher sets. Lessons and exercises from the bank are sent as a short plain lesson."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from cardlab.course.bank import SKILLS
from cardlab.files.records import shaped
from cardlab.questions.exercise_set import BuiltIn
from cardlab.results.linked.link import LINKED, link_to
from cardlab.ui.controls import text_box
from cardlab.ui.nodes import Action, Node

_LISTED = re.compile(r"(?m)^- \[.*\]\((\S+)\)$")
_IN_A_FOLDER = r"/(lessons|games|own/.+)/(?!(index|open|desk|practise)\.)[^/]+\.html$"
_OWN_COMPUTER = re.compile(r"(?i)https?://(localhost|127[.\d]+|0\.0\.0\.0|\[::1\])[:/]")
_OWN_NETWORK = re.compile(
    r"(?i)https?://((10|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d|[^/]+\.local\b)"
)


class Homework(NamedTuple):
    """The teacher's own record. No hand-in has a due date, so none can change it."""

    title: str
    text: str
    due: str  # as YYYY-MM-DD
    group: str = ""  # the name of its class
    page: str = ""  # that opens it, on the students' site

    @classmethod
    def from_shelf(cls, texts: list[str]) -> list["Homework"]:
        return [shaped(cls, json.loads(each)) for each in texts]

    @property
    def link(self) -> str:
        return link_to(self.page, self.text, date.fromisoformat(self.due))

    def covers(self, lesson: str, heading: str) -> bool:
        """Whether it set the gradebook's task that has these names."""
        if lesson.startswith(LINKED):
            return heading == self.title
        return any(PurePosixPath(unquote(a)).stem == lesson for a in _LISTED.findall(self.text))


def in_words(day: str) -> str:
    when = date.fromisoformat(day)
    return f"{when:%A} {when.day} {when:%B} {when.year}"


def exercises_text(title: str, ids: Iterable[str], *, test: bool = False) -> str:
    kind = "test: Test" if test else "set: Practice"
    return f"# {title}\n\n```exercises\nids: {'; '.join(ids)}\n{kind}\n```"


def lessons_text(title: str, lessons: Mapping[str, str], page: str) -> str:
    """`lessons` has titles, by their paths in the site that has this `page`."""
    root, _, ending = page.rpartition("open")
    rows = [
        f"- [{re.sub(r'[][]', '', name)}]({root}{quote(path.removesuffix('.ipynb'))}{ending})"
        for path, name in lessons.items()
    ]
    return "\n".join([f"# {title}\n\nOpen each lesson. Its last step is **Hand in**.\n", *rows])


def practice_link(page: str, chosen: list[BuiltIn], day: str) -> str:
    """With its `day`, the same exercises can be set again as new work."""
    when = date.fromisoformat(day)
    title = f"Practice: {SKILLS[chosen[0].skill].title}, {when.day} {when:%b}"
    return link_to(page, exercises_text(title, (each.id for each in chosen)))


def students_page(address: str) -> str:
    """The page that opens links, from a site's address or that of one of its pages. Or else ""."""
    if not (found := re.match(r"(?i)https?://[^\s?#/]+[^\s?#]*(?=[?#]|$)", address.strip())):
        return ""
    root, in_the_app, _ = found[0].partition("/voila/render/")
    if in_the_app:
        return f"{root}{in_the_app}open.ipynb"
    return re.sub(rf"{_IN_A_FOLDER}|/[^/]+\.html$|/+$", "", root) + "/open.html"


def site_of(page: str) -> str:
    """The other way from `students_page`."""
    return page.rpartition("open.")[0]


def site_box(address: str | None, typed: Action, **more: Any) -> Node:
    typing = {"key": "site", "on_input": typed, "data_any_turn": True}
    return text_box("Your students’ site ", "site", value=address, **typing, **more)


def only_here(page: str) -> bool:
    return bool(_OWN_COMPUTER.match(page))


def trouble_with(page: str) -> str:
    """Why students may be unable to open it, or ""."""
    if not page:
        return "Give the address of your students’ site. It starts with https:// or http://."
    if only_here(page):
        return "Links will open only on this computer, until you give your students’ site."
    return "Links will open only on this network, not from home." * bool(_OWN_NETWORK.match(page))
