"""The commands that serve notebooks or a published folder: the app, `lab`, `serve` and `hub`.

Each imports its server last, so that a mistake gets its answer at once.
"""

import argparse
import asyncio
import ipaddress
import json
import os
import re
import secrets
import socket
import sys
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RedirectHandler, StaticFileHandler

from cardlab.hosts.serving import (
    APP_PORT,
    LAB_PORT,
    listen,
    local_address,
    run_until_stopped,
    set_up_process,
    shared_addresses,
)
from cardlab.lessons.contents import (
    HOME_PAGE,
    NOTEBOOKS,
    SITE_RECORD,
    TEACHERS_PAGES,
    copy_missing,
    files_in,
    site_notebooks,
)
from cardlab.publish.folder import is_static
from cardlab.results import class_file
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed

_TILE = {
    "title": "cardlab",
    "path_info": f"voila/render/{HOME_PAGE}",
    "icon_path": str(Path(__file__).with_name("icon.svg")),
}
_IDLE_SECONDS = 600  # for a kernel whose page has gone


def app(args: argparse.Namespace) -> None:
    with listen(args.port, usual=APP_PORT) as listener:
        from cardlab.cli._actions import Actions
        from cardlab.hosts.voila.app import serve_app

        print("This link opens the teacher’s pages too. Keep it off the projector.", flush=True)
        with closing(Actions()) as actions:
            shown, key = {"browser": args.browser, "verbose": args.verbose}, _own_key()
            serve_app(NOTEBOOKS, listener, teacher_key=key, is_own=True, actions=actions, **shown)


def _own_key() -> str:
    """The key to this account's app. It is kept, so that a bookmark works after a restart."""
    file, key = class_file.folder().with_name("teacher-key"), secrets.token_hex(16)
    with suppress(OSError):  # with nowhere to write, it lasts for this run
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        if re.fullmatch(rb"[0-9a-f]{32}", kept := file.read_bytes()):
            return kept.decode()
        file.write_bytes(key.encode())
    return key


def lab(args: argparse.Namespace) -> None:
    with listen(args.port, usual=LAB_PORT) as listener:
        folder = args.folder.absolute()
        copy_missing(files_in(NOTEBOOKS), folder)
        print(f"Your notebooks are in {folder}", flush=True)

        from cardlab.hosts.jupyter.server import serve_lab

        serve_lab(folder, listener, browser=args.browser, verbose=args.verbose)


def serve(args: argparse.Namespace) -> None:
    static = args.folder and is_static(args.folder.absolute())
    folder = args.folder.absolute() if static else site_notebooks(args.folder)
    with listen(args.port, usual=APP_PORT, host=args.host) as listener:
        who = audience(listener, args.base_url, args.behind_proxy)
        if static:
            print(who)
            set_up_process(args.verbose)
            asyncio.run(_serve_files(folder, listener, args.base_url))
            return
        from cardlab.hosts.voila.app import serve_app
        from cardlab.hosts.voila.capacity import pages_allowed

        most = pages_allowed(args.max_kernels)
        print(f"Up to {counted(most, 'page')} can be open at once (--max-kernels).")
        print(who, flush=True)
        serve_app(
            folder,
            listener,
            base_url=args.base_url,
            max_kernels=most,
            spare_kernels=args.spare_kernels,
            public=args.behind_proxy or not ipaddress.ip_address(args.host).is_loopback,
            teacher_key=_teachers_key(folder, local_address(listener, args.base_url)),
            verbose=args.verbose,
        )


def audience(listener: socket.socket, base_url: str, behind_proxy: bool) -> str:
    """Say who can open the site."""
    if ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        if behind_proxy:
            return "Anyone who can reach your proxy can open it."
        return "Only this computer can open it. To let others in, add --host 0.0.0.0"
    if not (addresses := shared_addresses(listener, base_url)):
        return "This computer is not on a network, so phones cannot open it yet."
    first, *others = addresses
    said = f"Anyone who can reach this computer can open {first}"
    return f"{said}\nIf that address does not work, try {' or '.join(others)}" if others else said


def _teachers_key(folder: Path, address: str) -> str:
    """Make the key to the teacher's pages, if they need one, and say who can open them."""
    titles = [t for page, t in TEACHERS_PAGES.items() if (folder / f"{page}.ipynb").is_file()]
    if not titles:
        return ""
    pages = listed([f"“{title}”" for title in titles])
    if (folder.parent / SITE_RECORD).is_file():
        print(f"Every visitor can open {pages}, which you chose to publish.", flush=True)
        return ""
    key = secrets.token_urlsafe(16)
    print(f"The teacher’s link opens {pages}. Keep it off the projector:")
    print(f"  {address}teacher?key={key}", flush=True)
    return key


class _Files(StaticFileHandler):
    def parse_url_path(self, url_path: str) -> str:
        if re.search(r"(^|[/\\])\.", url_path):  # such as .git
            raise HTTPError(404)
        return super().parse_url_path(url_path)

    def set_extra_headers(self, path: str) -> None:
        never_changes = path.startswith(("app", "runtime"))
        self.set_header("Cache-Control", "max-age=31536000" if never_changes else "no-cache")

    def write_error(self, status_code: int, **details: Any) -> None:
        page = Path(self.root, "404.html")
        self.finish(page.read_bytes() if status_code == 404 and page.is_file() else None)


async def _serve_files(folder: Path, listener: socket.socket, base: str) -> None:
    """A static site needs only its files handed out."""
    files = {"path": str(folder), "default_filename": "index.html"}
    routes: Any = [
        (f"{re.escape(base)}(.*)", _Files, files),
        (".*", RedirectHandler, {"url": base, "permanent": False}),
    ]
    listener.setblocking(False)
    HTTPServer(Application(routes)).add_socket(listener)
    await run_until_stopped("The static site", local_address(listener, base))


def students_files(published: Path | None) -> dict[str, bytes]:
    """A published folder's notebooks, or with None, those that `cardlab publish` would choose."""
    from cardlab.publish.choosing import for_students
    from cardlab.publish.site import Choices, gather

    if published:
        return files_in(site_notebooks(published))
    return gather(Choices("cardlab", for_students()), {}, {}).files()


def hub(args: argparse.Namespace) -> None:
    """One student's server, which JupyterHub starts."""
    if "JUPYTERHUB_API_TOKEN" not in os.environ:
        raise Refusal("JupyterHub runs this command for you. On your own, use: cardlab lab")
    if not (find_spec("jupyterhub") and find_spec("jupyter_server_proxy")):
        raise Refusal("Install cardlab with its [hub] extra, which JupyterHub needs.")
    from jupyter_core.paths import jupyter_runtime_dir

    from cardlab.hosts.jupyter.server import ThisPython, use_cardlab_files

    files, folder = students_files(args.folder), Path.home() / "cardlab-notebooks"
    (folder / HOME_PAGE).unlink(missing_ok=True)  # an old one would not list new pages
    copy_missing(files, folder)
    settings = {
        "ServerApp": {
            "root_dir": str(folder),
            "kernel_spec_manager_class": f"{ThisPython.__module__}.{ThisPython.__name__}",
        },
        "MappingKernelManager": {"cull_idle_timeout": _IDLE_SECONDS},
        "VoilaConfiguration": {"show_tracebacks": True},
        # This extension is here for its launcher tile alone, so it is given no host to proxy to.
        "ServerProxy": {"servers": {"cardlab": {"launcher_entry": _TILE}}, "host_allowlist": []},
    }
    (own := Path(jupyter_runtime_dir(), "cardlab")).mkdir(parents=True, exist_ok=True)
    (own / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    use_cardlab_files(own)
    os.chdir(folder)  # where the settings look for the files that a site may hand out
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterhub.singleuser"])
