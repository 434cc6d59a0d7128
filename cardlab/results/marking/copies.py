"""The teacher's own copies of lessons that were sent as links, and where each came from."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.plain.reading import lesson_from
from cardlab.results.finding import is_a_students
from cardlab.results.linked.homework import Homework
from cardlab.results.linked.link import read_link
from cardlab.screens.links import asking_for_shelf
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child
from cardlab.ui.screen import Upload

# Where two fit alike, the first of these is used. The last could be a student's loose file.
BY_ITSELF, ON_DISK, DRAFT, IN_GRADEBOOK, WITH_HAND_INS = range(5)


class Copy(NamedTuple):
    rank: int
    source: str  # to follow "marked by"
    text: str
    homework: Homework | None = None  # if it was set, with a due date


class Copies:
    """Takes them as they come to a page, and gives them to `use`."""

    def __init__(self, use: Callable[[list[Copy]], None]) -> None:
        self._use, self._asking = use, {"copy": self._take_drafts, "homework": self._take_homework}
        self._dropped: list[Copy] = []
        self._is_alone, self.said = True, ""

    def dropped(self, file: Upload) -> bool:
        """Whether it is one. Nothing inside a zip ever is."""
        self.said = ""
        if not file.name.lower().endswith(".md") or is_a_students(file.name, file):
            self._is_alone = False
            return False
        self._dropped.append(_checked(f"the file {file.name}", text_of_file(file)))
        return True

    def pasted(self, text: str) -> bool:
        """Whether it is a link and nothing else: among codes, it could be a student's."""
        self.said = ""
        if not re.match(r"\s*<?https?://\S*#", text) or is_a_students("", text.encode()):
            return False
        self._dropped.append(_checked("the link that you pasted", *read_link(text)))
        self.settle()
        return True

    def settle(self) -> None:
        """Call when the files that were dropped together have all come."""
        rank = BY_ITSELF if self._is_alone else WITH_HAND_INS
        copies = [each._replace(rank=rank) for each in self._dropped]
        self._dropped, self._is_alone = [], True
        if copies:
            self.said = f"Taken as your own copy: {listed(each.source for each in copies)}."
            self._use(copies)

    def _take_drafts(self, texts: list[str]) -> None:
        del self._asking["copy"]
        self._use(
            [Copy(DRAFT, "the lesson that you sent from this browser", each) for each in texts]
        )

    def _take_homework(self, texts: list[str]) -> None:
        del self._asking["homework"]
        every = Homework.from_shelf(texts)
        self._use([Copy(DRAFT, "the homework that you set", each.text, each) for each in every])

    def draw(self) -> Child:
        return [asking_for_shelf(shelf, take) for shelf, take in self._asking.items()]


def _checked(source: str, text: str, due: str = "") -> Copy:
    try:
        title = lesson_from(text).title
    except Refusal as refusal:
        raise Refusal(f"Nothing can be marked by {source}. {refusal}") from None
    return Copy(BY_ITSELF, source, text, Homework(title, text, due) if due else None)
