"""What a screen needs to offer a link, and to be opened by one. See ui/static/visit.js."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from cardlab.files.records import shaped
from cardlab.ui.nodes import Node, el


def asking(key: str, told: Callable[[str], None], **what: Any) -> Node:
    """An unseen note, which a script in the browser finds by `what` it wants, and answers."""
    return el("span", key=key, hidden=True, on_visit=told, data_any_turn=True, **what)


def asking_where(name: str, arrive: Callable[[str], None]) -> Node:
    """On a page of the app, the browser answers this once, with JSON about the page's address."""
    return asking("visit", arrive, data_visit=name)


def asking_for_page(page: str, told: Callable[[str], None]) -> Node:
    """The browser answers with the address of a page of this site. Draw it only until then."""
    return asking(page, told, data_wants_page=page)


def shelved(shelf: str, name: str, text: str) -> Node:
    """While this is drawn, the browser stores the `text` apart from any work. "" removes it."""
    return el("span", hidden=True, data_shelf=shelf, data_name=name, data_text=text)


def asking_for_shelf(shelf: str, told: Callable[[list[str]], None]) -> Node:
    """The browser answers with its texts, latest first. Draw it only until then."""
    return asking(
        shelf, lambda text: told(shaped(list[str], json.loads(text))), data_wants_copies=shelf
    )


def kept_for_marking(name: str, text: str) -> Node:
    """Draw it with a teacher's own plain lesson. This browser then marks hand-ins by that."""
    return shelved("copy", name, text)


def arrived(name: str, outdated: Iterable[str] = ()) -> Node:
    """The `outdated` parts of the query leave the address, so a reload does not go back to them."""
    return el("span", hidden=True, data_visit=name, data_visited=" ".join(outdated) or True)


def to_copy(about: str, texts: dict[str, str]) -> Node:
    rows = [
        el(
            ".cl-share-row",
            el("label", el("span", label), el("input", type="text", readonly=True, value=text)),
            el("button.cl-button", f"Copy {label.lower()}", type="button", data_copy=True),
        )
        for label, text in texts.items()
    ]
    return el(".cl-share", about and el("p", about), rows, el("p", role="status", data_copied=True))
