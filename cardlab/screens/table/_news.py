"""What the middle of a table says: what has just happened, and what is to happen next."""

from collections.abc import Iterator
from typing import Any

from cardlab.screens.table.assemble import told, verdict
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.session import Session
from cardlab.screens.table.viewers import Viewer
from cardlab.ui.nodes import Node, el


def latest(session: Session) -> Iterator[Node]:
    """The latest result since a person last chose, and the latest move."""
    steps = session.steps
    # Once everyone has moved again, a result is about cards that are long gone.
    for number in reversed(range(len(steps))[-session.state.game.players :]):
        if steps[number].story.result:
            yield told(steps[number].story, number)
        if steps[number].story.result or steps[number].chosen:
            break
    if steps and not steps[-1].story.result:
        yield told(steps[-1].story, len(steps) - 1)


def what_next(session: Session, viewer: Viewer, layout: Layout[Any]) -> Node:
    if session.state.over:
        return el("p.cl-verdict", verdict(layout), key="verdict")
    seat, ours = session.state.position.seat, viewer.plays(session)
    name = layout.name(seat)
    if session.paused or session.stuck or session.rules_fault:
        prompt = ""
    elif viewer.covered(session):
        prompt = f"Pass the device to {name}."
    elif layout.scene.active:
        prompt = f"{name}: {layout.prompt()}" if len(ours) > 1 else layout.prompt()
    elif seat in ours and session.forced:
        prompt = "Only one move is possible…"
    else:
        return el("p.cl-prompt.cl-thinking", f"{name} is thinking…", key="prompt")
    return el("p.cl-prompt", prompt, key="prompt")
