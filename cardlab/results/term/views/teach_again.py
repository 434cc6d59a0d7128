"""The Teach again tab: what most of the class got wrong lately, and practice to set on it."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cardlab.questions.attempt import Attempt
from cardlab.results.linked.homework import practice_link
from cardlab.results.term.seen import draw_seen
from cardlab.results.term.site import Site
from cardlab.results.term.skills import Topic, Topics
from cardlab.results.term.works import work_of
from cardlab.screens.links import to_copy
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, button, el, timer
from cardlab.ui.prose import inline

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_RECENT, _MOST, _OF_ONE_SKILL = 5, 5, 2


class TeachAgain:
    def __init__(self, page: "Gradebook") -> None:
        self.page, grid = page, page.grid
        self._tasks = grid.begun()[-_RECENT:]
        self._topics = Topics(self._tasks, grid.names)
        self._site = Site(page)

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
        sets = () if case.exercise else self.page.sets_of(grid.book.assignments[case.assignment])
        example = draw_seen(question, attempt, answer=True, sets=sets, workings=workings)
        return [
            el("p.cl-fine", f"A misconception in {topic.within}" if topic.within else "A skill"),
            el("h3", inline(topic.title) if topic.within else topic.title),
            el("p", el("b", f"{len(students)} of {len(tried)} students"), f" {how}."),
            el("details", el("summary", "An example"), example),
            el("details", el("summary", "Who"), el("p", listed(f"\u2068{n}\u2069" for n in names))),
        ]

    def draw(self) -> Iterator[Child]:
        self._topics.read(self.page.grid)
        if left := len(self._topics.unread):
            yield el("p", "Looking through their work…", timer(0, lambda: None, f"read {left}"))
        elif not self._cards:
            yield el("p", "Nothing stands out yet. This shows what two or more students get wrong.")
        else:
            latest = counted(len(self._tasks), "task")
            address, asking = self._site.draw()
            yield (
                asking,
                el("p", f"From the latest {latest}, with what affects most students first."),
            )
            yield [el("section.cl-again", c, self._practice(t, address)) for t, c in self._cards]

    def _practice(self, topic: Topic, address: str) -> Child:
        if not (chosen := topic.practice()):
            return el("p.cl-fine", "These are your own questions, so the bank has no more of them.")
        ids, start = [each.id for each in chosen], self.page.start_practice
        link = practice_link(address, chosen, self.page.grid.today)
        title = f"Practice: {topic.within or topic.title}"
        return [
            el("p.cl-fine", f"Practice: {'; '.join(each.title for each in chosen)}."),
            address and to_copy("", {"Link for students": link}),
            start and button("Start it in class", partial(start, title, ids), main=True),
        ]
