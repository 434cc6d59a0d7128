"""Read the release's snapshot, and compare what it promised with what is there now."""

import inspect
import json
from inspect import Parameter
from pathlib import Path

SNAPSHOT = Path(__file__).parent / "snapshot"
_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def released(name):
    return json.loads((SNAPSHOT / f"{name}.json").read_bytes())


def members(thing):
    """Its attributes' names, with the fields that a class only declares."""
    classes = thing.__mro__ if inspect.isclass(thing) else ()
    return {*dir(thing), *(name for each in classes for name in inspect.get_annotations(each))}


def parameters(function):
    """How to call something, as text. A default that cannot be written down becomes `...`."""
    plain = [
        each.replace(annotation=each.empty, default=_written(each.default))
        for each in inspect.signature(function).parameters.values()
    ]
    if plain and plain[0].name == "self":
        del plain[0]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=...")


def _written(default):
    simple = isinstance(default, str | int | float | tuple | None)
    return default if simple or default is Parameter.empty else ...


def _read(text):
    return list(inspect.signature(eval(f"lambda {text[1:-1]}: None")).parameters.values())


def broken_calls(before, now):
    """Each way in which a call that suited the parameters `before` could go wrong `now`."""
    old, new = _read(before), _read(now)
    by_position = [each for each in new if each.kind in _BY_POSITION]
    by_name = {each.name: each for each in new if each.kind in _BY_NAME}
    kept = set()
    for place, was in enumerate(old):
        if was.kind in _ANY_NUMBER:
            if was.kind not in [each.kind for each in new]:
                yield f"{was} is gone"
            elif was.kind is was.VAR_POSITIONAL and len(by_position) > place:
                yield f"a new parameter takes the first of {was}"
            continue
        found = []
        if was.kind in _BY_POSITION:
            found.append(by_position[place] if place < len(by_position) else None)
        if was.kind in _BY_NAME:
            found.append(by_name.get(was.name))
        if found[0] is None or found[0] is not found[-1]:
            yield f"{was.name} is gone, or has moved"
            continue
        kept.add(found[0].name)
        if was.default is not was.empty and repr(was.default) != repr(found[0].default):
            yield f"{was.name} has lost its default"
    for each in new:
        if each.name not in kept and each.default is each.empty and each.kind not in _ANY_NUMBER:
            yield f"{each.name} is required"


def broken(thing, promised):
    """Each broken promise about the attributes of a module, a class or an object.

    `promised` maps each name to its parameters, or to "" if it is only read.
    """
    for name, before in promised.items():
        if not before:
            if name not in members(thing) and not hasattr(thing, name):
                yield f"{name} is gone"
        elif not callable(found := getattr(thing, name, None)):
            yield f"{name} is gone, or cannot be called"
        else:
            yield from (f"{name}: {why}" for why in broken_calls(before, parameters(found)))
