"""Makes a lesson's HTML fit for a class: it needs no other request, and hides no answer."""

import re
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup, Comment, Tag

from cardlab.files.pictures import data_address, pictures_from
from cardlab.lessons.cells import ATTACHED, Displayed, Printed
from cardlab.lessons.outputs import STDERR, richest
from cardlab.text.maths import UNREAD
from cardlab.text.wording import quoted

_UNSEEN = "script, meta, base, link"
_EMBEDDED = "iframe, video, audio, object, embed"
_ELSEWHERE = re.compile(r"(?i)https?://")


class Markup:
    """One is made for each notebook. `notes` tell the teacher what students will not see."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notes: list[str] = []

    def output(self, output: Printed | Displayed) -> str:
        if isinstance(output, Displayed) and any("widget-view" in kind for kind in output.data):
            self.notes.append(
                "A Jupyter widget is left out: only cardlab’s screens work in a class."
            )
            return ""
        form = richest(output)
        if form.kind in ("text/plain", STDERR):
            return form.text and f'<pre class="cl-lesson-printed">{escape(form.text)}</pre>'
        return self.contained(form.content())

    def contained(self, html: str) -> str:
        soup = BeautifulSoup(html, "html.parser")
        for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
            comment.extract()  # it may be a note of the answer
        for tag in soup.select(_UNSEEN):
            tag.extract()
        for tag in soup.select(_EMBEDDED):
            self.notes.append("A video or an embedded page is shown as a link, or left out.")
            _stand_in(soup, tag, "Open the video or page")
        for tag in soup.select("img"):
            self._inline(soup, tag)
        for tag in soup.select("a"):
            if _ELSEWHERE.match(str(tag.get("href"))):
                tag.attrs |= {"target": "_blank", "rel": "noopener"}
            else:  # a class has no other pages
                tag.unwrap()
        for tag in soup.select(f".{UNREAD}"):
            self.notes.append(f"The formula {quoted(tag.get_text())} is shown as it was typed.")
        for tag in soup.select('table, pre, math[display="block"]'):  # these may have to scroll
            tag.wrap(soup.new_tag("div", attrs={"class": "cl-lesson-wide", "tabindex": "0"}))
        return soup.decode().strip()

    def _inline(self, soup: BeautifulSoup, tag: Tag) -> None:
        source = str(tag.get("src", ""))
        try:
            tag["src"] = self._picture(source)
            tag.attrs.setdefault("alt", "A picture")
        except (OSError, ValueError) as error:
            why = str(error) if type(error) is ValueError else "it cannot be found"
            file = quoted(source.removeprefix(ATTACHED))
            name = "A picture" if source.startswith("data:") else f"The picture {file}"
            self.notes.append(f"{name} is not shown: {why}.")
            _stand_in(soup, tag, str(tag.get("alt") or "A picture"))

    def _picture(self, source: str) -> str:
        if source.startswith(ATTACHED):
            raise FileNotFoundError(source)
        with pictures_from(self._folder):
            return data_address(source)


def _stand_in(soup: BeautifulSoup, tag: Tag, words: str) -> None:
    """A link to what cannot be shown. Where it leads nowhere, only its words are left."""
    link = soup.new_tag("a", href=str(tag.get("src", "")))
    link.string = f"[{words}]"
    tag.replace_with(link)
