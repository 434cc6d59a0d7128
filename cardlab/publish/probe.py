"""Runs in each kernel of a rehearsal, and writes down what the page's HTML does not tell.

That is which cell is running, errors that a widget swallows, what is shown, and what is imported.
IPython loads this file by its path, so it imports nothing of cardlab's.
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SHOWN = ("display_data", "update_display_data", "execute_result", "comm_open", "comm_msg")
_MARKUP = ("text/html", "text/markdown", "value")  # an HTML widget's text is its value


def watch(shell: Any, log: Path) -> None:
    """Add a line of JSON to `log` for each thing that happens."""
    home, imported = Path.cwd(), set(sys.modules)
    # Held open, so that it makes no difference where the notebook goes or what it replaces.
    file = log.open("a", encoding="utf-8", buffering=1)
    send, show_error = shell.kernel.session.send, shell.showtraceback

    def note(**event: Any) -> None:
        file.write(json.dumps(event) + "\n")

    def note_error(error: BaseException | None) -> None:
        if error is not None:
            kind, missing = type(error).__name__, list(missing_files(error, home))
            note(error=kind, said=str(error), missing=missing)

    def showing_error(*given: Any, **named: Any) -> Any:
        note_error(sys.exception())
        return show_error(*given, **named)

    def sending(stream: Any, message: Any, content: Any = None, *more: Any, **named: Any) -> Any:
        whole = message if isinstance(message, dict) else {"msg_type": message, "content": content}
        if whole.get("msg_type") in _SHOWN:
            for kind, text in _markup(whole["content"]):
                note(shown=text, markdown=kind == "text/markdown")
        return send(stream, message, content, *more, **named)

    def finished(result: Any) -> None:
        note_error(result and (result.error_before_exec or result.error_in_exec))
        new = set(sys.modules) - imported
        imported.update(new)
        files = {n: getattr(sys.modules.get(n), "__file__", None) for n in new if "." not in n}
        note(imported=files)

    shell.showtraceback, shell.kernel.session.send = showing_error, sending
    shell.events.register("pre_run_cell", lambda cell: note(started=cell.raw_cell))
    shell.events.register("post_run_cell", finished)


def _markup(content: Any) -> Iterator[tuple[str, str]]:
    if isinstance(content, dict):
        for key, value in content.items():
            if key in _MARKUP and isinstance(value, str):
                yield key, value
            else:
                yield from _markup(value)
    elif isinstance(content, list | tuple):
        for each in content:
            yield from _markup(each)


def missing_files(error: BaseException, home: Path) -> Iterator[str]:
    """The files whose absence may be the cause, as seen from the notebook's folder."""
    paths = []
    if isinstance(error, FileNotFoundError) and isinstance(error.filename, str):
        paths = [Path(error.filename)]
    elif isinstance(error, ModuleNotFoundError) and error.name:
        top = error.name.partition(".")[0]
        paths = [Path(at, name) for at in sys.path for name in (f"{top}.py", f"{top}/__init__.py")]
    site = Path(os.environ["CARDLAB_REHEARSAL"])
    for path in paths:
        if not path.is_absolute() or path.is_relative_to(site):
            yield Path(os.path.relpath(path, home)).as_posix()
