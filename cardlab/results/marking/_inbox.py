"""The hand-ins that have been given so far, each marked once and filed under its lesson."""

from collections import Counter
from collections.abc import Iterable

from cardlab.files.spreadsheets import write_workbook
from cardlab.results.gradebook import Rows, table_of
from cardlab.results.marking._finding import Found, Unread
from cardlab.results.marking._library import Lesson, Library
from cardlab.results.marking._report import Report, other_sheets
from cardlab.results.marking._students import Marked
from cardlab.text.ids import digest

MOST_HAND_INS = 5000
MOST_TEXT = 100_000_000  # characters, in all of them unpacked
_FULL = (
    f"Up to {MOST_HAND_INS:,} hand-ins, or {MOST_TEXT // 10**6} MB of them, can be marked "
    "together. This one and any after it were not read."
)


class Inbox:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.class_list: list[str] = []
        self.clear()

    def clear(self) -> None:
        self._marked: dict[Lesson, list[Marked]] = {}
        self._seen: set[object] = set()
        self._text = self.repeats = 0
        self.unread: dict[Unread, None] = {}
        self.changed()

    def changed(self) -> None:
        self._reports: list[Report] | None = None

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, gathered: Iterable[Found | Unread]) -> None:
        self.changed()
        for tried, each in enumerate(gathered):
            if max(len(self), tried // 4) >= MOST_HAND_INS or self._text > MOST_TEXT:
                self.unread[Unread(each.source, _FULL)] = None
                return
            if isinstance(each, Unread):
                self.unread[each] = None
                continue
            text = repr(each.hand_in)
            self._text += len(text)
            if (same := (digest(text), each.sender.account)) in self._seen:
                self.repeats += 1
                continue
            self._seen.add(same)
            lesson, attempts = self._library.mark(each.hand_in)
            self._marked.setdefault(lesson, []).append(Marked(each, attempts))

    @property
    def reports(self) -> list[Report]:
        """One for each lesson, the most handed in first."""
        if self._reports is None:
            self._reports, titles = [], Counter[str]()
            for lesson, marked in sorted(self._marked.items(), key=lambda each: -len(each[1])):
                titles[lesson.title] += 1
                title = lesson.title + f" ({titles[lesson.title]})" * (titles[lesson.title] > 1)
                self._reports.append(Report(title, lesson, marked, self.class_list))
        return self._reports

    @property
    def problems(self) -> list[Unread]:
        return [*self.unread, *(Unread(r.title, w) for r in self.reports for w in r.warnings)]

    def table(self) -> Rows:
        return table_of([report.gradebook for report in self.reports])

    def workbook(self) -> bytes:
        sheets = {report.title: table_of([report.gradebook]) for report in self.reports}
        sheets = {"Marks": self.table()} if len(sheets) < 2 else sheets
        others = [*other_sheets(self.reports)]
        problems: Rows = [[what, why] for what, why in [("What", "Why"), *self.problems]]
        others.append(("Not marked", problems))
        for name, table in others:
            if len(table) > 1:
                sheets[name + " " * (name in sheets)] = table
        return write_workbook(sheets)
