"""Students' names, and the class list."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from cardlab.files.spreadsheets import Row, read_grids
from cardlab.text.refusal import Refusal
from cardlab.text.wording import visible

MOST_LISTED = 1000
LARGEST_LIST = 1_000_000  # bytes
_LONGEST = 100
_HEADINGS = {
    "whole": r"((student|pupil|learner|full|your|display)s? ?)?names?|(student|pupil|learner)s?",
    "first": r"((student|pupil|legal) )?(first|given|fore) ?names?",
    "last": r"((student|pupil|legal) )?(last|family|sur) ?names?",
}
# Rows that a gradebook's export has among its students.
_NOT_STUDENTS = {"points possible", "test student", "class average", "total"}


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


def name_columns(row: Row) -> list[int]:
    """If the row is a heading, the columns that make up a name."""
    places = {
        part: place
        for place, cell in reversed(list(enumerate(row.cells)))
        for part, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, " ".join(re.findall(r"[^\W_]+", cell[:_LONGEST].casefold())))
    }
    if "last" in places and len(places) > 1:
        return [places.get("first", places.get("whole", 0)), places["last"]]
    return [places.get("whole", next(iter(places.values())))] if places else []


def read_class_list(content: bytes | str) -> list[str]:
    """One name a line, or a sheet with a column of names, or of first names and last names.

    >>> read_class_list("Surname;First name;Form\\nB;Student;9a")
    ['Student B']
    """
    if len(content) > LARGEST_LIST:
        raise Refusal(f"A class list can be up to {LARGEST_LIST // 10**6} MB.")
    grids = [grid for grid in read_grids(content, lambda r: bool(name_columns(r))) if grid.rows]
    headed = [grid for grid in grids if any(map(name_columns, grid.rows[:20]))]
    if len(headed or grids) > 1:
        raise Refusal("The class list has several sheets. Save this class’s sheet by itself.")
    names = _names_in((headed or grids)[0].rows) if grids else []
    names = [name for name in names if name and spelling(name) not in _NOT_STUDENTS]
    if not names:
        raise Refusal("The class list has no names. Give one name on each line.")
    if len(names) > MOST_LISTED or max(map(len, names)) > _LONGEST:
        raise Refusal(
            f"A class list can have up to {MOST_LISTED:,} names, of up to {_LONGEST} letters."
        )
    return names


def _names_in(rows: list[Row]) -> list[str]:
    for place, heading in enumerate(rows[:20]):
        if columns := name_columns(heading):
            body = [row for row in rows[place + 1 :] if row.cells != heading.cells]
            cells = [[row.cells[c] for c in columns if c < len(row.cells)] for row in body]
            return [_first_name_first(visible(" ".join(each))) for each in cells]
    for row in rows:
        surname_first = row.separator == "," and len(row.cells) == 2
        if len(row.cells) > 1 and (not surname_first or re.search(r"[\d@]", "".join(row.cells))):
            raise Refusal(
                f"Row {row.number} of the class list has several columns. Put the heading “Name”, "
                "or “First name” and “Last name”, above the names."
            )
    return [_first_name_first(visible(", ".join(row.cells))) for row in rows]


def _first_name_first(name: str) -> str:
    last, comma, first = name.partition(",")
    return f"{first.strip()} {last.strip()}".strip() if comma and "," not in first else name
