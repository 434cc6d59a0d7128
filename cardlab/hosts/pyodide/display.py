"""Stands in for the commonest parts of IPython.display in a browser, which has no IPython."""

from base64 import b64encode
from html import escape
from mimetypes import guess_type
from pathlib import Path

__all__ = ["HTML", "SVG", "Image", "Latex", "Markdown", "Math"]


class _Text:
    def __init__(self, data: str = "", filename: str | Path | None = None) -> None:
        self.data = Path(filename).read_text(encoding="utf-8") if filename else data


class HTML(_Text):
    def _repr_html_(self) -> str:
        return self.data


class Markdown(_Text):
    def _repr_markdown_(self) -> str:
        return self.data


class Latex(_Text):
    def _repr_latex_(self) -> str:
        return self.data


class Math(_Text):
    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.data.strip('$')}$"


class SVG(_Text):
    def _repr_svg_(self) -> str:
        return self.data if "<" in self.data else Path(self.data).read_text(encoding="utf-8")


class Image:
    def __init__(
        self,
        data: str | Path | bytes = "",
        url: str = "",
        filename: str | Path = "",
        *,
        width: int | None = None,
        height: int | None = None,
        alt: str | None = None,
    ) -> None:
        given = data or filename
        if url or str(given).startswith(("http://", "https://")):
            source = url or str(given)
        else:
            content = given if isinstance(given, bytes) else Path(given).read_bytes()
            kind = None if isinstance(given, bytes) else guess_type(given)[0]
            source = f"data:{kind or 'image/png'};base64,{b64encode(content).decode()}"
        self._attributes = {"src": source, "width": width, "height": height, "alt": alt}

    def _repr_html_(self) -> str:
        given = [
            f'{name}="{escape(str(value))}"' for name, value in self._attributes.items() if value
        ]
        return f"<img {' '.join(given)}>"
