"""The files that carry marks to Moodle and Canvas. Only a final mark goes, and never a blank."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import bidirectional

from cardlab.files.spreadsheets import Verbatim, read_grids
from cardlab.questions.kinds.kind import rounded
from cardlab.results.class_list import spelling, words_of
from cardlab.results.gradebook import Rows, SheetValue
from cardlab.results.term.grid import Grid, Status
from cardlab.results.term.roster import ACCOUNT
from cardlab.results.term.sheets import comments_on, titles_of
from cardlab.text.refusal import Refusal

TOTAL, EVERY = "total", "every"  # in place of an assignment: the term's total, or each that counts
_ACCOUNT = re.compile(r"[\w.+'-]+(@[\w.-]+)?")  # it has no room for a formula that does anything
_WAITING, _EXCUSED, _MISSING = "Still to be marked", "Excused", "No work to mark"


class Participant(NamedTuple):
    name: str
    email: str = ""
    has_comment: bool = False  # in Moodle
    folder: str = ""


class Worksheet(NamedTuple):
    participants: dict[str, Participant]  # by number
    maximum: float


def read_worksheet(content: bytes) -> Worksheet:
    """The one that *Download grading worksheet* gives."""
    grids = read_grids(content, lambda row: "Identifier" in row.cells)
    top, *body = [row.cells for grid in grids[:1] for row in grid.rows] or [[]]
    rows = [defaultdict(str, zip(map(str.casefold, top), each, strict=False)) for each in body]
    participants = {
        found[1]: Participant(
            row["full name"], row["email address"], bool(row["feedback comments"])
        )
        for row in rows
        if (found := re.fullmatch(r"Participant ?(\d+)", row["identifier"]))
    }
    if not participants:
        raise Refusal(
            "That is not a grading worksheet in English. With your language in Moodle set to "
            "English, open the assignment’s submissions and choose “Download grading worksheet”."
        )
    if "group" in map(str.casefold, top):  # Moodle then reads a file's number as a group's
        raise Refusal(
            "Students hand this assignment in as groups, so Moodle could give one student’s "
            "feedback to a whole group. Use the Moodle gradebook import for the marks, and "
            "“Give back” for the feedback."
        )
    if not (maximum := rows[0]["maximum grade"]):
        raise Refusal("It has no maximum grade. In Moodle, set the grade’s type to “Point”.")
    return Worksheet(participants, read_maximum(maximum))


def read_maximum(text: str) -> float:
    found = re.fullmatch(r"(\d{1,5})([.,]0*)?", text.strip())
    if not (found and int(found[1])):
        raise Refusal("Give the maximum as a whole number, such as 100.")
    return int(found[1])


class Export:
    """The marks of one assignment, `TOTAL` or `EVERY`. With `zeros`, missing work has 0."""

    def __init__(self, grid: Grid, which: str, zeros: bool = False) -> None:
        self.grid, self.which, self._zeros = grid, which, zeros
        self.left_out: defaultdict[str, list[str]] = defaultdict(list)  # names, by the reason
        self.going: set[str] = set()  # students
        titles = titles_of(grid)
        counted = [each for each in titles if grid.book.assignments[each].counts]
        self._columns = (
            {"Term total": counted}
            if which == TOTAL
            else {titles[each]: [each] for each in (counted if which == EVERY else [which])}
        )

    def _share(self, student: str, assignments: Sequence[str]) -> float | str:
        """Of the marks, or why there is none."""
        book, points, out_of = self.grid.book, 0.0, 0.0
        results = {each: self.grid.result(each, student) for each in assignments}
        for name, result in results.items():
            if result.waiting or result.unmarked:
                return _WAITING
            points, out_of = points + result.points, out_of + result.out_of
            if self._zeros and result.status == Status.MISSING:
                out_of += sum(each.marks for each in book.assignments[name].questions)
        if out_of:
            return min(1, points / out_of)
        return _EXCUSED if {e.status for e in results.values()} == {Status.EXCUSED} else _MISSING

    def _marks(self, title: str, maximum: float, excused: str = "") -> dict[str, float | str]:
        """By student. Anyone else is noted as left out."""
        marks: dict[str, float | str] = {}
        for student in self.grid.names:
            if not isinstance(share := self._share(student, self._columns[title]), str):
                marks[student] = rounded(share * maximum)
            elif excused and share == _EXCUSED:
                marks[student] = excused
            else:
                self._leave_out(student, f"{share} in {title}" if self.which == EVERY else share)
        return marks

    def _leave_out(self, student: str, reason: str) -> None:
        self.left_out[reason].append(self.grid.names[student])

    def participants(self, sheet: Worksheet | None) -> dict[str, tuple[str, Participant]]:
        """By student with a mark, their number in one of Moodle's assignments, if it is certain."""
        book, listed = self.grid.book, sheet.participants if sheet else {}
        found: dict[str, dict[str, Participant]] = {}
        doubted: list[str] = []
        for student in self._marks(next(iter(self._columns)), 1):
            email = book.students[student].email.casefold()
            found[student] = {n: p for n, p in listed.items() if email and p.email.lower() == email}
            works = self.grid.result(self.which, student).works
            for each in (book.submissions[name] for work in works for name in work):
                known = listed.get(each.participant, Participant(""))
                is_this_task = each.participant in listed if sheet else not each.with_others
                row = book.students[student]
                theirs = known.name or (row.name if row.listed else each.name)
                if each.participant and is_this_task:
                    if _is_own_folder(each.folder, theirs):
                        found[student][each.participant] = known._replace(folder=each.folder)
                    else:
                        doubted.append(each.participant)
        here = Counter(spelling(book.students[each].name) for each in self.grid.names)
        emails = {book.students[each].email.casefold() for each in self.grid.names} - {""}
        for student, own in found.items():
            name, email, *_, nickname = book.students[student]
            if not (own or nickname) and here[spelling(name)] == 1:
                own |= {
                    number: each
                    for number, each in listed.items()
                    if spelling(each.name) == spelling(name)
                    and not (each.email and (email or each.email.casefold() in emails))
                }
        claims, certain = Counter(n for own in (*found.values(), doubted) for n in own), {}
        for student, own in found.items():
            if [claims[number] for number in own] == [1]:
                [certain[student]] = own.items()
            elif own:
                self._leave_out(student, "Not certain which Moodle account is theirs")
            elif sheet:
                self._leave_out(student, "Not found in the worksheet by email or name")
            else:
                self._leave_out(student, "Number in Moodle not known, so add its worksheet")
        self.going.update(certain)
        return certain

    def worksheet(self, sheet: Worksheet | None, maximum: float) -> list[Rows]:
        """A blank comment erases Moodle's. Rows that might do so get a file with no such column."""
        top: Rows = [["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]]
        whole: Rows = []
        bare: Rows = []
        for student, (number, known) in self.participants(sheet).items():
            mark = rounded(float(self._share(student, [self.which])) * maximum)
            said = comments_on(self.grid.book, self.grid.result(self.which, student))
            own = "".join(_paragraph(about, bold=True) + _paragraph(words) for about, words in said)
            rows = whole if own or (sheet and not known.has_comment) else bare
            rows.append([f"Participant {number}", mark, Verbatim("-"), own])
        if not any(row[3] for row in whole):
            whole, bare = [], whole + bare
        return [rows for rows in (top + whole, [row[:3] for row in top + bare]) if rows[1:]]

    def feedback_files(self, sheet: Worksheet | None) -> dict[str, str]:
        """By student, their file's path. Moodle reads the number after the first underscore."""
        paths = {}
        for student, (number, known) in self.participants(sheet).items():
            name = " ".join(re.findall(r"[^\W_]+", known.name)) or "Participant"
            folder = known.folder or f"{name}_{number}_assignsubmission_file"
            paths[student] = f"{folder}/feedback.html"
        return paths

    def moodle_import(self) -> list[Rows]:
        """One account that Moodle does not know fails it all, so only the class list's are used."""
        students = {n: s for n, s in self.grid.book.students.items() if s.listed}
        emails = {n: s.email for n, s in students.items() if _ACCOUNT.fullmatch(s.email)}
        numbers = {n: s.number for n, s in students.items() if _ACCOUNT.fullmatch(s.number)}
        kind, known = (
            ("ID number", numbers) if len(numbers) > len(emails) else ("Email address", emails)
        )
        uses = Counter(map(str.casefold, known.values()))  # twins may have a parent's address
        keys = {n: [Verbatim(key)] for n, key in known.items() if uses[key.casefold()] == 1}
        reason = f"No “{kind}” of their own on the class list"
        return self._tables([kind], keys, reason, lambda title: self._marks(title, 100))

    def canvas_import(self, maximum: float) -> list[Rows]:
        book, keys = self.grid.book, {}
        sent_as = {
            a.student: n.removeprefix(ACCOUNT)
            for n, a in book.aliases.items()
            if re.fullmatch(rf"{ACCOUNT}\d+", n)
        }
        for student in self.grid.names:
            name, email, number, section, *_ = book.students[student]
            ids = [sent_as.get(student, number), number, email]
            if any(ids := [Verbatim(each if _ACCOUNT.fullmatch(each) else "") for each in ids]):
                keys[student] = [name, *ids, section]
        headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        reason = "No id or email on the class list"
        tables = self._tables(headings, keys, reason, lambda t: self._marks(t, maximum, "EX"))
        for rows in tables:
            rows.insert(1, ["Points Possible", *[None] * 4, *[maximum] * len(rows[0][5:])])
        return tables

    def _tables(
        self,
        headings: list[str],
        keys: Mapping[str, Sequence[SheetValue]],
        no_key: str,
        marks_in: Callable[[str], Mapping[str, SheetValue]],
    ) -> list[Rows]:
        """A blank erases a grade, so tasks share a file only if the same students have marks."""
        columns = {title: marks_in(title) for title in self._columns}
        marked = [each for each in self.grid.names if any(each in c for c in columns.values())]
        self.going.update(keys.keys() & marked)
        groups = defaultdict(list)
        for student in (each for each in marked if each not in keys):
            is_listed = self.grid.book.students[student].listed
            self._leave_out(student, no_key if is_listed else "Not matched to the class list")
        for title, marks in columns.items():
            groups[tuple(each for each in marks if each in keys)].append(title)
        return [
            [[*headings, *titles], *([*keys[s], *(columns[t][s] for t in titles)] for s in whose)]
            for whose, titles in groups.items()
            if whose
        ]


def _is_own_folder(folder: str, name: str) -> bool:
    """A group's has the group's name, and a number that may also be some other participant's."""
    sent = folder.rsplit("_", 3)[0]
    return sent == "Participant" or words_of(sent) == words_of(name)  # the first is marked blind


def _paragraph(words: str, bold: bool = False) -> str:
    """As HTML. Moodle removes dir="auto", and reads a backslash before a quote as an escape."""
    first = next((way for way in map(bidirectional, words) if way in ("L", "R", "AL")), "L")
    text = "<br>".join(html.escape(words).replace("\\", "&#92;").splitlines())
    text = f"<b>{text}</b>" if bold else text
    return f'<p dir="{"ltr" if first == "L" else "rtl"}">{text}</p>' * bool(words)
