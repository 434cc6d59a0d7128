"""What a cell expects of the process, lent to it and then put back."""

import sys
from _thread import RLock, get_ident
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from cardlab.lessons.plain_python import PlainPython

_one_at_a_time = RLock()  # a process has only one current folder


class _Stream:
    """Takes what the reading thread prints, and lets other threads' words through."""

    def __init__(self, runner: PlainPython, name: str) -> None:
        self._runner, self._name, self._real = runner, name, getattr(sys, name)
        self.thread: int | None = get_ident()

    def write(self, text: str) -> int:
        if get_ident() == self.thread:
            self._runner.write(text, self._name)
        else:
            self._real.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@contextmanager
def surroundings(folder: Path, runner: PlainPython) -> Iterator[None]:
    with _one_at_a_time, chdir(folder), _importing_from(folder), runner.running():
        out: Any = _Stream(runner, "stdout")
        err: Any = _Stream(runner, "stderr")
        try:
            with redirect_stdout(out), redirect_stderr(err):
                yield
        finally:
            out.thread = err.thread = None  # a log may have kept hold of one


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Modules beside a notebook are forgotten afterwards: another folder may use their names."""
    before, path = set(sys.modules), list(sys.path)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        new = set(sys.modules) - before
        beside = {name for name in new if (folder / f"{name}.py").is_file()}
        beside |= {name for name in new if (folder / name / "__init__.py").is_file()}
        for name in new:
            if name.partition(".")[0] in beside:
                del sys.modules[name]
        sys.path[:] = path


@contextmanager
def showing_new_figures(runner: PlainPython) -> Iterator[None]:
    """A notebook shows the figures that a cell leaves open."""
    before = _open_figures()
    try:
        yield
    finally:
        for number in sorted(_open_figures() - before):
            runner.display(sys.modules["matplotlib.pyplot"].figure(number))


def _open_figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
