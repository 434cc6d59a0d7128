"""Markdown for Voila inside a Jupyter server, as on Binder. jupyter_config.json names this."""

from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer
from voila.exporter import VoilaMarkdownRenderer


class LinkedPictures(VoilaMarkdownRenderer):  # type: ignore[misc]
    """Leaves pictures for the browser to fetch. Voila's way of inlining them fails the page."""

    def image(self, *parts: Any, **named: Any) -> str:
        return IPythonRenderer.image(self, *parts, **named)
