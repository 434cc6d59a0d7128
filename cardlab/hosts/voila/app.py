"""Serve a folder of notebooks as a web app, with standalone Voila."""

import asyncio
import os
import secrets
import shutil
import socket
from collections.abc import Callable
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
from cardlab.hosts.jupyter.server import ThisPython, use_cardlab_files
from cardlab.hosts.serving import local_address, run_until_stopped, set_up_process
from cardlab.hosts.voila.capacity import QueueingServer, pages_allowed
from cardlab.hosts.voila.desk import TOKEN_HEADER, ActionsHandler
from cardlab.hosts.voila.handlers import (
    VISITOR_HEADER,
    Files,
    LeaveHandler,
    NoSuchPage,
    PageHandler,
    TeachersKernels,
    TeachersLink,
    end_failed_pages,
)
from cardlab.hosts.voila.kernels import Kernels
from cardlab.hosts.voila.page import AsLesson, add_site, lesson_settings, site_in
from cardlab.hosts.voila.static_files import LIGHT_HANDLERS, SCREENS, ScreensModule, stamp_of
from cardlab.lessons.contents import HOME_PAGE

# How long a kernel outlives a page that vanished without a word. An open page keeps its kernel.
ABANDONED_SECONDS = 120
# An idle page frees its own kernel much sooner, unless the browser has frozen it.
IDLE_SECONDS = 2 * 60 * 60
_START_SECONDS = 300  # for a kernel, while a whole class's are starting on one laptop


def serve_app(
    folder: Path,
    listener: socket.socket,
    *,
    base_url: str = "/",
    max_kernels: int | None = None,
    public: bool = False,
    spare_kernels: int = 1,
    teacher_key: str = "",
    is_own: bool = False,
    actions: Callable[[Any], Any] | None = None,
    browser: bool = False,
    verbose: bool = False,
) -> None:
    """Serve the notebooks in `folder` until the user stops the server.

    `base_url` starts and ends with "/". Only a `public` app answers to other host names.
    Spare kernels are started before their pages are asked for, and count towards the cap.
    With a `teacher_key`, the teacher's pages open only after a visit to `teacher?key=KEY`.
    In someone's own app that is the link to open, and the gradebook has the classes on the disk.
    `actions` answers what the desk asks for, such as a live class: see desk.py.
    """
    set_up_process(verbose)
    use_cardlab_files()
    end_failed_pages()
    settings = {
        # A private app answers only to this machine's names, whatever a DNS record may claim.
        "allow_remote_access": public,
        "websocket_compression_options": {"compression_level": 3},
        "cardlab_embeds": True,
        "cardlab_port": listener.getsockname()[1],
        "cardlab_teacher_key": teacher_key,
        "cardlab_is_own": is_own,
        "cardlab_token": secrets.token_urlsafe(32),
        "cardlab_locked": (locked := bool(teacher_key) and not is_own),
        "jinja_template_vars": {"site": site_in(folder, locked), "is_own": is_own},
    }
    config = Config(
        Voila=Config(
            root_dir=str(folder),
            base_url=base_url,
            tornado_settings=settings,
            authorizer_class=TeachersKernels,
            config_file_paths=[],  # a voila.json meant for some other app must not change this one
        ),
        VoilaConfiguration=Config(
            lesson_settings(folder),
            allow_template_override="NO",
            allow_theme_override="NO",
            show_tracebacks=True,
            kernel_spec_manager_class=ThisPython,
            multi_kernel_manager_class=Kernels,
            page_config_hook=_page_config,
            http_header_envs=[VISITOR_HEADER, TOKEN_HEADER],
        ),
        VoilaExecutor=Config(startup_timeout=_START_SECONDS),
        # A restarted kernel would have none of its page's widgets, so let the page see it gone.
        KernelRestarter=Config(restart_limit=0),
        VoilaExporter=Config(preprocessors=[AsLesson]),
        Kernels=Config(
            most=pages_allowed(max_kernels),
            spares=spare_kernels,
            idle_seconds=IDLE_SECONDS,
            cull_idle_timeout=ABANDONED_SECONDS,
            cull_interval=max(1, ABANDONED_SECONDS // 4),
        ),
    )
    app = _App.instance(config=config)
    app.initialize([])
    stamp = stamp_of([*app.static_paths, *app.labextensions_path])
    app.tornado_settings["cardlab_stamp"] = stamp
    app.tornado_settings["cardlab_actions"] = actions  # a Config would make a copy of it
    os.environ[SERVED_AT] = f"{base_url}{SCREENS}?v={stamp}"
    path = f"{base_url}teacher?key={teacher_key}" if is_own else base_url
    asyncio.run(_serve(app, listener, path, browser))


def _page_config(config: dict[str, Any], settings: dict[str, Any], **_: object) -> dict[str, Any]:
    """A page's settings, with addresses that a browser may keep."""
    folders = ("fullStaticUrl", "fullLabextensionsUrl")
    stamped = {key: f"{config[key]}/{settings['cardlab_stamp']}" for key in folders}
    return add_site(config, settings) | stamped | {"screensUrl": os.environ[SERVED_AT]}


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
        # Set homework cannot tell this server's bare address from a static site's.
        page = {"url": f"{self.base_url}voila/render/{{0}}.ipynb", "permanent": False}
        return [
            (rf"{self.base_url}(open|(?:lessons|own)/.+)\.html", RedirectHandler, page),
            *handlers,
            (f"(?:{self.base_url.rstrip('/')}|/)", RedirectHandler, home),
            (f"{self.base_url}teacher/?", TeachersLink),
            (f"{self.base_url}{SCREENS}", ScreensModule),
            ("/actions", ActionsHandler),
            (".*", NoSuchPage),
        ]

    def listen(self) -> None:
        """Leave the socket and the event loop to `_serve`."""


async def _serve(app: _App, listener: socket.socket, path: str, browser: bool) -> None:
    app.start()
    app.app.add_transform(GZipContentEncoding)  # for pages, a piece at a time as they stream
    admitting = asyncio.create_task(QueueingServer(app.app).admit(listener))
    warming = asyncio.create_task(app.kernel_manager.keep_spares())
    try:
        await run_until_stopped("cardlab", local_address(listener, path), browser)
    finally:
        admitting.cancel()
        warming.cancel()
        await app.kernel_manager.shutdown_all(now=True)
        # A page that is loading takes being cancelled for one cell's failure, and runs the next.
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=0.1)
        shutil.rmtree(app.connection_dir, ignore_errors=True)
