"""A question's words and pictures, as nodes."""

from cardlab.ui.nodes import Child, Node, el


def paragraphs(text: str) -> list[Node]:
    return [el("p", inline(line)) for line in text.splitlines()]


def inline(text: str) -> Child:
    """For a choice, a response or a hint."""
    return text


def figure(shown: object) -> Child:
    """Whatever a question `shows`."""
    return shown if isinstance(shown, Node) else el("p", str(shown))


def described(shown: object) -> str:
    """The same in a few plain words, which change whenever what it shows does."""
    return str(shown)
