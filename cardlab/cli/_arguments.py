"""Read the command line and start what it asks for."""

import argparse
import glob
import io
import ipaddress
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cardlab.files.names import is_reserved
from cardlab.hosts.serving import HOST
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted

MAX_KERNELS = 60  # a class of thirty, with two pages each
_OVERWRITTEN = ("out",)  # a wildcard must never choose which file is lost
_NAMING = (
    "Choose another name. It must not be a device's, such as CON or AUX, end with a dot or "
    'a space, or hold any of < > : " | ? *'
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show every title
    defaults = argparse.Namespace(port=None, browser=True, verbose=False)
    args = _parser().parse_args(argv, defaults)
    try:
        _expand_paths(args)
        # Each command is imported last, so that help and mistakes get their answer at once.
        resolve_name(f"cardlab.cli.{args.run}")(args)
    except Refusal as error:
        print(f"cardlab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:  # before the server was up, so there is nothing to stop
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    # With no defaults here, a subcommand does not undo an option given before its name.
    server = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    server.add_argument(
        "--port", type=_port, help="listen on this port and no other (0: any free port)"
    )
    server.add_argument(
        "--no-browser", dest="browser", action="store_false", help="do not open a browser"
    )
    server.add_argument("--verbose", action="store_true", help="show the server's log")

    parser = argparse.ArgumentParser(
        prog="cardlab",
        description="Learn card games and probability. With no command, open the app in a browser.",
        parents=[server],
    )
    parser.add_argument("--version", action="version", version=f"cardlab {version('cardlab')}")
    parser.set_defaults(run="_serve:app")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    about = "open JupyterLab on your own copy of the notebooks"
    lab = commands.add_parser("lab", help=about, description=about, parents=[server])
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("cardlab-notebooks"),
        metavar="DIR",
        help="where your copy lives; your edits are never overwritten (default: %(default)s)",
    )
    lab.set_defaults(run="_serve:lab")

    about = "write a folder of games, lessons and your own notebooks, to put on the web"
    _publish_options(commands.add_parser("publish", help=about, description=about))
    about = "serve the app, or a published folder, to other people"
    _serve_options(commands.add_parser("serve", help=about, description=about, parents=[server]))
    about = "run a live class: students join from their phones, and their results are pooled"
    _class_options(commands.add_parser("class", help=about, description=about, parents=[server]))
    about = "mark students' hand-ins, and write a gradebook"
    _marks_options(commands.add_parser("marks", help=about, description=about))
    about = "save a plain lesson as a notebook, to add Python to it"
    notebook = commands.add_parser("notebook", help=about, description=about)
    notebook.add_argument("file", type=Path, metavar="FILE", help="the lesson's .md file")
    notebook.set_defaults(run="_notebook:save")
    about = "start one student's server (JupyterHub runs this)"
    student = commands.add_parser("hub", help=about, description=about)
    student.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="a published folder")
    student.set_defaults(run="_serve:hub")
    return parser


def _add_list(parser: argparse.ArgumentParser, flag: str, kind: Any, word: str, about: str) -> None:
    """An option that takes several values, and may be given more than once."""
    parser.add_argument(
        flag, nargs="+", action="extend", default=[], type=kind, metavar=word, help=about
    )


def _publish_options(parser: argparse.ArgumentParser) -> None:
    parser.usage = "cardlab publish DIR [options]"
    parser.epilog = "Example: cardlab publish my-site --games triads --lessons 1-3 --title Chance"
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="the folder to write")
    about = "write plain files that any web space can hold: Python runs in the browser"
    parser.add_argument("--static", action="store_true", help=about)
    about = "as --static, with a zip for a school's own system, such as Moodle"
    parser.add_argument("--scorm", action="store_true", help=about)
    parser.add_argument("--title", default="cardlab", help="the site's title")
    _add_list(parser, "--games", str, "GAME", "names, numbers, or all")
    _add_list(parser, "--lessons", str, "LESSON", "names, numbers such as 1-3, or all")
    _add_list(parser, "--pages", str, "PAGE", "cardlab's other pages, such as the explorers")
    about = "your own notebooks and .md lessons; the files that they name come too"
    _add_list(parser, "--notebooks", Path, "FILE", about)
    _add_list(parser, "--files", Path, "PATH", "more files or folders that your notebooks need")
    about = "packages that your notebooks need but do not import"
    _add_list(parser, "--packages", _package, "NAME", about)
    parser.add_argument(
        "--show-code", action="store_true", help="show the code in your own notebooks"
    )
    parser.add_argument("--list", action="store_true", help="show what there is to choose from")
    parser.set_defaults(run="_publishing:publish")


def _serve_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="a published folder")
    parser.add_argument(
        "--host",
        type=_host,
        default=HOST,
        help="the address to listen on; 0.0.0.0 lets other computers in (default: %(default)s)",
    )
    parser.add_argument(
        "--max-kernels",
        type=partial(_count, least=1),
        default=MAX_KERNELS,
        metavar="N",
        help="how many pages can be open at once (default: %(default)s)",
    )
    parser.add_argument(
        "--spare-kernels",
        type=_count,
        default=2,
        metavar="N",
        help="how many pages to get ready before they are asked for (default: %(default)s)",
    )
    _proxy_options(parser)
    parser.set_defaults(run="_serve:serve")


def _proxy_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--base-url", type=_prefix, default="/", metavar="PATH", help="a prefix, such as /cards/"
    )
    parser.add_argument(
        "--behind-proxy", action="store_true", help="answer to the host name that a proxy passes on"
    )


def _class_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        default="My class",
        metavar="NAME",
        help="which class to open, or to make (default: %(default)s)",
    )
    parser.add_argument(
        "--host",
        type=_host,
        help="the one address to listen on (default: every address of this computer). Behind a "
        "proxy it is 127.0.0.1",
    )
    _proxy_options(parser)
    about = "your own lessons: notebooks, .md files, folders of them, or a published folder"
    _add_list(parser, "--notebooks", Path, "PATH", about)
    parser.add_argument("--list", action="store_true", help="show the classes that are kept")
    parser.add_argument("--delete", metavar="NAME", help="delete a class for good")
    about = "make the class what this backup holds; the class as it was is set aside"
    parser.add_argument("--restore", type=Path, metavar="FILE", help=about)
    parser.set_defaults(run="_class:run")


def _marks_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Example: cardlab marks hand-ins --out marks.xlsx --class-list 9a.csv"
    about = "a folder of hand-ins, a zip, files, or a form's export"
    parser.add_argument("sources", nargs="+", type=Path, metavar="FOLDER", help=about)
    about = "add them to this class's gradebook for the term, which is made if it is new"
    parser.add_argument("--class", dest="name", metavar="NAME", help=about)
    about = "the file to write: .csv, or .xlsx for the answers too (optional with --class)"
    parser.add_argument("--out", type=Path, metavar="FILE", help=about)
    about = "your own lessons, or a published folder"
    _add_list(parser, "--notebooks", Path, "PATH", about)
    about = "the class's names, to see who has not handed in"
    parser.add_argument("--class-list", type=Path, metavar="FILE", help=about)
    about = "where a question or its answer has changed, keep the marks that students were shown"
    parser.add_argument("--as-shown", action="store_true", help=about)
    parser.set_defaults(run="_marks:run", misused=parser.error)


def _host(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(HOST if text == "localhost" else text))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an IPv4 address. Give one of this computer's, or 0.0.0.0 for all."
        ) from None


def _count(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(
            f"{text!r} will not do. Give a whole number from {least} up."
        )
    return int(text)


def _prefix(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path. Give one such as /cards/.")
    return "/" + "".join(f"{part}/" for part in parts)


def _package(text: str) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    with suppress(InvalidRequirement):
        if not (package := Requirement(text)).url and not package.marker:
            return str(package)
    raise argparse.ArgumentTypeError(f"{text!r} is not a package's name, such as openpyxl.")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


def _expand_paths(args: argparse.Namespace) -> None:
    """Give `~`, `*` and `?` in paths the meaning that a Unix shell would. Windows' do not."""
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
                raise Refusal(f"Windows cannot call a file or folder {name}. {_NAMING}")
    return path
