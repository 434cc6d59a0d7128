"""Runs one of the teacher's pages in this computer's Python, as Jupyter would.

check.py starts it as `python -m cardlab.publish.run_here PAGE`.
"""

import ast
import asyncio
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets

from cardlab.lessons.repeatable import Unrepeatable, check_repeatable
from cardlab.lessons.with_ipython import WithIPython
from cardlab.publish.runner import PageRun, tell


class LikeAKernel(WithIPython):
    """Allows `await`, shows a stock widget's value, and reports errors that a widget swallows."""

    on_error: Callable[[Any], None] = print

    @contextmanager
    def running(self) -> Iterator[None]:
        with super().running(), asyncio.Runner() as self._loop:
            self._shell.showtraceback = lambda *_, **__: self.on_error(sys.exception())
            yield

    def run(self, source: str, name: str) -> None:
        self._loop.get_loop().run_until_complete(self._run(source, name))

    async def _run(self, source: str, name: str) -> None:
        code = self._shell.transform_cell(source)
        if self._shell.should_run_async(source, transformed_cell=code):
            await eval(compile(code, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), self.names)
        else:
            super().run(source, name)

    def publish(self, data: dict[str, Any]) -> None:
        if script := data.get("application/javascript"):  # Jupyter gives it its `element`
            code = re.sub("(?i)</(?=script)", r"<\\/", script)
            call = f"((element) => {{\n{code}\n}})(document.currentScript.parentElement)"
            data = {"text/html": f"<script>{call}</script>"}
        super().publish(data)

    def bundle(self, value: object) -> dict[str, Any]:
        match value:
            case ipywidgets.Output():
                return {}
            case ipywidgets.HTML():
                return {"text/html": value.value}
            case ipywidgets.Image():
                return {f"image/{value.format}": bytes(value.value)}
            case ipywidgets.Widget():
                words = [str(getattr(value, name, "")) for name in ("description", "value")]
                said = ": ".join(filter(None, words)) or type(value).__name__
                return {"text/html": f"<p>{escape(said)}</p>"}
        return super().bundle(value)


def main(page: str) -> None:
    site, before = Path.cwd(), set(sys.modules)
    os.chdir((site / page).parent)  # an exercise may read a file when it is drawn

    def run_once(draw: bool = False) -> PageRun:
        run = PageRun(page, kernel := LikeAKernel(), site)
        kernel.on_error = run.note_swallowed
        return run.run(draw=draw)

    run = run_once(draw=True)
    try:
        if not run.facts.faults:
            check_repeatable(site / page, run.reading.screens, lambda: run_once().reading.screens)
    except Unrepeatable as error:
        run.facts.faults.append(f"cell {run.cell_of.get(error.screen, 0) + 1}: {error.why}")
    files = {name: getattr(sys.modules[name], "__file__", "") for name in {*sys.modules} - before}
    modules = [name for name, file in files.items() if file and site not in Path(file).parents]
    tell(page=page, run=vars(run.facts) | {"modules": modules})


if __name__ == "__main__":
    main(sys.argv[1])
