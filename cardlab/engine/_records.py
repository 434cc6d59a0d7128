"""Frozen records that are quick to copy with changes, as a position is on every move."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, NoReturn, dataclass_transform

from cardlab.text.wording import unknown

_SAME = object()
_THAWED = {
    "__slots__": (),
    "__init__": object.__init__,
    "__setattr__": object.__setattr__,
    "__delattr__": object.__delattr__,
}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record(type):
    """Makes each of its classes a frozen dataclass with slots, and writes it a `but` method.

    `_copy` is the same as `but`, except that it never calls `__post_init__`.
    """

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        made: Any = super().__new__(cls, name, bases, namespace)
        if "__slots__" in namespace:  # dataclass makes the class a second time, to add them
            return made
        made = dataclass(frozen=True, kw_only=True, slots=True)(made)
        if "__classcell__" in namespace:  # where super() looks, which still holds the first class
            namespace["__classcell__"].cell_contents = made
        thawed = type.__new__(cls, name, (made,), _THAWED)
        made.but = made._copy = _copier(made, thawed, checks=False)
        if hasattr(made, "__post_init__"):
            made.but = _copier(made, thawed, checks=True)
        return made


def _copier(frozen: Any, thawed: type, *, checks: bool) -> Callable[..., Any]:
    """Written out field by field, as dataclass writes __init__: this is several times as quick
    as dataclasses.replace. The copy is filled in while it can still be changed, then frozen."""
    names = [field.name for field in fields(frozen)]

    def refuse(strays: dict[str, Any]) -> NoReturn:
        raise TypeError(unknown("field", next(iter(strays)), names))

    lines = [
        f"def but(_old, /, {', '.join(f'{name}=_SAME' for name in names)}, **_strays):",
        "    if _strays: _refuse(_strays)",
        "    _new = _thawed()",
        *(f"    _new.{name} = _old.{name} if {name} is _SAME else {name}" for name in names),
        "    _new.__class__ = _frozen",
        *(["    _new.__post_init__()"] if checks else []),
        "    return _new",
    ]
    scope: dict[str, Any] = {"_SAME": _SAME, "_refuse": refuse}
    scope |= {"_thawed": thawed, "_frozen": frozen}
    exec("\n".join(lines), scope)
    but: Callable[..., Any] = scope["but"]
    return but
