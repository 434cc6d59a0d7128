"""The results that a teacher has gathered for one question, from codes and spreadsheets."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import NamedTuple

from cardlab.screens.explorers.answer import Answer, counting
from cardlab.screens.explorers.asked import Asked
from cardlab.screens.explorers.class_results import Result
from cardlab.screens.explorers.result_codes import VERSION_1, grouped, mark_in, mark_of, read_code
from cardlab.screens.pooling._finding_codes import Found, find_codes
from cardlab.screens.pooling._tallies import Sheet
from cardlab.ui.numbers import shown
from cardlab.ui.refusal import Refusal
from cardlab.ui.spreadsheets import text_of_file
from cardlab.ui.wording import counted, listed, quoted

MOST_PEOPLE = 2000
LONGEST_PASTE = 500_000  # characters
LARGEST_FILE = 1_000_000  # bytes


class Report(NamedTuple):
    changes: Counter[str]  # how many results were "new", "newer" or "repeated"
    problems: list[str]


class _Held(NamedTuple):
    result: Result
    lateness: tuple[int, int] = (0, 0)


class Collection:
    """`title_of` names the question that has a mark, if it is known."""

    def __init__(self, asked: Asked, title_of: Callable[[str], str | None]) -> None:
        self.asked, self._title_of = asked, title_of
        self._question = asked.fingerprint
        self.kind = self._question.kind
        self.mark = mark_of(self._question)
        self.answer: Answer | None = None  # once it is revealed
        self._held: dict[Hashable, _Held] = {}

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self._held.values()]

    @cached_property
    def sheet(self) -> Sheet:
        if self.kind == "event":
            return Sheet("event", ["yes", "no"])
        steps = counting(self.asked.question, self.asked.given)
        if chances := next(each for each in steps if isinstance(each, Answer)).chances:
            return Sheet(self.kind, [shown(value) for value in chances])
        labels = sorted(self._question.labels, key=lambda label: (len(label), label))
        return Sheet(self.kind, labels, complete=False)

    def clear(self) -> None:
        self._held, self.answer = {}, None

    def paste(self, text: str) -> Report:
        if len(text) > LONGEST_PASTE:
            raise Refusal(f"Paste up to {LONGEST_PASTE:,} characters at a time.")
        if not any(found := find_codes(text, self.mark)):
            raise Refusal(
                f"There is no result code in the box. A code starts with {VERSION_1}, and a "
                'student gets one with "Hand in my result" after dealing.'
            )
        return self._add_codes(found)

    def upload(self, content: bytes) -> Report:
        if len(content) > LARGEST_FILE:
            raise Refusal(f"A file can be up to {LARGEST_FILE // 10**6} MB.")
        if not (text := text_of_file(content)).strip():
            raise Refusal("The file is empty.")
        found = find_codes(text, self.mark)
        if found.codes or (tallies := self.sheet.read(text)) is None:
            if any(found):
                return self._add_codes(found)
            raise Refusal(
                f"The file that starts {quoted(' '.join(text[:200].split()))} has no result code, "
                "and no row of headings like the template’s."
            )
        if not tallies.rows:
            raise Refusal("The file has headings, but no tallies under them.")
        # Rows with no name are known by their file's contents.
        whole = repr([(name, sorted(r.counts.items()), *r[1:]) for name, r in tallies.rows])
        changes = self._keep(
            [(name or (whole, n), _Held(result)) for n, (name, result) in enumerate(tallies.rows)]
        )
        unused = listed(map(quoted, tallies.unused[:10]))
        return Report(changes, [f"These columns were not used: {unused}."] if unused else [])

    def _add_codes(self, found: Found) -> Report:
        problems = [
            f"Line {line}: {quoted(code)} is mistyped. Check it against the student’s own."
            for line, code in found.mistyped
        ]
        entries: list[tuple[Hashable, _Held]] = []
        for code in found.codes:
            name = quoted(grouped(code))
            if not code.startswith(VERSION_1):
                problems.append(f"{name} is from a newer cardlab. Update yours to read it.")
            elif mark_in(code) != self.mark:
                title = self._title_of(mark_in(code))
                problems.append(f"{name} answers another question{f': {title}' if title else '.'}")
            elif entry := read_code(code, self._question):
                entries.append((entry.student, _Held(entry.result, entry.lateness)))
            else:
                problems.append(f"{name} is mistyped. Check it against the student’s own.")
        return Report(self._keep(entries), problems)

    def _keep(self, entries: list[tuple[Hashable, _Held]]) -> Counter[str]:
        if len({*self._held, *(who for who, _ in entries)}) > MOST_PEOPLE:
            raise Refusal(f"A pool holds up to {MOST_PEOPLE:,} people’s results.")
        changes: Counter[str] = Counter()
        for who, held in entries:
            old = self._held.get(who)
            if old and (held == old or held.lateness < old.lateness):
                changes["repeated"] += 1
            else:
                changes["newer" if old else "new"] += 1
                self._held[who] = held
        return changes


def summary(changes: Counter[str]) -> str:
    said = [f"Added {counted(changes['new'], 'new result')}."]
    if changes["newer"]:
        said.append(f"{changes['newer']} replaced the same person’s earlier result.")
    if changes["repeated"]:
        said.append(f"Left out {counted(changes['repeated'], 'repeat')}.")
    return " ".join(said)
