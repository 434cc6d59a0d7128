"""Students' names, and the class list."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from cardlab.files.spreadsheets import Row, read_grids
from cardlab.text.refusal import Refusal
from cardlab.text.wording import visible

MOST_LISTED = 1000
LARGEST_LIST = 1_000_000  # bytes
LONGEST_NAME = 100
_HEADINGS = {
    "whole": r"((student|pupil|learner|full|your|display)s? ?)?names?|(student|pupil|learner)s?",
    "first": r"((student|pupil|legal) )?(first|given|fore) ?names?",
    "last": r"((student|pupil|legal) )?(last|family|sur) ?names?",
}
# The headings of an email, an id, a section and a role, with the best of each first.
_DETAILS = (
    (r"((student|pupil|school) ?)?(e ?)?mail ?(address)?", r"(sis )?login( id)?|user.*|upn"),
    (r"id ?(number|no)?", r"(student|pupil|(sis )?user|admission) ?(id|number|no)( number)?"),
    (r"sections?", r"class|form|(tutor |reg )?groups?"),
    (r"roles?",),
)
_STAFF = r"(non editing )?teacher|owner|organi[sz]er|manager"
_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_BULLET = re.compile(r"^(\d+[.)]|[-*•]) ")
# Rows that a gradebook's export has among its students.
_NOT_STUDENTS = {"points possible", "test student", "class average", "total"}


@lru_cache(4 * MOST_LISTED)  # each new name is compared with the whole class
def spelling(name: str) -> str:
    """The same for two names that differ only in capitals, spaces or the shape of a quote."""
    return unicodedata.normalize("NFKC", visible(name)).casefold().replace("’", "'")


def words_of(name: str) -> list[str]:
    """Without accents or punctuation, and in no particular order."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return sorted(re.findall(r"[^\W_]+", re.sub("['’]", "", bare.casefold())))


def is_anonymous(name: str) -> bool:
    """Whether it is what Microsoft Forms writes when it has not recorded a name."""
    return bool(re.fullmatch(r"an[oóô]n[iy]e?m(ous|[eo])?", name, re.IGNORECASE))


def lookalikes(name: str, known: Mapping[str, list[str]]) -> list[str]:
    """The names that this may be a slip or a short form of. `known` has the `words_of` each."""
    words = words_of(name)
    if found := [each for each, theirs in known.items() if _shortens(words, theirs)]:
        return found[:3]
    joined = {" ".join(theirs): each for each, theirs in known.items()}
    return [joined[each] for each in get_close_matches(" ".join(words), joined, 3, 0.8)]


def _shortens(one: list[str], other: list[str]) -> bool:
    """Such as "Sam" or "Sam L" and "Samuel Lee"."""
    few, many = sorted((one, other), key=len)
    pairs = [[(a, b) for b in many if a.startswith(b) or b.startswith(a)] for a in few]
    return all(pairs) and any(min(len(a), len(b)) > 1 for each in pairs for a, b in each)


def _says(pattern: str, cell: str) -> bool:
    words = re.findall(r"[^\W_]+", cell[:LONGEST_NAME].casefold())
    return bool(re.fullmatch(pattern, " ".join(words)))


def name_columns(row: Row) -> list[int]:
    """If the row is a heading, the columns that make up a name."""
    places = {
        part: place
        for place, cell in reversed(list(enumerate(row.cells)))
        for part, pattern in _HEADINGS.items()
        if _says(pattern, cell)
    }
    if "last" in places and len(places) > 1:
        return [places.get("first", places.get("whole", 0)), places["last"]]
    return [places.get("whole", next(iter(places.values())))] if places else []


def read_class_list(content: bytes | str) -> list[str]:
    """One name a line, or a sheet with a column of names, or of first names and last names.

    >>> read_class_list("Surname;First name;Form\\nB;Student;9a")
    ['Student B']
    """
    return _checked([name for name, _ in _names_in(_sheet(content)) if _is_student(name)])


def read_students(content: bytes | str) -> list[tuple[str, str, str, str]]:
    """A class list, as each student's name, email, id and section. Any but the name may be "".

    >>> read_students("Name,ID,Email\\nStudent B,007,b@school.example")
    [('Student B', 'b@school.example', '007', '')]
    """
    rows, emails = _sheet(content), {}
    heading = next((row.cells for row in rows[:20] if name_columns(row)), [])
    if len(heading) == 1 and rows[0].separator == ",":  # a comma is then part of a name
        after = [row.cells for row in rows].index(heading)
        rows, heading = [row for row in rows[after:] if row.cells != heading], []
    if not heading:  # an email can be told from a name without one
        emails = {row.number: _EMAIL.findall(" ".join(row.cells)) for row in rows}
        bare = [[_EMAIL.sub("", cell).strip(" <>()") for cell in row.cells] for row in rows]
        rows = [r._replace(cells=[*filter(None, c)]) for r, c in zip(rows, bare, strict=True)]
    columns = [
        [n for pattern in patterns for n, cell in enumerate(heading) if _says(pattern, cell)]
        for patterns in _DETAILS
    ]
    students: dict[object, tuple[str, str, str, str]] = {}
    for typed, row in _names_in(rows):
        mail, *others = ([visible(row.cell(n)) for n in each] for each in columns)
        found = emails.get(row.number) or _EMAIL.findall(" ".join(mail))[:1]
        number, section, role = (next(iter(each), "") for each in others)
        name = _BULLET.sub("", typed).replace("’", "'")
        number = re.sub(r"^['=]|\"|\.0$", "", number)
        if len(found) > 1 or (found and not name):
            raise Refusal(f"Row {row.number} of the class list needs one name, and one email.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", number, re.IGNORECASE):
            raise Refusal(
                f"A spreadsheet has rounded the id in row {row.number} to {number}. Give the list "
                "as your school’s system saved it."
            )
        if _is_student(name) and not _says("date|points", name) and not _says(_STAFF, role):
            student = name, "".join(found), number, section
            # Teams has a row for each student in each assignment.
            students.setdefault(student[:3] if found or number else row.number, student)
    _checked([each[0] for each in students.values()])
    return list(students.values())


def _sheet(content: bytes | str) -> list[Row]:
    if len(content) > LARGEST_LIST:
        raise Refusal(f"A class list can be up to {LARGEST_LIST // 10**6} MB.")
    grids = [grid for grid in read_grids(content, lambda r: bool(name_columns(r))) if grid.rows]
    headed = [grid for grid in grids if any(map(name_columns, grid.rows[:20]))]
    if len(headed or grids) > 1:
        raise Refusal("The class list has several sheets. Save this class’s sheet by itself.")
    return (headed or grids)[0].rows if grids else []


def _is_student(name: str) -> bool:
    return bool(name) and spelling(name) not in _NOT_STUDENTS


def _checked(names: list[str]) -> list[str]:
    if not names:
        raise Refusal("The class list has no names. Give one name on each line.")
    if len(names) > MOST_LISTED or max(map(len, names)) > LONGEST_NAME:
        raise Refusal(
            f"A class list can have up to {MOST_LISTED:,} names, of up to {LONGEST_NAME} letters."
        )
    return names


def _names_in(rows: list[Row]) -> list[tuple[str, Row]]:
    for place, heading in enumerate(rows[:20]):
        if columns := name_columns(heading):
            body = [row for row in rows[place + 1 :] if row.cells != heading.cells]
            return [(_first_name_first(visible(" ".join(map(r.cell, columns)))), r) for r in body]
    for row in rows:
        surname_first = row.separator == "," and len(row.cells) == 2
        if len(row.cells) > 1 and (not surname_first or re.search(r"[\d@]", "".join(row.cells))):
            raise Refusal(
                f"Row {row.number} of the class list has several columns. Put the heading “Name”, "
                "or “First name” and “Last name”, above the names."
            )
    return [(_first_name_first(visible(", ".join(row.cells))), row) for row in rows]


def _first_name_first(name: str) -> str:
    last, comma, first = name.partition(",")
    return f"{first.strip()} {last.strip()}".strip() if comma and "," not in first else name
