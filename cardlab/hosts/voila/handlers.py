"""Voila's request handlers, changed so that a page takes its kernel with it when it goes."""

import asyncio
import re

from jupyter_server.base.handlers import APIHandler
from tornado.web import authenticated
from voila.tornado.handler import TornadoVoilaHandler

from cardlab.hosts.voila.errors import ErrorPages
from cardlab.hosts.voila.teacher import ForTeachers, is_teacher, is_teachers_page

# Voila passes this header to the kernel, where the home page looks for it.
VISITOR_HEADER = "Cardlab-Visitor"
# Voila tells only the page which kernel it started.
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')
_GATHER_SECONDS = 0.005  # a page comes in hundreds of scraps, which compress badly one by one
_loading: dict[str, "PageHandler"] = {}  # the pages whose cells are still running, by kernel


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
        teacher = is_teacher(self)
        if not teacher and is_teachers_page(self.contents_manager.root_dir, path):
            raise ForTeachers
        self.request.headers[VISITOR_HEADER] = "teacher" if teacher else "student"
        kernel_id = ""
        try:
            async for html in self.get_generator(path=path):
                if not kernel_id and (found := _KERNEL_ID.search(html)):
                    kernel_id = found[1]
                    _loading[kernel_id] = self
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
