"""Serve a folder of notebooks as a web app, with standalone Voila."""

import asyncio
import shutil
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from cardlab.cli._files import HOME_PAGE
from cardlab.cli._jupyter import ThisPython, use_cardlab_files
from cardlab.cli._kernels import Kernels
from cardlab.cli._site import add_site, site_in
from cardlab.cli._templates import CompileOnce
from cardlab.cli._terminal import run_until_stopped, set_verbose
from cardlab.cli._voila_handlers import LeaveHandler, PageHandler

# How long a kernel outlives a page that vanished without a word. An open page keeps its kernel.
ABANDONED_SECONDS = 120
# An idle page frees its own kernel much sooner, unless the browser has frozen it.
IDLE_SECONDS = 2 * 60 * 60


def serve_app(
    folder: Path,
    listener: socket.socket,
    *,
    base_url: str = "/",
    max_kernels: int | None = None,
    public: bool = False,
    spare_kernels: int = 0,
    browser: bool = False,
    verbose: bool = False,
    abandoned_seconds: int = ABANDONED_SECONDS,
    idle_seconds: int = IDLE_SECONDS,
) -> None:
    """Serve the notebooks in `folder` until the user stops the server.

    `base_url` starts and ends with "/". Only a `public` app answers to other host names.
    Spare kernels are started before their pages are asked for, and count towards the cap.
    """
    set_verbose(verbose)
    use_cardlab_files()
    config = _config(folder, base_url, public, abandoned_seconds)
    config.Kernels = Config(most=max_kernels, spares=spare_kernels, idle_seconds=idle_seconds)
    app = _App.instance(config=config)
    app.initialize([])
    asyncio.run(_serve(app, listener, browser))


def _config(folder: Path, base_url: str, public: bool, abandoned_seconds: int) -> Config:
    return Config(
        Voila=Config(
            root_dir=str(folder),
            base_url=base_url,
            config_file_paths=[],  # a voila.json meant for some other app must not change this one
            # A private app answers only to this machine's names, whatever a DNS record may claim.
            tornado_settings={
                "allow_remote_access": public,
                "cardlab_embeds": True,
                "jinja_template_vars": {"site": site_in(folder)},
            },
        ),
        VoilaConfiguration=Config(
            template="cardlab",
            allow_template_override="NO",
            allow_theme_override="NO",
            show_tracebacks=True,
            kernel_spec_manager_class=ThisPython,
            multi_kernel_manager_class=Kernels,
            page_config_hook=add_site,
        ),
        # A restarted kernel would have none of its page's widgets, so let the page see it gone.
        KernelRestarter=Config(restart_limit=0),
        VoilaExporter=Config(preprocessors=[CompileOnce]),
        MappingKernelManager=Config(
            cull_idle_timeout=abandoned_seconds,
            cull_interval=max(1, abandoned_seconds // 4),
        ),
    )


class _App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[tuple[Any, ...]]:
        ours = {TornadoVoilaHandler: PageHandler, VoilaShutdownKernelHandler: LeaveHandler}
        home = {"url": f"{self.base_url}voila/render/{HOME_PAGE}", "permanent": False}
        handlers = [
            (pattern, RedirectHandler, home)
            if handler is TornadoVoilaTreeHandler
            else (pattern, ours.get(handler, handler), *options)
            for pattern, handler, *options in super().init_handlers()
        ]
        return [*handlers, (f"(?:{self.base_url.rstrip('/')}|/)", RedirectHandler, home)]

    def listen(self) -> None:
        """Leave the socket and the event loop to `_serve`."""


async def _serve(app: _App, listener: socket.socket, browser: bool) -> None:
    app.start()
    server = HTTPServer(app.app)
    warming = asyncio.create_task(app.kernel_manager.keep_spares())
    try:
        host, port = listener.getsockname()
        address = f"http://{host}:{port}{app.base_url}"
        listener.setblocking(False)
        server.add_socket(listener)
        if browser:  # in a thread, because opening some browsers waits until they close
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await run_until_stopped("cardlab", address)
    finally:
        server.stop()
        warming.cancel()
        await app.kernel_manager.shutdown_all(now=True)
        shutil.rmtree(app.connection_dir, ignore_errors=True)
