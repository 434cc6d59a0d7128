"""Runs notebooks in a process of its own, and writes a line of JSON for each thing that happens.

`python -m ...trial LOG MODE PAGE...` is started by trials.py, in a throwaway copy of the site.
"""

import json
import re
import sys
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cardlab.hosts.pyodide.first_look import outputs_html
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import Reading
from cardlab.publish.probe import missing_files
from cardlab.publish.static.portable import is_portable

# Audit events, by what a browser's Python cannot do.
_IMPOSSIBLE = {
    "another program": ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.exec"),
    "a thread": ("_thread.start_new_thread", "_thread.start_joinable_thread"),
    "the network": ("socket.connect", "socket.getaddrinfo", "socket.bind"),
}


class _Trial:
    def __init__(self, log: Path) -> None:
        self._log = log.open("a", encoding="utf-8", buffering=1)
        self._home = Path.cwd()

    def note(self, **event: Any) -> None:
        self._log.write(json.dumps(event) + "\n")

    def note_error(self, error: BaseException) -> None:
        said = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
        missing = list(missing_files(error, self._home))
        self.note(error=type(error).__name__, said=said, missing=missing)

    def run(self, page: str, runner: PlainPython) -> None:
        self.note(page=page)
        self._home = Path(page).absolute().parent
        reading = Reading(Path(page), runner)
        with reading.surroundings():
            for index, cell in enumerate(reading.cells):
                if not cell.runs:
                    continue
                self.note(cell=index)
                try:
                    outputs = [*reading.run(index).outputs]
                    screens = any(isinstance(each, Recipe) for each in outputs)
                    self.note(html=outputs_html(outputs), screens=screens)
                except Exception as error:
                    self.note_error(error.__cause__ or error)
                    break
        self.note(done=sorted({name.partition(".")[0] for name in sys.modules} - _AT_START))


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
    if mode == "browser":
        resolve_name("numpy")  # first, since here it may need what it does without in a browser
        sys.meta_path.insert(0, _Portable)
        sys.addaudithook(_refuse_the_impossible)
    trial = _Trial(Path(log))
    for each in pages:
        if mode == "jupyter":
            trial.run(each, resolve_name(f"{__package__}.still:Still")(trial.note_error))
        else:
            trial.run(each, PlainPython())
