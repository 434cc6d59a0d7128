"""The controls that take hand-ins, for the marks page and the gradebook."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cardlab.files.unpacking import LARGEST_ZIP
from cardlab.screens.assets import own_style
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import file_chooser, list_items, paste_form
from cardlab.ui.nodes import Action, Child, Node, el

QUIET = 0.3  # seconds without a file, after which those that came together are dealt with


def ways_in(upload: Action, paste: Callable[[str], None], *more: Child, empty: bool) -> Node:
    def pasted(fields: dict[str, str]) -> None:
        if not fields.get("codes", "").strip():
            raise Refusal("Paste one or more codes into the box first.")
        paste(fields["codes"])

    drop = el(
        "label.cl-button.cl-grades-drop",
        el("b", f"Drop {'more ' * (not empty)}hand-ins here, or choose them"),
        el("span.cl-fine", "Files, a zip from your school’s system, or a form’s export"),
        file_chooser("hand-ins", upload, LARGEST_ZIP, multiple=True),
        data_empty=empty,
    )
    codes = paste_form("codes", "Other text around them is fine.", pasted, "Mark these")
    folded = el("details", el("summary", "Paste codes"), codes, key="paste")
    return el("div", drop, el(".cl-grades-more", folded, more), key="ways in")


def alert(title: str, said: Sequence[tuple[str, str]]) -> Child:
    """Each is what it is about, and what is said of that."""
    items = el("ul", list_items([[el("b", el("bdi", what)), ": ", why] for what, why in said]))
    summary = el("summary", f"{len(said):,} {title}")
    return bool(said) and el("details.cl-grades-alert", summary, items, open=True, key=title)


def style() -> Node:
    return own_style(Path(__file__).with_name("marks.css"))
