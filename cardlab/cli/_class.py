"""`cardlab class`: run a live class, or list or delete those that are kept."""

import argparse
import asyncio
import ipaddress
import socket
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from cardlab.classroom.lessons.shelf import Shelf
from cardlab.classroom.room import Room
from cardlab.classroom.server import Server
from cardlab.classroom.store import CannotOpen, Damaged, Store, class_names, delete, folder, path_of
from cardlab.cli._errors import CommandError
from cardlab.cli._files import shipped_notebooks
from cardlab.cli._open_files import most_sockets
from cardlab.cli._ports import listen, own_addresses
from cardlab.cli._terminal import run_until_stopped, set_verbose
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import unknown

_USUAL_PORT = 8800
_LONGEST_NAME = 40
# Where a school's network is most likely to be. Virtual networks favour 172.16.


def run_class(
    name: str,
    notebooks: Path,
    listener: socket.socket,
    *,
    browser: bool,
    verbose: bool,
    own: Sequence[Path] = (),
) -> None:
    set_verbose(verbose)
    host, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(host).is_unspecified
    reachable = own_addresses() if everywhere else [host]
    address, *others = [f"http://{each}:{port}/" for each in reachable or ["127.0.0.1"]]
    shelf = _checked_shelf(notebooks, own)  # first, for a game in progress may be a notebook's
    store = _opened(name)
    room = Room(store, notebooks, address)
    room.shelf = shelf
    server = Server(room, most_sockets())
    private = f"http://{'127.0.0.1' if everywhere else host}:{port}/teacher#{store.secret}"
    if ipaddress.ip_address(host).is_loopback or not reachable:
        print("Only this computer can reach the class, so students’ phones cannot join.")
    else:
        print("Listening on the local network: anyone on it who has the class code can join.")
    print(f"Students go to {address} and type the code {store.code}")
    if others:
        print(f"If that address does not work, try {' or '.join(others)} (choose with --host).")
    if room.crowding:
        print(room.crowding)
    print(f"The class is kept in {store.path}\nThis link is private. Keep it off the projector:")
    if browser:
        threading.Thread(target=webbrowser.open, args=(private,), daemon=True).start()
    try:
        asyncio.run(server.run(listener, run_until_stopped("The teacher’s page", private)))
    finally:
        store.close()
    if room.deleted:
        _delete(store.path, store.name)


def _checked_shelf(notebooks: Path, own: Sequence[Path]) -> Shelf:
    try:
        shelf = Shelf(notebooks, own)
    except Refusal as reason:
        raise CommandError(str(reason)) from None
    for name in shelf.own():
        print(f"Trying {Path(name).name}.ipynb", flush=True)
        try:
            shelf.read(name)
        except Refusal as failure:
            print(f"  {failure}\n  Mend it and save it. The class need not be started again.")
    return shelf


def list_classes() -> None:
    print("\n".join(class_names()) or f"There are no classes in {folder()} yet.")


def delete_class(name: str) -> None:
    if not path_of(name).exists():
        raise CommandError(unknown("class", name, class_names()))
    try:
        Store(path_of(name)).close()  # it may be in use
    except Damaged:
        pass
    except CannotOpen as reason:
        raise CommandError(str(reason)) from None
    _delete(path_of(name), name)


def _delete(path: Path, name: str) -> None:
    delete(path)
    print(f'The class "{name}" is deleted.')


def _opened(name: str) -> Store:
    name = " ".join(name.split())
    if not 0 < len(name) <= _LONGEST_NAME:
        raise CommandError(f'A class’s name has 1 to {_LONGEST_NAME} characters, like "Year 9".')
    try:
        return Store(path_of(name))
    except CannotOpen as reason:
        raise CommandError(str(reason)) from None


def run(args: argparse.Namespace) -> None:
    if args.list:
        list_classes()
    elif args.delete:
        delete_class(args.delete)
    else:
        with listen(args.port, usual=_USUAL_PORT, host=args.host) as listener:
            notebooks = shipped_notebooks()
            run_class(
                args.name,
                notebooks,
                listener,
                browser=args.browser,
                verbose=args.verbose,
                own=args.notebooks,
            )
