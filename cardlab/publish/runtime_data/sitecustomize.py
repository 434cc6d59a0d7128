"""Run by Pyodide's Python as it starts, to start it sooner. `finish` undoes all of it.

Much of that time would go on compiling regular expressions and the methods of dataclasses. So
publishing runs the same imports, and keeps what they compile. More would go on modules that no
page uses, and those get a stand-in.
"""

import gc
import marshal
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

gc.disable()  # modules last as long as the page, so searching them for garbage is time lost

KEPT = "/lib/python{}.{}/compiled.marshal".format(*sys.version_info)
UNUSED = ("asyncio", "pyodide.webloop", "_colorize", "bz2", "lzma", "compression.zstd")

try:
    with open(KEPT, "rb") as file:  # noqa: PTH123
        compiled = marshal.loads(file.read())  # by its source
except FileNotFoundError:  # while publishing
    compiled = {}
_compiler: Any = import_module("re._compiler")
compile_pattern = _compiler.compile
held: list[object] = []


class StandIn(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def pattern_once(source: str | bytes, flags: int = 0) -> object:
    flags = int(flags)  # `re` has its own kinds of number
    if (source, flags) not in compiled:
        made = compile_pattern(source, flags)
        code = [
            int(word) for word in _compiler._code(_compiler._parser.parse(source, flags), flags)
        ]
        names = {number: name for name, number in made.groupindex.items()}
        by_number = tuple(map(names.get, range(made.groups + 1)))
        compiled[source, flags] = (made.flags, code, made.groups, dict(made.groupindex), by_number)
    return _compiler._sre.compile(source, *compiled[source, flags])


def exec_once(source: str, *names: dict[str, object]) -> None:
    if source not in compiled:
        compiled[source] = compile(source, "<string>", "exec")
    exec(compiled[source], *names)


def without_an_event_loop() -> None:
    """A page never awaits. But Pyodide makes a snapshot only if Python holds what a loop would."""
    held.append(import_module("pyodide_js._api").scheduleCallback)


def finish() -> None:
    _compiler.compile = compile_pattern
    del vars(sys.modules["dataclasses"])["exec"]
    compiled.clear()
    for name in UNUSED:
        if isinstance(sys.modules.get(name), StandIn):
            del sys.modules[name]
    gc.freeze()
    gc.enable()


_compiler.compile = pattern_once
vars(import_module("dataclasses")).update(exec=exec_once)
sys.modules.update({name: StandIn(name) for name in UNUSED})
vars(sys.modules["pyodide.webloop"]).update(_initialize_event_loop=without_an_event_loop)
