"""Runs a notebook's cells with magics and `display`, in a shell apart from any that is running."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import comm
from IPython.core.builtin_trap import BuiltinTrap
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from cardlab.lessons.plain_python import PlainPython


class _Guest(InteractiveShell):
    """Leaves out the steps by which a shell takes over the process."""

    def _nothing(self, *given: Any, **named: Any) -> None:
        pass

    init_sys_modules = init_prompts = init_virtualenv = enable_gui = _nothing

    def init_builtins(self) -> None:
        self.builtin_trap = BuiltinTrap(shell=self)


class WithIPython(PlainPython):
    @contextmanager
    def running(self) -> Iterator[None]:
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Any = _Guest(user_ns=self.names, config=config)  # type: ignore[no-untyped-call]
        self._shell = shell
        atexit.unregister(shell.atexit_operations)
        self.names["display"] = display
        self._format = shell.display_formatter.format
        shell.display_formatter.format = self._catch
        shell.display_pub.publish = lambda data, *_, **__: self.publish(data)
        shell.display_pub.clear_output = lambda wait=False: self.outputs.clear()
        with (
            patch.object(InteractiveShell, "_instance", shell),
            patch.object(comm, "create_comm", comm.DummyComm),  # no widget reaches a browser
            patch.dict(os.environ, MPLBACKEND="module://matplotlib_inline.backend_inline"),
            shell.builtin_trap,
        ):
            yield

    def run(self, source: str, name: str) -> None:
        super().run(self._shell.transform_cell(source), name)

    def _catch(self, value: object, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """IPython's `display` formats and then publishes. Only the first step sees a screen."""
        self.display(value)
        return {}, {}

    def bundle(self, value: object) -> dict[str, Any]:
        return dict(self._format(value)[0])
