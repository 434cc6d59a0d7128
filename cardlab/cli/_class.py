"""`cardlab class`: run a live class, or list, restore or delete those that are kept."""

import argparse
import asyncio
import socket
from collections.abc import Callable, Sequence
from pathlib import Path

from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.room import Room
from cardlab.classroom.server import Server
from cardlab.hosts.serving import (
    EVERY_HOST,
    HOST,
    listen,
    local_address,
    most_sockets,
    run_until_stopped,
    set_up_process,
    shared_addresses,
)
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.class_file import (
    check_unused,
    checked_name,
    class_names,
    delete,
    folder,
    path_of,
    restore,
)
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

USUAL_PORT = 8800


def run(args: argparse.Namespace) -> None:
    if args.list:
        print("\n".join(class_names()) or f"There are no classes in {folder()} yet.")
    elif args.delete:
        _delete_unused(args.delete)
    elif args.restore:
        _restore(args.name, args.restore)
    else:
        host = args.host or (HOST if args.behind_proxy else EVERY_HOST)
        # A proxy knows one port, and on the next there may be another class.
        port = USUAL_PORT if args.behind_proxy and args.port is None else args.port
        with listen(port, usual=USUAL_PORT, host=host) as listener:
            run_class(args, listener)


def run_class(
    args: argparse.Namespace,
    listener: socket.socket,
    opened: Callable[[Room, str, list[str]], None] = lambda *_: None,
) -> None:
    """`opened` is given the room, its address on this computer, and those for students."""
    set_up_process(args.verbose)
    notebooks, base_url, behind_proxy = NOTEBOOKS, args.base_url, args.behind_proxy
    local = local_address(listener, base_url)
    addresses = [local] if behind_proxy else shared_addresses(listener, base_url) or [local]
    shelf = _checked_shelf(notebooks, args.notebooks)  # first: a game in progress may be theirs
    store = Store(path_of(checked_name(args.name)))
    room = Room(store, notebooks, addresses[0], behind_proxy=behind_proxy)
    room.shelf = shelf
    server = Server(room, most_sockets())
    opened(room, local, addresses)
    private = f"{local}teacher#{store.secret}"
    if behind_proxy:
        print(f"Students go to {base_url} on your proxy’s site, and type the code {store.code}")
    else:
        _say_where(addresses, store.code)
    if room.crowding:
        print(room.crowding)
    print(f"The class is kept in {store.path}\nThis link is private. Keep it off the projector:")
    if behind_proxy:
        print(f"Through the proxy, it is https://YOUR-SITE{base_url}teacher#{store.secret}")
    stopped = run_until_stopped("The teacher’s page", private, args.browser and not behind_proxy)
    try:
        asyncio.run(server.run(listener, stopped))
    finally:
        store.close()
    if room.deleted:
        _delete(store.path, store.name)


def _say_where(addresses: list[str], code: str) -> None:
    address, *others = addresses
    if address.startswith("http://127."):
        print("Only this computer can reach the class, so students’ phones cannot join.")
    else:
        print("Listening on the local network: anyone on it who has the class code can join.")
    print(f"Students go to {address} and type the code {code}")
    if others:
        print(f"If that address does not work, try {' or '.join(others)} (choose with --host).")


def _checked_shelf(notebooks: Path, own: Sequence[Path]) -> Shelf:
    try:
        shelf = Shelf(notebooks, own)
    except Refusal as reason:
        maybe_a_name = len(own) > 1 and not own[-1].suffix and not own[-1].exists()
        hint = " The class’s name goes before --notebooks." * maybe_a_name
        raise Refusal(f"{reason}{hint}") from None
    except OSError as error:
        raise Refusal(f"{error.filename} cannot be read ({error.strerror}).") from None
    for name in shelf.own():
        print(f"Trying {file_of(notebooks, name).name}", flush=True)
        try:
            shelf.lesson(name)
        except Refusal as failure:
            print(f"  {failure}\n  Mend it and save it. The class need not be started again.")
    return shelf


def _delete_unused(name: str) -> None:
    if not path_of(name).exists():
        raise Refusal(unknown("class", name, class_names()))
    check_unused(path_of(name))
    _delete(path_of(name), name)


def _delete(path: Path, name: str) -> None:
    delete(path)
    print(f'The class "{name}" is deleted.')


def _restore(name: str, backup: Path) -> None:
    try:
        aside = restore(backup, path_of(checked_name(name)))
    except OSError as error:
        raise Refusal(f"{error.filename or backup} cannot be used ({error.strerror}).") from None
    print(f'The class is restored from {backup}. Open it with: cardlab class "{name}"')
    if aside:
        print(f"The class as it was is kept in {aside}\nTo undo this, restore that file.")
