"""Runs notebooks in a process of its own, and writes a line of JSON for each thing that happens.

`python -m ...trial LOG MODE PAGE...` is started by trials.py, in a throwaway copy of the site.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from html import escape
from pathlib import Path
from typing import Any

from cardlab.browser.first_look import outputs_html
from cardlab.cli._publish.probe import missing_files
from cardlab.cli._publish.static_site.portable import is_portable
from cardlab.pages._stand_in import is_a, unboxed
from cardlab.pages.hosting import Recipe
from cardlab.pages.page import Output
from cardlab.pages.plain_python import PlainPython
from cardlab.pages.reader import read
from cardlab.ui.refusal import Refusal

# Audit events, by what a browser's Python cannot do.
_IMPOSSIBLE = {
    "another program": ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.exec"),
    "a thread": ("_thread.start_new_thread", "_thread.start_joinable_thread"),
    "the network": ("socket.connect", "socket.getaddrinfo", "socket.bind"),
}


class _Trial:
    def __init__(self, log: Path) -> None:
        self._log = log.open("a", encoding="utf-8", buffering=1)

    def note(self, **event: Any) -> None:
        self._log.write(json.dumps(event) + "\n")

    def note_error(self, error: BaseException, home: Path) -> None:
        said = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
        self.note(error=type(error).__name__, said=said, missing=list(missing_files(error, home)))

    def run(self, page: str, kind: type[PlainPython]) -> None:
        path, trial = Path(page).absolute(), self
        waiting = [
            number
            for number, cell in enumerate(json.loads(path.read_bytes())["cells"])
            if cell["cell_type"] == "code"
            and "skip-execution" not in cell["metadata"].get("tags", ())
        ]
        shown: dict[int, list[Output]] = {}

        class Watched(kind):  # type: ignore[valid-type,misc]
            def run(self, source: str, name: str) -> None:
                trial.note(cell=(number := waiting.pop(0)))
                shown[number] = self.outputs
                self.on_error = lambda error: trial.note_error(error, path.parent)
                try:
                    super().run(source, name)
                except (Exception, SystemExit) as error:
                    self.on_error(error)
                    raise

        self.note(page=page)
        try:
            read(path, Watched)
        except Refusal as refusal:
            self.note(stopped=str(refusal))
        with chdir(path.parent):
            for number, outputs in shown.items():
                self.note(cell=number)
                try:
                    screens = any(isinstance(each, Recipe) for each in outputs)
                    self.note(html=outputs_html(outputs), screens=screens)
                except Exception as error:  # a screen is first made here
                    self.note_error(error, path.parent)
        self.note(done=sorted({name.partition(".")[0] for name in sys.modules} - _AT_START))


def _in_jupyter() -> type[PlainPython]:
    from cardlab.pages.with_ipython import WithIPython

    class Still(WithIPython):
        """Shows a stock widget's value, and hears of errors that a widget would swallow."""

        on_error: Any

        @contextmanager
        def running(self) -> Iterator[None]:
            with super().running():
                self._shell.showtraceback = lambda *_, **__: self.on_error(sys.exception())
                yield

        def display(self, *values: object) -> None:
            for each in (inner for value in values for inner in unboxed(value)):
                if not (is_a(each, "ipywidgets", "Widget") and "Widget" in _bases(each)):
                    super().display(each)
                elif is_a(each, "ipywidgets", "HTML"):
                    self.publish({"text/html": each.value})
                elif is_a(each, "ipywidgets", "Image"):
                    self.publish({f"image/{each.format}": bytes(each.value)})
                elif not is_a(each, "ipywidgets", "Output"):
                    words = [getattr(each, name, "") for name in ("description", "value")]
                    said = ": ".join(filter(None, map(str, words))) or type(each).__name__
                    self.publish({"text/html": f"<p>{escape(said)}</p>"})

    return Still


def _bases(value: object) -> list[str]:
    """A screen's stand-in passes for a widget in every other way."""
    return [each.__name__ for each in type(value).__mro__]


class _Portable:
    """An import finder that finds nothing, and refuses what a browser would lack."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if "." not in name and not is_portable(name) and not Path(f"{name}.py").is_file():
            raise ModuleNotFoundError(f"it needs {name}", name=name)


def _refuse_the_impossible(event: str, arguments: object) -> None:
    for what, events in _IMPOSSIBLE.items():
        if event in events:
            raise OSError(f"it uses {what}")


_AT_START = {name.partition(".")[0] for name in sys.modules}

if __name__ == "__main__":
    log, mode, *pages = sys.argv[1:]
    runner = _in_jupyter() if mode == "jupyter" else PlainPython
    if mode == "browser":
        sys.meta_path.insert(0, _Portable)
        sys.addaudithook(_refuse_the_impossible)
    trial = _Trial(Path(log))
    for each in pages:
        trial.run(each, runner)
