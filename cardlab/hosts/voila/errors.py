"""Whatever goes wrong with a request, end it with a page that says what."""

import logging
from collections.abc import AsyncIterator
from typing import Any

import voila.handler
from tornado.web import HTTPError, RequestHandler
from voila.notebook_renderer import NotebookRenderer
from voila.static_file_handler import AllowListFileHandler
from voila.utils import create_include_assets_functions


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


class NoSuchPage(ErrorPages):
    def prepare(self) -> None:
        raise HTTPError(404)


class Files(ErrorPages, AllowListFileHandler):  # type: ignore[misc]
    """Voila sends any address that does not end in .ipynb here, so most refusals are slips."""

    def write_error(self, status_code: int, **details: Any) -> None:
        if status_code == 403:
            self.set_status(status_code := 404)
        super().write_error(status_code, **details)


class _Renderer(NotebookRenderer):  # type: ignore[misc]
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
