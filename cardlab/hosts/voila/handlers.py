"""Voila's request handlers, changed in three ways.

Whatever goes wrong ends in a page that says what. A page takes its kernel with it when it goes.
The teacher's pages, such as the answer keys, open only after a link that only the teacher has.
"""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import Any

import voila.handler
from jupyter_server.auth.authorizer import Authorizer
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import ApiPath, to_os_path
from nbformat import from_dict
from tornado.web import HTTPError, RequestHandler, authenticated
from voila.notebook_renderer import NotebookRenderer
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.utils import create_include_assets_functions

from cardlab.hosts.voila.desk import hand_over_token
from cardlab.lessons.contents import HOME_PAGE, TEACHERS_PAGES
from cardlab.lessons.notebook import as_json, file_for, is_lesson, load

# Voila passes this header to the kernel, where the home page and the gradebook look for it.
VISITOR_HEADER = "Cardlab-Visitor"
# Voila tells only the page which kernel it started.
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')
_GATHER_SECONDS = 0.005  # a page comes in hundreds of scraps, which compress badly one by one
_OWN_COOKIE_DAYS = 400  # the most that a browser allows
_loading: dict[str, "PageHandler"] = {}  # the pages whose cells are still running, by kernel


def _drawn(handler: RequestHandler, template: str, **values: object) -> str:
    settings, base_url = handler.settings, handler.settings["base_url"]
    page = settings["voila_jinja2_env"].get_template(template)
    shared = settings.get("jinja_template_vars", {})
    assets = create_include_assets_functions("cardlab", base_url)
    return str(page.render({**shared, **assets, **values, "base_url": base_url}))


def _cause(error: BaseException | None) -> str:
    if isinstance(error, HTTPError):
        return (error.log_message or "") % error.args if error.args else error.log_message or ""
    return f"{type(error).__name__}: {error}"[:500] if error else ""


class ErrorPages(RequestHandler):
    """Draws errors in the site's frame. An error may name a `template` of its own."""

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        usual = "503.html" if status_code == 503 else "error.html"
        template = getattr(error, "template", usual)
        self.finish(_drawn(self, template, status_code=status_code, message=_cause(error)))


class _ForTeachers(HTTPError):
    template = "teachers.html"


class NoSuchPage(ErrorPages):
    def prepare(self) -> None:
        raise HTTPError(404)


class Files(ErrorPages, AllowListFileHandler):  # type: ignore[misc]
    """Voila sends any address that does not end in .ipynb here, so most refusals are slips."""

    def write_error(self, status_code: int, **details: Any) -> None:
        if lesson := re.search(r"/voila/\w+/(.+)\.md$", self.request.path):  # see `file_for`
            self.redirect(f"{self.settings['base_url']}voila/render/{lesson[1]}.ipynb")
            return
        if status_code == 403:
            self.set_status(status_code := 404)
        super().write_error(status_code, **details)


class _Renderer(NotebookRenderer):  # type: ignore[misc]
    async def load_notebook(self, path: str) -> Any:
        file = file_for(Path(to_os_path(ApiPath(path), self.contents_manager.root_dir)))
        if file.suffix == ".ipynb" or re.search(r"(^|[/\\])\.|:|\\", path) or not is_lesson(file):
            return await super().load_notebook(path)
        return from_dict(as_json(load(file)))  # type: ignore[no-untyped-call]

    async def generate_content_generator(
        self, kernel_id: str, kernel_future: Any
    ) -> AsyncIterator[tuple[str, Any]]:
        begun = False
        try:
            async for part in super().generate_content_generator(kernel_id, kernel_future):
                begun = True
                yield part
        except Exception as error:
            cause, handler = _cause(error), self.request_handler
            logging.getLogger(__name__).error("Cannot show %s.\n%s", self.notebook_path, cause)
            handler.set_status(500)  # unless it has been sent
            template = "cut_short.html" if begun else "error.html"
            yield _drawn(handler, template, status_code=500, message=cause), None
            if client := getattr(getattr(self, "executor", None), "kc", None):
                client.stop_channels()
            if kernel_id in handler.kernel_manager:
                await handler.kernel_manager.shutdown_kernel(kernel_id, now=True)


def end_failed_pages() -> None:
    """Voila draws a page in a task that nobody awaits, so a failure would leave it loading.

    No setting chooses the class that draws.
    """
    voila.handler.NotebookRenderer = _Renderer


class PageHandler(ErrorPages, TornadoVoilaHandler):  # type: ignore[misc]
    """Serves a notebook, and frees its kernel if the visitor left before it had loaded."""

    left = False
    _sending: asyncio.TimerHandle | None = None

    @property
    def content_security_policy(self) -> str:
        """Any course page may embed ours: with no login, a frame can do nothing in one's name."""
        return "frame-ancestors *"

    def on_connection_close(self) -> None:
        self.left = True
        super().on_connection_close()

    @authenticated
    async def get(self, path: str) -> None:
        folder, visitor = self.contents_manager.root_dir, "teacher"
        if not _is_teacher(self):
            visitor = "student"
            if _is_among(TEACHERS_PAGES, folder, path):
                raise _ForTeachers(403)
        elif self.settings["cardlab_is_own"]:
            visitor = "owner"
            if _is_among(["gradebook"], folder, path):  # no other site may steer a click at it
                self.set_header("Content-Security-Policy", "frame-ancestors 'self'")
        self.request.headers[VISITOR_HEADER] = visitor
        hand_over_token(self, is_desk=_is_among(["desk"], folder, path))
        kernel_id = ""
        try:
            async for html in self.get_generator(path=path):
                if not kernel_id and (found := _KERNEL_ID.search(html)):
                    kernel_id = found[1]
                    _loading[kernel_id] = self
                    if kernel_id in self.kernel_manager:
                        self.kernel_manager.get_kernel(kernel_id).visitor = visitor
                if not self.left:
                    self._send_soon(html)
        finally:
            _loading.pop(kernel_id, None)
            if self._sending:
                self._sending.cancel()
        if self.left and kernel_id:
            await self.settings["kernel_manager"].free(kernel_id)

    def _send_soon(self, html: str) -> None:
        def send() -> None:
            self._sending = None
            self.flush()

        self.write(html)
        if not self._sending:
            self._sending = asyncio.get_running_loop().call_later(_GATHER_SECONDS, send)


class LeaveHandler(APIHandler):
    """Hears that a page has gone. It may hear twice: from Voila's script and from ours."""

    def check_xsrf_cookie(self) -> None:
        """An embedded page gets no cookies. Knowing the kernel's id is proof enough."""

    @authenticated
    async def post(self, kernel_id: str) -> None:
        if page := _loading.get(kernel_id):
            page.left = True  # Voila would report a kernel that ended under a cell as a failure
        else:
            await self.settings["kernel_manager"].free(kernel_id)
        self.set_status(204)


def _is_among(names: Iterable[str], folder: str, path: str) -> bool:
    """Compares files, because one file has many paths, above all where case does not count."""
    asked = Path(to_os_path(ApiPath(path), folder))
    pages = [Path(folder, f"{page}.ipynb") for page in names]
    try:
        return any(page.is_file() and page.samefile(asked) for page in pages)
    except (OSError, ValueError):  # there is no such file
        return False


def _is_teacher(handler: RequestHandler) -> bool:
    """On a site with no key, everyone is."""
    return not handler.settings["cardlab_teacher_key"] or _fits(
        handler, handler.get_cookie(_cookie(handler)) or ""
    )


def _fits(handler: RequestHandler, key: str) -> bool:
    return secrets.compare_digest(key.encode(), handler.settings["cardlab_teacher_key"].encode())


def _cookie(handler: RequestHandler) -> str:
    """Named for the port, because two sites on one computer share their cookies."""
    return f"cardlab-teacher-{handler.settings['cardlab_port']}"


class TeachersKernels(Authorizer):
    """Only a browser that has the key may use a kernel whose page was opened with it."""

    def is_authorized(self, handler: Any, user: Any, action: str, resource: str) -> bool:
        kernels, kernel_id = handler.kernel_manager, handler.path_kwargs.get("kernel_id")
        if kernel_id not in kernels or _is_teacher(handler):
            return True
        return getattr(kernels.get_kernel(kernel_id), "visitor", "") == "student"


class TeachersLink(ErrorPages):
    """Moves the key to a cookie, so that it does not stay in the address bar, on a projector."""

    def get(self) -> None:
        base_url, is_own = self.settings["base_url"], self.settings["cardlab_is_own"]
        key = self.get_argument("key", "")
        if key and _fits(self, key):
            days = _OWN_COOKIE_DAYS if is_own else None
            self.set_cookie(
                _cookie(self), key, path=base_url, expires_days=days, httponly=True, samesite="Lax"
            )
        elif not _is_teacher(self):
            raise _ForTeachers(403)
        self.redirect(f"{base_url}voila/render/{HOME_PAGE}{'' if is_own else '#for-teachers'}")
