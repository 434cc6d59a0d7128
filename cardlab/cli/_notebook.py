"""`cardlab notebook`: save a plain lesson as a notebook."""

import argparse

from cardlab.lessons.contents import existing
from cardlab.lessons.plain.reading import text_in
from cardlab.lessons.plain.saving import as_notebook
from cardlab.text.refusal import Refusal


def save(args: argparse.Namespace) -> None:
    file = existing(args.file)
    if (notebook := file.with_suffix(".ipynb")).exists():
        raise Refusal(f"There is a {notebook} already. Move it, or rename it.")
    try:
        notebook.write_bytes(as_notebook(text_in(file)))
    except OSError as error:
        raise Refusal(f"Cannot write {notebook}: {error.strerror}.") from None
    print(f"Wrote {notebook}. Use it in place of {file.name}: students’ work carries over.")
