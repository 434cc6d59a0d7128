"""Serve a folder of notebooks as a web app, with standalone Voila."""

import asyncio
import mimetypes
import os
import shutil
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.web import GZipContentEncoding, RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from cardlab.hosts.jupyter.scripts import SERVED_AT
from cardlab.hosts.jupyter.settings import ThisPython, use_cardlab_files
from cardlab.hosts.ports import local_address
from cardlab.hosts.signals import run_until_stopped, set_verbose
from cardlab.hosts.voila.capacity import QueueingServer, pages_allowed
from cardlab.hosts.voila.errors import Files, NoSuchPage, end_failed_pages
from cardlab.hosts.voila.handlers import VISITOR_HEADER, LeaveHandler, PageHandler
from cardlab.hosts.voila.kernels import Kernels
from cardlab.hosts.voila.page import AsLesson, add_ending
from cardlab.hosts.voila.static_files import (
    LIGHT_HANDLERS,
    SCREENS,
    ScreensModule,
    screens_url,
    stamp_of,
    stamped,
)
from cardlab.hosts.voila.teacher import TeachersLink
from cardlab.hosts.web.site import add_site, served_files, site_in
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.folders import HOME_PAGE

# How long a kernel outlives a page that vanished without a word. An open page keeps its kernel.
ABANDONED_SECONDS = 120
# An idle page frees its own kernel much sooner, unless the browser has frozen it.
IDLE_SECONDS = 2 * 60 * 60
_START_SECONDS = 300  # for a kernel, while a whole class's are starting on one laptop
# Python takes these from Windows' registry, where they may be wrong, and browsers insist on them.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def serve_app(
    folder: Path,
    listener: socket.socket,
    *,
    base_url: str = "/",
    max_kernels: int | None = None,
    public: bool = False,
    spare_kernels: int | None = None,
    teacher_key: str = "",
    browser: bool = False,
    verbose: bool = False,
    abandoned_seconds: int = ABANDONED_SECONDS,
    idle_seconds: int = IDLE_SECONDS,
) -> None:
    """Serve the notebooks in `folder` until the user stops the server.

    `base_url` starts and ends with "/". Only a `public` app answers to other host names.
    Spare kernels are started before their pages are asked for, and count towards the cap.
    Unless told otherwise, cardlab's own notebooks get one, and any other folder none.
    With a `teacher_key`, the teacher's pages open only after a visit to `teacher?key=KEY`.
    """
    set_verbose(verbose)
    use_cardlab_files()
    end_failed_pages()
    for suffix, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    config = _config(folder, base_url, abandoned_seconds)
    config.Voila.tornado_settings = {
        # A private app answers only to this machine's names, whatever a DNS record may claim.
        "allow_remote_access": public,
        "websocket_compression_options": {"compression_level": 3},
        "cardlab_embeds": True,
        "cardlab_port": listener.getsockname()[1],
        "cardlab_teacher_key": teacher_key,
        "jinja_template_vars": {"site": site_in(folder, locked=bool(teacher_key))},
    }
    if spare_kernels is None:
        spare_kernels = int(folder.resolve() == NOTEBOOKS.resolve())
    most = pages_allowed(max_kernels)
    config.Kernels = Config(most=most, spares=spare_kernels, idle_seconds=idle_seconds)
    app = _App.instance(config=config)
    app.initialize([])
    stamp = stamp_of([*app.static_paths, *app.labextensions_path])
    app.tornado_settings["cardlab_stamp"] = stamp
    os.environ[SERVED_AT] = screens_url(base_url, stamp)
    asyncio.run(_serve(app, listener, browser))


def _config(folder: Path, base_url: str, abandoned_seconds: int) -> Config:
    return Config(
        Voila=Config(
            root_dir=str(folder),
            base_url=base_url,
            config_file_paths=[],  # a voila.json meant for some other app must not change this one
        ),
        VoilaConfiguration=Config(
            template="cardlab",
            allow_template_override="NO",
            allow_theme_override="NO",
            show_tracebacks=True,
            file_allowlist=served_files(folder),
            file_denylist=[],
            kernel_spec_manager_class=ThisPython,
            multi_kernel_manager_class=Kernels,
            page_config_hook=_page_config,
            prelaunch_hook=add_ending,
            http_header_envs=[VISITOR_HEADER],
        ),
        VoilaExecutor=Config(startup_timeout=_START_SECONDS),
        # A restarted kernel would have none of its page's widgets, so let the page see it gone.
        KernelRestarter=Config(restart_limit=0),
        VoilaExporter=Config(preprocessors=[AsLesson]),
        MappingKernelManager=Config(
            cull_idle_timeout=abandoned_seconds,
            cull_interval=max(1, abandoned_seconds // 4),
        ),
    )


def _page_config(config: dict[str, Any], settings: dict[str, Any], **_: object) -> dict[str, Any]:
    return stamped(add_site(config, settings), settings["cardlab_stamp"])


class _App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[tuple[Any, ...]]:
        ours = {
            TornadoVoilaHandler: PageHandler,
            VoilaShutdownKernelHandler: LeaveHandler,
            AllowListFileHandler: Files,
            **LIGHT_HANDLERS,
        }
        home = {"url": f"{self.base_url}voila/render/{HOME_PAGE}", "permanent": False}
        handlers = [
            (pattern, RedirectHandler, home)
            if handler is TornadoVoilaTreeHandler
            else (pattern, ours.get(handler, handler), *options)
            for pattern, handler, *options in super().init_handlers()
        ]
        return [
            *handlers,
            (f"(?:{self.base_url.rstrip('/')}|/)", RedirectHandler, home),
            (f"{self.base_url}teacher/?", TeachersLink),
            (f"{self.base_url}{SCREENS}", ScreensModule),
            (".*", NoSuchPage),
        ]

    def listen(self) -> None:
        """Leave the socket and the event loop to `_serve`."""


async def _serve(app: _App, listener: socket.socket, browser: bool) -> None:
    app.start()
    app.app.add_transform(GZipContentEncoding)  # for pages, a piece at a time as they stream
    admitting = asyncio.create_task(QueueingServer(app.app).admit(listener))
    warming = asyncio.create_task(app.kernel_manager.keep_spares())
    try:
        host, port = listener.getsockname()
        address = f"http://{local_address(host)}:{port}{app.base_url}"
        if browser:  # in a thread, because opening some browsers waits until they close
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await run_until_stopped("cardlab", address)
    finally:
        admitting.cancel()
        warming.cancel()
        await app.kernel_manager.shutdown_all(now=True)
        shutil.rmtree(app.connection_dir, ignore_errors=True)
