"""How any host lets a browser keep a screen's work. static/keeping.js is the other half."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardlab.files.records import shaped
from cardlab.text.refusal import Refusal
from cardlab.ui.screen import Browser, Download, Screen, log

_AFRESH = "The work that was kept here could not be used, so this part starts afresh."


class Keeper:
    """Stands between a host and its screen, with the same `describe` and `handle`."""

    def __init__(
        self, screen: Screen, work_id: str, upgraded: Callable[[Any], Any] = lambda kept: kept
    ) -> None:
        """`upgraded` puts what an earlier release kept into today's form."""
        self._screen, self._id, self._upgraded = screen, work_id, upgraded
        self._answered: object = None  # the last request to restore

    def handle(self, message: object) -> Download | None:
        if isinstance(message, dict) and "restore" in message:
            self._restore(message["restore"], message.get("request"))
            return None
        if isinstance(message, dict) and "browser" in message:
            with suppress(ValueError):
                self._screen.browser = shaped(Browser, message["browser"])
        return self._screen.handle(message)

    def describe(self) -> dict[str, Any]:
        description = self._screen.describe()
        keeps = self._id and self._screen.work_query is not None
        return description | self.work() if keeps else description

    def _restore(self, text: Any, request: object) -> None:
        if request == self._answered:  # a slow answer was asked for again
            return
        self._answered = request
        try:
            self._screen.restore(self._upgraded(json.loads(text)))
        except Exception as error:  # storage may hold anything
            log.debug("Kept work was not restored.", exc_info=error)
            self._screen.problem = f"{_AFRESH} {error}" if isinstance(error, Refusal) else _AFRESH
        else:
            self._screen.turn += 1  # a click that is on its way was meant for what has gone

    def work(self) -> dict[str, Any]:
        """What is added to each description."""
        work = {"id": self._id, "parts": [*self._screen.parts], "answered": self._answered}
        work["apart"] = self._screen.keeps_apart
        if self._screen.work_query:
            work["query"] = self._screen.work_query
        try:
            work["done"], work["tasks"] = self._screen.progress()
            kept = self._screen.keep()
            # As text, since a browser would round a large whole number.
            text = None if kept is None else json.dumps(kept, separators=(",", ":"))
        except Exception:
            log.exception("%s could not keep its work.", type(self._screen).__name__)
            return {"work": work | {"failed": True}, "kept": None}
        return {"work": work, "kept": text}
