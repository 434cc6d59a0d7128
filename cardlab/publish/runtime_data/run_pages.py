"""Run by Pyodide: run each page in pages.json as a visitor's browser would, beside runner.py.

A statement that fails here is dropped, and the rest of its cell is kept. So a seed still takes
effect beside an import of Matplotlib. What is left is then run afresh, as a browser will run it.
"""

import ast
import json
import shutil
import site
import sys
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any
from zipfile import ZipFile

JOB, SITE, EXTRA = Path.cwd(), Path("/site"), Path("/packages")
LIBRARY = Path(site.getsitepackages()[0])
# Audit events for what Node might allow, though a browser does not.
IMPOSSIBLE = dict.fromkeys(("os.system", "subprocess.Popen"), "it uses another program")
IMPOSSIBLE |= dict.fromkeys(("socket.connect", "socket.getaddrinfo"), "it uses the network")


def unpack(name: str, folder: Path = LIBRARY) -> None:
    if (JOB / name).exists():
        ZipFile(JOB / name).extractall(folder)
        (JOB / name).unlink()
        invalidate_caches()


def refuse_the_impossible(event: str, arguments: object) -> None:
    if event in IMPOSSIBLE:
        raise OSError(IMPOSSIBLE[event])


import_module("sitecustomize").finish()
unpack("cardlab.zip")
sys.addaudithook(refuse_the_impossible)
sys.path.append(str(JOB))
SITE.mkdir()  # or cardlab, as it is imported, would look elsewhere for its notebooks
(LIBRARY / "cardlab/notebooks").symlink_to(SITE)
runner: Any = import_module("runner")

from cardlab.hosts.pyodide import fetch_on_import  # noqa: E402
from cardlab.lessons.lesson import Lesson  # noqa: E402
from cardlab.lessons.notebook import as_bytes, from_json  # noqa: E402
from cardlab.lessons.plain_python import PlainPython  # noqa: E402


class Trimming(PlainPython):
    """Runs a statement at a time, and keeps those that work."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: dict[str, str] = {}  # by the source of each cell that has lost any
        self.reasons: dict[str, str] = {}  # likewise, unless it has lost only imports
        self._lost = {"get_ipython": "it has a % or ! line"}  # why each name is missing

    def run(self, source: str, name: str) -> None:
        try:
            lines = [*statements(source)]
        except SyntaxError as error:
            self.kept[source], self.reasons[source] = "", self._why(error)
            return
        kept = [line for line in lines if self._works(line, source, name)]
        if kept != lines:
            quiet = lines[-1] not in kept or source.rstrip().endswith(";")
            self.kept[source] = "\n".join([*map(ast.unparse, kept), *["pass"] * quiet])

    def _works(self, line: ast.stmt, source: str, name: str) -> bool:
        try:
            super().run(f"{ast.unparse(line)}\npass", name)
        except (Exception, SystemExit) as error:
            why = self._why(error)
            if isinstance(line, ast.Import | ast.ImportFrom):
                lost = [line.names[0].asname or line.names[0].name.partition(".")[0]]
            else:
                lost = [each.id for each in ast.walk(line) if isinstance(each, ast.Name)]
                self.reasons.setdefault(source, why)
            self._lost |= dict.fromkeys(lost, why)
            return False
        return True

    def _why(self, error: BaseException) -> str:
        if isinstance(error, ModuleNotFoundError) and error.name:
            return f"it needs {error.name.partition('.')[0]}"
        if name := getattr(error, "name_from", None):  # that a module lacks
            return f"it needs {name}"
        if isinstance(error, NameError) and (why := self._lost.get(error.name or "")):
            return why
        reason = getattr(error, "reason", error)  # urllib wraps it
        return str(reason) if str(reason) in IMPOSSIBLE.values() else f"it fails there: {error}"


def statements(source: str) -> Iterator[ast.stmt]:
    """With an import for each name, since one line often has cardlab and Matplotlib."""
    for line in ast.parse(source).body:
        if isinstance(line, ast.Import):
            yield from (ast.Import([name]) for name in line.names)
        elif isinstance(line, ast.ImportFrom):
            yield from (ast.ImportFrom(line.module, [name], line.level) for name in line.names)
        else:
            yield line


def run_afresh(page: str, lesson: Lesson, python: PlainPython, compare: bool = True) -> Any:
    """An earlier run may have changed the files, or imported them."""
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith((f"{SITE}/", f"{EXTRA}/")):
            del sys.modules[name]
    shutil.rmtree(SITE, ignore_errors=True)
    ZipFile(JOB / "site.zip").extractall(SITE)
    (SITE / page).parent.mkdir(parents=True, exist_ok=True)
    (SITE / page).write_bytes(as_bytes(lesson))
    invalidate_caches()
    return runner.PageRun(page, python, SITE).run(compare=compare).facts


def run_trimmed(page: str, lesson: Lesson) -> dict[str, Any]:
    if (run := run_afresh(page, lesson, PlainPython())).faults:
        run_afresh(page, lesson, trimming := Trimming(), compare=False)
        cells = enumerate(lesson.cells)
        code = {n: c.source for n, c in cells if c.runs and not c.has("raises-exception")}
        kept = {n: trimming.kept[s] for n, s in code.items() if s in trimming.kept}
        reasons = {n: trimming.reasons[s] for n, s in code.items() if s in trimming.reasons}
        run = run_afresh(page, lesson.with_sources(kept), PlainPython())
        run.kept, run.reasons = kept, reasons
    return dict(vars(run))


fetch_on_import(json.loads((JOB / "lazy.json").read_bytes()), unpack)
for page, (book, has_packages) in json.loads((JOB / "pages.json").read_bytes()).items():
    facts = run_trimmed(page, from_json(book))
    if has_packages:  # which visitors are spared, unless they make a difference
        unpack("packages.zip", EXTRA)
        sys.path.append(str(EXTRA))
        facts["with_packages"] = run_trimmed(page, from_json(book))
        sys.path.remove(str(EXTRA))
    runner.tell(page=page, run=facts)
(JOB / "result").touch()
