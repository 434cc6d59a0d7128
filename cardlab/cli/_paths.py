"""Give the paths on a command line the meaning that a Unix shell would. Windows' shells do not."""

import argparse
import glob
import os
import sys
from pathlib import Path

from cardlab.files.names import is_reserved
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

_OVERWRITTEN = ("out",)  # a wildcard must never choose which file is lost
_ADVICE = (
    "Choose another name. It must not be a device's, such as CON or AUX, end with a dot or "
    'a space, or hold any of < > : " | ? *'
)


def expand_paths(args: argparse.Namespace) -> None:
    """Replace each `~`, `*` and `?` in the arguments that are paths."""
    for option, given in vars(args).items():
        if isinstance(given, Path):
            found = [_checked(_at_home(given))] if option in _OVERWRITTEN else _matches(given)
            if len(found) > 1:
                raise Refusal(f"{given} matches {counted(len(found), 'name')}. Give just one.")
            setattr(args, option, found[0])
        elif isinstance(given, list) and all(isinstance(each, Path) for each in given):
            setattr(args, option, [path for each in given for path in _matches(each)])


def _matches(given: Path) -> list[Path]:
    path = _at_home(given)
    if {"*", "?"}.isdisjoint(str(path).removeprefix(path.drive)) or os.path.lexists(path):
        return [_checked(path)]
    pattern = str(path).replace("[", "[[]")  # brackets are ordinary in a folder's name
    if found := sorted(glob.glob(pattern)):  # noqa: PTH207 (Path.glob takes hidden files too)
        return [_at_home(Path(each)) for each in found]
    raise Refusal(f"Nothing matches {path.absolute()}. Check the folder and the spelling.")


def _at_home(path: Path) -> Path:
    if sys.platform == "win32":
        path = Path(str(path).removesuffix('"'))  # how "My folder\" reaches a program
    if not str(path).startswith("~"):
        return path
    # Such a name may be a file's own, as with Office's ~$marks.xlsx.
    return Path(path if os.path.lexists(path) else os.path.expanduser(path)).absolute()  # noqa: PTH111


def _checked(path: Path) -> Path:
    """Windows would write aux.csv to a device, and 9:30.csv to a hidden part of a file named 9."""
    if sys.platform == "win32":
        for name in path.parts:
            if name not in (path.anchor, "..") and is_reserved(name):
                raise Refusal(f"Windows cannot call a file or folder {name}. {_ADVICE}")
    return path
