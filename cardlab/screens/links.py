"""What a screen needs to offer a link, and to be opened by one. See ui/static/visit.js."""

from collections.abc import Callable, Iterable

from cardlab.ui.nodes import Node, el


def asking_where(name: str, arrive: Callable[[str], None]) -> Node:
    """On a page of the app, the browser answers this once, with JSON about the page's address."""
    return el(
        "span", key="visit", hidden=True, on_visit=arrive, data_any_turn=True, data_visit=name
    )


def asking_for_page(page: str, told: Callable[[str], None]) -> Node:
    """The browser answers with the address of a page of this site. Draw it only until then."""
    return el(
        "span", key=page, hidden=True, on_visit=told, data_any_turn=True, data_wants_page=page
    )


def shelved(shelf: str, name: str, text: str) -> Node:
    """While this is drawn, the browser stores the `text` apart from any work. "" removes it."""
    return el("span", hidden=True, data_shelf=shelf, data_name=name, data_text=text)


def asking_for_shelf(shelf: str, told: Callable[[str], None]) -> Node:
    """The browser answers with a JSON list of its texts, latest first. Draw it only until then."""
    return el(
        "span", key=shelf, hidden=True, on_visit=told, data_any_turn=True, data_wants_copies=shelf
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
