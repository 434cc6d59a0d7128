"""One page, in the worker. static/worker.js passes on the page's requests, and these replies."""

import json
import logging
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.outputs import Shown, shown
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import Reading
from cardlab.results.migrations.kept_work import upgraded
from cardlab.text.refusal import Refusal
from cardlab.ui.changes import changes
from cardlab.ui.keeper import Keeper
from cardlab.ui.screen import Screen, log

Json = dict[str, Any]


class Host:
    def __init__(self, notebook: str, school: str | None = None) -> None:
        """`school` is the JSON of a `School`, on a page that is in a SCORM package."""
        self._school = None
        if school:
            from cardlab.results.scorm import School  # a game's page starts sooner without it

            self._school = School(**json.loads(school))
        self._reading = Reading(Path(notebook), PlainPython(), self._open)
        self._keepers: dict[str, Keeper] = {}
        self._sent: dict[str, Json] = {}  # the last description of each screen that is shown
        self._lent = ExitStack()
        open_page.find_notebook = lambda cells: Path(notebook)

    def __enter__(self) -> "Host":
        """A click may open a data file too, so the cells' surroundings last as long as the page."""
        handler = logging.StreamHandler(sys.stderr)  # the browser's console
        log.addHandler(handler)
        self._lent.callback(log.removeHandler, handler)
        self._lent.enter_context(self._reading.surroundings())
        return self

    def __exit__(self, *error: object) -> None:
        self._lent.close()

    def answer(self, text: str, file: Any = None) -> str:
        """Both are JSON. A request names a `cell` to run, or has a `message` for a `screen`."""
        request = json.loads(text)
        if file is not None:  # an ArrayBuffer
            request["message"]["value"]["content"] = file.to_bytes()
        if "cell" in request:
            reply = self._run(request["cell"], request["showing"])
        else:
            download = self._keepers[request["screen"]].handle(request["message"])
            reply = {"download": download and download.as_json()}
        if self._school:
            reply["standings"] = self._school.standings()
        return json.dumps(reply | {"screens": self._redrawn(request.get("screen"))})

    def _open(self, recipe: Recipe) -> Screen:
        name, screen = (self._school or open_page).open_screen(recipe)
        self._keepers[name] = Keeper(screen, name, partial(upgraded, recipe.kind))
        return screen

    def _run(self, index: int, showing: list[str] | None) -> Json:
        """`showing` names the outputs that the cell has now. None means that it is hidden."""
        try:
            outputs = shown(self._reading.run(index).outputs)
            sent = [] if showing is None else [self._sendable(each, showing) for each in outputs]
        except Refusal as failure:
            log.error("A cell failed.", exc_info=failure)
            return {"failure": str(failure)}
        return {"outputs": sent}

    def _sendable(self, output: Shown | Recipe, showing: list[str]) -> Json:
        if isinstance(output, Recipe):
            name = str(output.id)
            self._sent[name] = self._keepers[name].describe()
            return {"name": name, "description": self._sent[name]}
        return {"name": output.name, "html": None if output.name in showing else output.html()}

    def _redrawn(self, used: str | None) -> dict[str, Json]:
        """Changes to the `used` screen, to any that show it, and to any that code has moved."""
        redrawn = {}
        for name, last in self._sent.items():
            recipe, screen, _ = open_page.screens[name]
            # A cell may have made the page's Hand in, and then an experiment drops its own.
            affected = recipe.shows_others or (used is None and recipe.asked)
            if name == used or affected or screen.turn != last["turn"]:
                self._sent[name] = self._keepers[name].describe()
                if name == used or self._sent[name] != last:
                    redrawn[name] = changes(last, self._sent[name])
        return redrawn
