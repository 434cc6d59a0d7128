"""A notebook's prose and outputs, as HTML that a class's page can show with no other request."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from html import escape
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Comment, Tag

from cardlab.lessons.page import Displayed, Printed, Prose
from cardlab.text.markdown import UNREAD, prose_html
from cardlab.text.wording import quoted

LARGEST_PICTURE = 3_000_000  # bytes. Every phone fetches it at the same moment.
_UNSEEN = "script, meta, base, link, a.anchor-link"
_EMBEDDED = "iframe, video, audio, object, embed"
_ELSEWHERE = re.compile(r"(?i)https?://")
# A pasted picture is passed off as a file, or the renderer would look for it and fail.
_ATTACHED, _PASTED = re.compile(r"""(?:(?<=[("'<])|(?<=\]: ))attachment:"""), "cardlab-pasted/"
_OVERWRITTEN = re.compile(r"(?m)^.*\r(?=[^\r\n])|\x1b\[[\d;]*m")  # progress bars, and colours


class Markup:
    """One is made for each notebook. `notes` tell the teacher what students will not see."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._started = False
        self.notes: list[str] = []

    def prose(self, cell: Prose) -> Iterator[tuple[str, str | None]]:
        """Pieces of HTML, each with the words of the "##" heading that it starts with, if any.

        The title is left out.
        """
        soup = BeautifulSoup(prose_html(_ATTACHED.sub(_PASTED, cell.markdown)), "html.parser")
        first = soup.find(re.compile(r"^h\d$"), recursive=False)
        if first and first.name == "h1" and not self._started:
            first.decompose()
        self._started |= first is not None
        self._tidy(soup, cell.attachments)
        html, heading = "", None
        for each in soup.contents:
            if isinstance(each, Tag) and each.name == "h2":
                yield html.strip(), heading
                html, heading = "", " ".join(each.get_text().split())
            html += each.decode() if isinstance(each, Tag) else escape(str(each))
        yield html.strip(), heading

    def output(self, output: Printed | Displayed) -> str:
        if isinstance(output, Printed):
            return _printed(output.text)
        data = output.data
        if "application/vnd.jupyter.widget-view+json" in data:
            self.notes.append(
                "A Jupyter widget is left out: only cardlab’s screens work in a class."
            )
            return ""
        if html := _richest(data):
            soup = BeautifulSoup(html, "html.parser")
            self._tidy(soup, {})
            return soup.decode()
        return _printed("".join(data.get("text/plain", "")))

    def code(self, source: str) -> str:
        return f'<div class="cl-lesson-wide" tabindex="0"><pre>{escape(source)}</pre></div>'

    def _tidy(self, soup: BeautifulSoup, attachments: Mapping[str, Any]) -> None:
        for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()  # it may be a note of the answer
        for tag in soup.select(_UNSEEN):
            tag.extract()
        for tag in soup.select(_EMBEDDED):
            self.notes.append("A video or an embedded page is shown as a link, or left out.")
            _stand_in(soup, tag, "Open the video or page")
        for tag in soup.select("img"):
            self._inline(soup, tag, attachments)
        for tag in soup.select("a"):
            if _ELSEWHERE.match(str(tag.get("href"))):
                tag.attrs |= {"target": "_blank", "rel": "noopener"}
            else:  # a class has no other pages
                tag.unwrap()
        for tag in soup.select(f".{UNREAD}"):
            self.notes.append(f"The formula {quoted(tag.get_text())} is shown as it was typed.")
        for tag in soup.select('table, pre, math[display="block"]'):  # these may have to scroll
            tag.wrap(soup.new_tag("div", attrs={"class": "cl-lesson-wide", "tabindex": "0"}))

    def _inline(self, soup: BeautifulSoup, tag: Tag, attachments: Mapping[str, Any]) -> None:
        source = str(tag.get("src", ""))
        try:
            tag["src"] = self._picture(source, attachments)
            tag.attrs.setdefault("alt", "A picture")
        except (OSError, ValueError, LookupError) as error:
            why = str(error) if type(error) is ValueError else "it cannot be found"
            file = quoted(source.removeprefix(_PASTED))
            name = "A picture" if source.startswith("data:") else f"The picture {file}"
            self.notes.append(f"{name} is not shown: {why}.")
            _stand_in(soup, tag, str(tag.get("alt") or "A picture"))

    def _picture(self, source: str, attachments: Mapping[str, Any]) -> str:
        if _ELSEWHERE.match(source):
            raise ValueError("it is on the web. Save it beside the notebook")
        if source.startswith(_PASTED):
            (kind, content), *_ = attachments[unquote(source.removeprefix(_PASTED))].items()
            text = "".join(content)
            encoded = b64encode(text.encode()).decode() if "<" in text else text
            source = f"data:{kind};base64,{encoded}"
        elif not source.startswith("data:"):
            file = self._folder / unquote(re.split("[?#]", source)[0]).replace("\\", "/")
            if not (kind := guess_type(file)[0] or "").startswith("image/"):
                raise ValueError("its name does not end as a picture’s does, such as in .png")
            with file.open("rb") as opened:
                content = opened.read(LARGEST_PICTURE + 1)
            source = f"data:{kind};base64,{b64encode(content).decode()}"
        if len(source) * 3 / 4 > LARGEST_PICTURE:
            raise ValueError(f"it is over {LARGEST_PICTURE // 10**6} MB. Save a smaller copy")
        return source


def is_only_heading(html: str) -> bool:
    parts = BeautifulSoup(html, "html.parser").contents
    return all(isinstance(each, Tag) and each.name == "h2" for each in parts)


def is_only_notebook_links(cell: Prose) -> bool:
    """Such a cell says nothing in a class, which has no other notebook to go to."""
    soup = BeautifulSoup(prose_html(_ATTACHED.sub(_PASTED, cell.markdown)), "html.parser")
    for link in soup.select('a[href$=".ipynb"]:not([href*="//"])'):
        link.extract()
    return not (re.search(r"\w", soup.get_text()) or soup.select(":not(p)"))


def _stand_in(soup: BeautifulSoup, tag: Tag, words: str) -> None:
    """A link to what cannot be shown. Where it leads nowhere, only its words are left."""
    link = soup.new_tag("a", href=str(tag.get("src", "")))
    link.string = f"[{words}]"
    tag.replace_with(link)


def _richest(data: Mapping[str, Any]) -> str:
    if "text/html" in data:
        return "".join(data["text/html"])
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return prose_html("".join(data[kind]))
    if "image/svg+xml" in data:
        return "".join(data["image/svg+xml"]).rpartition("?>")[2]
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            return f'<img src="data:{kind};base64,{escape("".join(data[kind]))}" alt="A figure">'
    return ""


def _printed(text: str) -> str:
    text = _OVERWRITTEN.sub("", text).rstrip()
    return text and f'<pre class="cl-lesson-printed">{escape(text)}</pre>'
