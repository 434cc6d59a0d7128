"""The Students tab: the class list, and the names that only the teacher can match to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from cardlab.results import class_list
from cardlab.results.class_list import LARGEST_LIST, LONGEST_NAME, lookalikes, spelling, words_of
from cardlab.results.term import roster
from cardlab.results.term.book import Book
from cardlab.results.term.grid import Grid
from cardlab.results.term.records import Student, Submission
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed, visible
from cardlab.ui.controls import (
    Confirm,
    file_button,
    form,
    pager,
    paste_form,
    select,
    submit,
    text_box,
)
from cardlab.ui.nodes import Child, Node, button, el

if TYPE_CHECKING:
    from cardlab.results.term.page import Gradebook

_ROWS = 50
_MOST_OPTIONS = 5000  # in all the menus that are drawn at once
_DETAILS = ("Name", "Email", "ID", "Section")
_NEW = "new"
_EXACT = "Nicknames that are exactly one student’s name"
_LIKELY, _OTHERS = "Names with one likely match", "Names for you to choose"
# A row that is nobody's on the list, and one work of it if two who are there share its name.
Doubt = tuple[str, Submission | None]


def unmatched(grid: Grid) -> list[str]:
    """With no class list, any name but a nickname is taken for a student's."""
    rows = {each: grid.book.students[each] for each in grid.names}
    has_list = any(each.listed for each in rows.values())
    return [n for n, each in rows.items() if not each.listed and (has_list or each.nickname)]


def _everyone(grid: Grid) -> dict[str, str]:
    doubtful = set(unmatched(grid))
    return {each: label for each, label in grid.names.items() if each not in doubtful}


def _works(book: Book, student: str) -> dict[str, tuple[Submission, str]]:
    """Each of their works, with what tells it from the others."""
    works = defaultdict(list)
    for each in book.submissions.values():
        if roster.owner(book, each) == student and not each.alias.startswith(roster.PLACE):
            works[roster.alias_of_work(each)].append(each)
    found = {}
    for name, (*_, last) in works.items():
        when = max((when for when, _ in last.hand_ins.values()), default="")[:16].replace("T", " ")
        more = len(works[name]) > 1 and f"with {counted(len(works[name]) - 1, 'other task')}"
        facts = (
            book.assignments[last.assignment].title,
            when,
            last.source.split("/")[-1],
            last.sender,
            more,
        )
        found[name] = last, " · ".join(each for each in facts if each)
    return found


def _line(name: str, note: str, menu: Node, *more: Child) -> Node:
    words = el("span", el("bdi", name), " ", el("small", note))
    return el(".cl-term-match", el("label", words, menu), more, key=menu.attributes["name"])


class Students:
    def __init__(self, page: "Gradebook") -> None:
        self.page, self._first, self._said, self._edited = page, 0, "", ""

    def _import(self, content: bytes | str) -> None:
        students = self.page.book.students
        before = {name: each for name, each in students.items() if each.listed}
        given = [Student(*each) for each in class_list.read_students(content)]
        roster.add_class_list(self.page.book, given)
        new = [each.name for name, each in students.items() if each.listed and name not in before]
        changed = sum(students[name] != each for name, each in before.items())
        who = f" ({listed(new)})" * (0 < len(new) <= 10)
        self._said = (
            f"Read {counted(len(given), 'name')}: {len(new)} added{who}, {changed} updated."
        )

    def _match(self, doubts: dict[str, Doubt], chosen: dict[str, str]) -> None:
        book, everyone = self.page.book, _everyone(self.page.grid)
        chosen = {n: to for n, to in chosen.items() if n in doubts and to in (_NEW, *everyone)}
        if not chosen:
            raise Refusal("Choose a student from a menu first.")
        for name, student in chosen.items():
            row, work = doubts[name]
            if student == _NEW:
                new = book.students[row]._replace(listed=True, nickname=False)
                book.students[student := token_hex(5)] = new
            if work:
                roster.match_work(book, work, student)
            else:
                for alias in [n for n, each in book.aliases.items() if each.student == row]:
                    roster.match(book, alias, student)
        self._said = f"Matched {counted(len(chosen), 'name')}. Each is listed under its student."

    def _undo(self, alias: str) -> None:
        self._said = f"Undid the match of “{self.page.book.aliases[alias].label}”."
        roster.undo_match(self.page.book, alias)
        self.page.turn += 1

    def _edit(self, student: str) -> None:
        self._edited = student
        self.page.open(Editor(self.page, student))

    def draw(self) -> Iterator[Child]:
        grid, everyone = self.page.grid, _everyone(self.page.grid)
        paste = paste_form(
            "names",
            "Or paste it: one name on each line, or cells with their headings.",
            lambda fields: self._import(fields.get("names", "")),
            "Import these",
        )
        upload = file_button("Choose a file", "list", self._import, LARGEST_LIST)
        kinds = (
            "From Moodle, Canvas, Google Classroom, Teams or a spreadsheet. Nobody is taken off."
        )
        ways = el(".cl-lab-stack", el(".cl-term-line", upload, el("span.cl-fine", kinds)), paste)
        is_needed = not any(each.listed for each in grid.book.students.values())
        yield el(
            "details", el("summary", "Import a class list"), ways, open=is_needed, key="import"
        )
        yield el("p", self._said, role="status", key="said")
        yield el(".cl-lab-stack", self._matching(grid, everyone), key="matching")
        add = button("Add a student", lambda: self._edit(token_hex(5)))
        yield el(".cl-term-line", el("h3", counted(len(everyone), "student")), add)
        first = self._first * (self._first < len(grid.names))
        yield pager(len(grid.names), _ROWS, first, partial(setattr, self, "_first"))
        shown = list(grid.names)[first : first + _ROWS]
        cards = [el("li", self._card(grid, each, each in everyone)) for each in shown]
        yield el("ul.cl-term-people", cards, key="people")

    def _card(self, grid: Grid, student: str, is_known: bool) -> Iterator[Child]:
        own, label = grid.book.students[student], grid.names[student]
        more: dict[str, Any] = {"data_focus": student == self._edited and "show", "dir": "auto"}
        edit = partial(self._edit, student)
        yield button(label, edit, key=student, aria_label=f"Edit {label}", **more)
        yield el("small", " · ".join(filter(None, own[1:4])) if is_known else "Not matched yet")
        for name, alias in grid.book.aliases.items():
            if alias.student == student:
                words = f"Undo the match of {alias.label} to {label}"
                undo = button("Undo", partial(self._undo, name), key=name, aria_label=words)
                said = el("span", _kind(name), " “", el("bdi", alias.label), "”")
                yield el("p", said, (alias.is_matched or own.listed) and undo)

    def _matching(self, grid: Grid, everyone: dict[str, str]) -> Iterator[Child]:
        """A menu starts at a likely match, which stands only once the teacher presses for it."""
        book, rows = grid.book, unmatched(grid)
        words = {each: words_of(book.students[each].name) for each in everyone}
        shown, likely = rows[: _MOST_OPTIONS // (len(everyone) + 10) + 1], {}
        # A place is shown its student's feedback, so a second claim to one is never a likely one.
        claims = Counter(a.student for n, a in book.aliases.items() if n.startswith(roster.PLACE))
        for row in shown:
            own, typed = book.students[row], words_of(book.students[row].name)
            same = [each for each in words if typed and words[each] == typed]
            found = likely[row] = same or lookalikes(own.name, words)
            claims.update(found * (own.nickname and len(found) == 1))
        doubts, groups = dict[str, Doubt](), defaultdict(list)
        match = partial(self._match, doubts)
        for row, found in likely.items():
            own = book.students[row]
            exact = sum(spelling(book.students[each].name) == spelling(own.name) for each in found)
            twice = own.nickname and len(found) == 1 and claims[found[0]] > 1
            guess = found[0] if len(found) == 1 and not twice else ""
            note = own.email or "nickname" * own.nickname + ", not the only one like this" * twice
            choices = {"": "Not matched"} | {n: everyone[n] for n in found} | everyone
            lines = _works(book, row) if exact > 1 and not own.nickname else {row: (None, note)}
            for name, (work, said) in lines.items():
                doubts[name], quick = (row, work), []
                for each in () if guess else found:
                    label, press = f"{own.name} is {everyone[each]}", partial(match, {name: each})
                    quick.append(button(everyone[each], press, key=name + each, aria_label=label))
                menu = select(choices | {_NEW: "Add as a new student"}, guess, name=name)
                group = _OTHERS if not guess else _EXACT if exact and own.nickname else _LIKELY
                groups[group].append(_line(own.name, said, menu, quick))
        strangers = {row: _NEW for row, found in likely.items() if not found}
        add = button(
            f"Add the {len(strangers)} like nobody as new students", partial(match, strangers)
        )
        for title in filter(groups.get, (_EXACT, _LIKELY, _OTHERS)):
            ends: list[Child] = [submit(f"Match {counted(len(groups[title]), 'name')} as shown")]
            if title == _OTHERS:
                ends = [submit("Match as chosen"), len(strangers) > 1 and add]
            parts = el(".cl-term-matches", groups[title]), el(".cl-term-line", ends)
            yield form(".cl-lab-stack.cl-term-needs", title, match, el("h3", title), parts)
        if more := len(rows) - len(shown):
            yield el("p", f"{more:,} more will follow these.")


def _kind(alias: str) -> str:
    kinds = {roster.PLACE: "Joined as", roster.WORK: "One work as"}
    return kinds.get(alias.split(" ")[0] + " ", "Handed in as")


class Editor:
    """One student's details and matches. A student who is not in the book is added."""

    def __init__(self, page: "Gradebook", student: str) -> None:
        self.page, self.student, self._deleting = page, student, Confirm()

    def _save(self, fields: dict[str, str]) -> None:
        book, details = self.page.book, [visible(fields.get(each, "")) for each in _DETAILS]
        if not details[0] or max(map(len, details)) > LONGEST_NAME:
            raise Refusal(f"Give a name. Each box can have up to {LONGEST_NAME} letters.")
        if details[1] and "@" not in details[1]:
            raise Refusal("That email has no @. Correct it, or leave it empty.")
        old = book.students.get(self.student, Student("", listed=True))
        book.students[self.student] = old._replace(**dict(zip(old._fields, details, strict=False)))  # type: ignore[arg-type]
        works, everyone = _works(book, self.student), _everyone(self.page.grid)
        for name, student in fields.items():
            if student != self.student and student in ("", *everyone):
                if name in works:
                    roster.match_work(book, works[name][0], student or None)
                elif name in book.aliases:
                    roster.match(book, name, student or None)
        self.page.back()

    def _delete(self) -> None:
        roster.delete_student(self.page.book, self.student)
        self.page.choose("Students")

    def draw(self) -> Iterator[Child]:
        book, student = self.page.book, self.student
        own = book.students.get(student, Student(""))
        choices = {student: own.name, "": "Nobody on the list"} | _everyone(self.page.grid)
        names = {
            n: a.label
            for n, a in book.aliases.items()
            if a.student == student and not n.startswith(roster.WORK)
        }
        spellings = [
            _line(label, "nickname" * n.startswith(roster.PLACE), select(choices, student, name=n))
            for n, label in names.items()
        ]
        works = [
            _line(w.name, said, select(choices, student, name=n))
            for n, (w, said) in _works(book, student).items()
        ]
        yield el("h3", el("bdi", own.name or "A new student"))
        yield form(
            ".cl-term-form",
            f"student {student}",
            self._save,
            [text_box(each, each, value=own[n], dir="auto") for n, each in enumerate(_DETAILS)],
            spellings and el("fieldset", el("legend", "Whose is each name?"), spellings),
            works
            and el(
                "details",
                el("summary", "Tell apart two students with one name, work by work"),
                works,
            ),
            el("div", submit("Save")),
        )
        count = sum(roster.owner(book, each) == student for each in book.submissions.values())
        said = (
            f"This deletes {own.name}, {counted(count, 'piece')} of work, your marks and comments, "
            f"{counted(len(names), 'matched name')}, and any place in a live class, for good."
        )
        buttons = self._deleting.draw(
            "Delete this student", "Keep them", "Delete all of it", self._delete
        )
        yield own.name and el(
            ".cl-term-line", self._deleting.asking and el("p", said, role="alert"), buttons
        )
