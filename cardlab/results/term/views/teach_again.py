"""The Teach again tab: what most of the class got wrong lately, and practice to set on it."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cardlab.questions.attempt import Attempt
from cardlab.results.practice.from_link import query_for
from cardlab.results.term.records import Setting
from cardlab.results.term.seen import draw_seen
from cardlab.results.term.skills import Topic, Topics
from cardlab.results.term.works import work_of
from cardlab.screens.links import to_copy
from cardlab.text.wording import counted, listed
from cardlab.ui.controls import text_box
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.prose import inline

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_RECENT, _MOST, _OF_ONE_SKILL = 5, 5, 2
_PAGE = re.compile(r"https?://[^\s?#]+/practise(\.html|\.ipynb)?(?=[?#]|$)")
_OWN_COMPUTER = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])[:/]")


class TeachAgain:
    def __init__(self, page: "Gradebook") -> None:
        self.page, grid = page, page.grid
        begun = (t for t in grid.assignments if any(grid.result(t, s).works for s in grid.names))
        self._tasks = [*begun][-_RECENT:]
        self._topics = Topics(self._tasks, grid.names)
        self._here: str | None = None  # this site's practice page, or "" if it has none

    @cached_property
    def _cards(self) -> list[tuple[Topic, Child]]:
        """By the number of students. One student alone is no reason to teach a class again."""
        every, chosen = [*self._topics.weakest(), *self._topics.misconceptions()], list[Topic]()
        for topic in sorted(every, key=lambda each: -len(each.students())):
            kin = [each.title for each in chosen if each.within == topic.within != ""]
            is_new = len(kin) < _OF_ONE_SKILL and not get_close_matches(topic.title, kin)
            chosen += [topic] * (is_new and len(topic.students()) > 1)
        return [(each, self._evidence(each)) for each in chosen[:_MOST]]

    def _evidence(self, topic: Topic) -> Child:
        """Names are folded away, and the example has none, since it may be shown to the class."""
        grid, students = self.page.grid, topic.students()
        case = (
            topic.cases[0] if topic.within else min(topic.cases, key=lambda e: e.points / e.out_of)
        )
        question = case.question
        work = grid.result(case.assignment, case.student).works[0]
        attempt = work_of(grid.book, work).attempts.get(question.key, Attempt())
        workings = grid.book.workings(work[0]).get(question.key)
        tried = {each.student for each in self._topics.skills[topic.within or topic.title].cases}
        how = (
            "were told this, or much the same"
            if topic.within
            else "earned half of the marks or less"
        )
        names = [name for each, name in grid.names.items() if each in students]
        example = draw_seen(question, attempt, answer=True, workings=workings)
        return [
            el("p.cl-fine", f"A misconception in {topic.within}" if topic.within else "A skill"),
            el("h3", inline(topic.title) if topic.within else topic.title),
            el("p", el("b", f"{len(students)} of {len(tried)} students"), f" {how}."),
            el("details", el("summary", "An example"), example),
            el("details", el("summary", "Who"), el("p", listed(f"\u2068{n}\u2069" for n in names))),
        ]

    def draw(self) -> Iterator[Child]:
        if self._here is None:
            told = partial(setattr, self, "_here")
            yield el("span", key="site", hidden=True, on_visit=told, data_wants_practice_page=True)
        self._topics.read(self.page.grid)
        if left := len(self._topics.unread):
            yield el("p", "Looking through their work…", timer(0, lambda: None, f"read {left}"))
        elif not self._cards:
            yield el("p", "Nothing stands out yet. This shows what two or more students get wrong.")
        else:
            latest = counted(len(self._tasks), "task")
            address, asking = self._site()
            yield (
                asking,
                el("p", f"From the latest {latest}, with what affects most students first."),
            )
            yield [el("section.cl-again", c, self._practice(t, address)) for t, c in self._cards]

    def _site(self) -> tuple[str, Node]:
        """Where the links lead, and a box to change that."""
        settings = self.page.book.settings
        given, here = settings.get("practice page", Setting()).text, self._here or ""
        found = _PAGE.match(given.strip() or here)
        said = ""
        if given.strip() and not found:
            said = "That is not the page. Its address starts with http, and ends with “practise”."
        elif not found:
            said = (
                "This site has no practice page. " * (self._here == "") + "Links need that address."
            )
        elif _OWN_COMPUTER.match(found[0]):
            said = "These links open only on this computer, until you give your students’ site."
        box = text_box(
            "The address of “Practise my mistakes” on your students’ site",
            "site",
            value=given,
            placeholder=here,
            key="address",
            on_input=lambda text: settings.update({"practice page": Setting(text[:500])}),
            data_any_turn=True,
        )
        asking = el(
            ".cl-share", el(".cl-share-row", box), el("p", said, role="status"), key="where"
        )
        return found[0] if found else "", asking

    def _practice(self, topic: Topic, address: str) -> Child:
        if not (chosen := topic.practice()):
            return el("p.cl-fine", "These are your own questions, so the bank has no more of them.")
        ids, start = [each.id for each in chosen], self.page.start_practice
        link = f"{address}?{query_for(ids, self.page.grid.today)}"
        title = f"Practice: {topic.within or topic.title}"
        return [
            el("p.cl-fine", f"Practice: {'; '.join(each.title for each in chosen)}."),
            address and to_copy("", {"Link for students": link}),
            start and button("Start it in class", partial(start, title, ids), main=True),
        ]
