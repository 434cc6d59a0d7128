"""Watching someone's own function: what it does as it runs, and what it can reach."""

import pickle
import random
import sys
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from dis import opmap
from functools import lru_cache, partial
from gc import get_referents
from itertools import islice
from types import BuiltinMethodType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

NOT_IN_SETS = (
    "A random quantity has no value until the cards are dealt, so a set or a dictionary cannot "
    "look it up. For `x in {1, 2}`, write x.isin([1, 2]); for a dictionary, "
    "x.map(lambda value: table[value]); and for len(set(...)), hand.distinct() or "
    "cl.combine(lambda *values: len(set(values)), a, b, c). In a step, roll first and do the rest "
    "in a function: cl.roll(cl.DIE).map(lambda value: ...)."
)
_MOST_LOOKED_AT, _MOST_ITEMS = 300, 30
_RANDOM_NAMES = frozenset(["random", "secrets", "urandom", "default_rng", "uuid4", "rvs"])
_RANDOM_MODULES = ("random", "secrets", "numpy.random")
_STORES = frozenset(opmap[name] for name in ("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR"))


@dataclass(slots=True)
class Call:
    """One call of someone's function."""

    met: dict[Any, Any] | None  # the functions met inside it, or None if the call is only a check
    may_roll: bool = False  # whether it is a step, which may put a quantity in a set
    hashed: list[Any] = field(default_factory=list)  # quantities
    in_sets: list[Any] = field(default_factory=list)  # that became quantities themselves
    pretended: tuple[Any, ...] = ()  # a value for each different quantity that it will hash
    values: dict[int, Any] = field(default_factory=dict)  # the same, by the quantity's id
    hashed_a_decimal: bool = False
    matches: int = 0  # how often a decimal equalled a number of the function's own

    def hash_of(self, quantity: Any) -> int:
        self.hashed.append(quantity)
        if id(quantity) not in self.values and len(self.values) < len(self.pretended):
            self.values[id(quantity)] = self.pretended[len(self.values)]
        return hash(self.values.get(id(quantity), id(quantity)))


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def is_ours(frame: FrameType) -> bool:
    """Whether this is cardlab's code, or a part of Python that cardlab called, such as Counter."""
    while (package := package_of(frame)) in sys.stdlib_module_names and frame.f_back:
        frame = frame.f_back
    return package == "cardlab"


class Reach(NamedTuple):
    may_draw: bool = False
    may_change: bool = False
    generators: tuple[Any, ...] = ()  # numpy's


def reach_of(function: object) -> Reach:
    """Follows the names in its code. This only says how closely to watch it, so it errs on yes."""
    names: set[str] = set()
    may_draw = may_change = False
    generators, seen, queue = [], set(), [function]
    for each in islice(queue, _MOST_LOOKED_AT):
        if id(each) in seen or isinstance(each, str | int | float):
            continue
        seen.add(id(each))
        module = each.__name__ if isinstance(each, ModuleType) else _module_of(each)
        if module in _RANDOM_MODULES or module.startswith("numpy.random."):
            may_draw = True
            generators += [each] * isinstance(each, _numpys())
        elif isinstance(each, FunctionType):
            if not module.startswith("cardlab."):
                used, stores = _read(each.__code__)
                names |= used
                may_change |= stores
                queue += [each.__globals__[name] for name in used if name in each.__globals__]
                queue += [*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values()]
                queue += get_referents(*each.__closure__ or ())
        elif isinstance(each, MethodType | BuiltinMethodType | partial):
            queue += get_referents(each)
        elif isinstance(each, tuple | list | set | dict | deque):
            may_change |= not isinstance(each, tuple)
            queue += islice(each.values() if isinstance(each, dict) else each, _MOST_ITEMS)
        elif module != "cardlab" and not module.startswith("cardlab."):
            may_draw |= isinstance(each, random.Random)
            may_change |= not isinstance(each, ModuleType | type)
            own = {} if isinstance(each, ModuleType) else vars(type(each))
            for found in (getattr(each, "__dict__", {}), own):
                queue += [found[n] for n in (*names, "__call__", "__wrapped__") if n in found]
            if not isinstance(each, ModuleType | type):
                queue += islice(getattr(each, "__dict__", {}).values(), _MOST_ITEMS)
    return Reach(may_draw or not _RANDOM_NAMES.isdisjoint(names), may_change, tuple(generators))


def _module_of(thing: object) -> str:
    named = isinstance(thing, type) or (callable(thing) and not hasattr(thing, "__self__"))
    return str(getattr(thing if named else type(thing), "__module__", ""))


def _numpys() -> tuple[type, ...]:
    module = sys.modules.get("numpy.random")
    return (module.Generator, module.RandomState) if module else ()


@lru_cache(maxsize=256)
def _read(code: CodeType) -> tuple[frozenset[str], bool]:
    """The names in some code, and whether it stores anything that outlasts it."""
    inner = [_read(each) for each in code.co_consts if isinstance(each, CodeType)]
    stores = not _STORES.isdisjoint(code.co_code[::2]) or any(each[1] for each in inner)
    return frozenset(code.co_names).union(*(each[0] for each in inner)), stores


def watched(work: Callable[[], Any], reach: Reach) -> tuple[Any, bool]:
    """What some work gives, and whether it drew a random number that it did not seed itself."""
    import numpy.random

    def states() -> bytes:
        return pickle.dumps((numpy.random.get_state(legacy=False), reach.generators))

    seeded, drawn, here = [], [], sys._getframe()

    def notice(frame: FrameType, event: str, called: Any) -> None:
        if event != "c_call":
            return
        owner = getattr(called, "__self__", None)
        if isinstance(owner, random.Random) and called.__name__ == "seed":
            seeded.extend([owner] * (frame.f_locals.get("a") is not None))
        elif isinstance(owner, random.Random) or called.__name__ == "urandom":
            drawn.append(owner not in seeded and _is_theirs(frame, here))

    before, profiler = states(), sys.getprofile()
    can_listen = profiler is None or callable(profiler)  # cProfile could not be put back
    if can_listen:
        sys.setprofile(notice)
    try:
        result = work()
    finally:
        if can_listen:
            sys.setprofile(profiler)
    return result, any(drawn) or states() != before


def _is_theirs(frame: FrameType | None, watcher: FrameType) -> bool:
    """Not a draw by cardlab on the function's behalf, nor by a module that is being imported."""
    while frame and frame is not watcher:
        if package_of(frame) in ("cardlab", "importlib"):
            return False
        frame = frame.f_back
    return True
