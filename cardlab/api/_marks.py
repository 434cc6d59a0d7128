"""`cl.marks`."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from cardlab.lessons.hosting import as_now, show
from cardlab.results.marking.page import MarksPage, Sources


def marks(
    source: Sources = (),
    *,
    notebooks: Sources = (),
    class_list: str | PathLike[str] | Iterable[str] | None = None,
) -> Any:
    """Mark hand-ins: a folder, a zip, files, a form's export, or codes as text.

    With no `source`, it is a page to drop them on. `notebooks` are your own lessons, or folders
    of them, which are run to mark the tries. `class_list` is a file or a list of names.

    What it returns has `.to_csv(path)`, `.to_excel(path)`, `.to_pandas()`, and `.problems`: what
    could not be read or marked, and why.
    """
    given = as_now(source), as_now(notebooks), as_now(class_list)
    return show(lambda: MarksPage(*given), kind="marks")
