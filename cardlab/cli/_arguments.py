"""Read the command line and start what it asks for."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from cardlab.cli._errors import CommandError
from cardlab.cli._files import copy_missing, shipped_notebooks
from cardlab.cli._ports import listen

APP_PORT = 8866
LAB_PORT = 8888


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    defaults = argparse.Namespace(port=None, browser=True, verbose=False)
    args = _parser().parse_args(argv, defaults)
    try:
        args.run(args)
    except CommandError as error:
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
    parser.set_defaults(run=_app)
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
    lab.set_defaults(run=_lab)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


# Each server is imported last, so that help and mistakes get their answer at once.


def _app(args: argparse.Namespace) -> None:
    with listen(args.port, usual=APP_PORT) as listener:
        from cardlab.cli._app import serve_app

        serve_app(shipped_notebooks(), listener, browser=args.browser, verbose=args.verbose)


def _lab(args: argparse.Namespace) -> None:
    with listen(args.port, usual=LAB_PORT) as listener:
        folder = args.folder.expanduser().absolute()
        copy_missing(shipped_notebooks(), folder)
        print(f"Your notebooks are in {folder}", flush=True)

        from cardlab.cli._lab import serve_lab

        serve_lab(folder, listener, browser=args.browser, verbose=args.verbose)
