"""Find the links in HTML and Markdown, and point them somewhere else."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable
from html import escape
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote, unquote

from cardlab.text.markdown import prose_html

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")

# Given the path that a link names, gives the one to use, or None if there is none.
Mend = Callable[[str], str | None]

_ADDRESSES = ("src", "href", "poster", "data")  # the attributes that hold one
_ELSEWHERE = re.compile(r"(?i)(?!file:|attachment:)[a-z][a-z0-9+.-]+:|//|#|\?|$")
_HOST = r"""["']?\s*(?:https?:)?//([\w.:-]+)"""
_REQUEST = re.compile(rf"(?:\burl\(|\bimport[\s(]|\bfetch\(){_HOST}")  # in a style or a script
_MAY_BE_A_LINK = re.compile(
    r"""<\w(?:"[^"]*"|'[^']*'|[^<>])*+>
    | (?<!\]) (?P<mark>!?) \[ (?P<words>(?:\\.|[^\[\]]|\[[^\[\]]*\])*+) \] (?!:\s)
      (?: \( (?:<[^>]*>|\([^()]*\)|[^()])*? (?P<title>\s+"[^"]*")? \s*\) | \[[^\]]*\] )?""",
    re.VERBOSE,
)


class _Tag(NamedTuple):
    start: int
    source: str
    name: str
    attributes: dict[str, str | None]

    @property
    def is_link(self) -> bool:
        """As against a part of the page, which a browser fetches without a click."""
        return self.name in ("a", "area")


class _Html(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags: list[_Tag] = []
        self.code: list[str] = []  # styles and scripts, in which nothing is a tag
        self._lines = [0, *(found.end() for found in re.finditer("\n", html))]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, column = self.getpos()
        source = self.get_starttag_text() or ""
        self.tags.append(_Tag(self._lines[line - 1] + column, source, tag, dict(attrs)))
        self.code.append(dict(attrs).get("style") or "")

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:
            self.code.append(data)


def links_in(html: str) -> list[tuple[str, bool]]:
    """Each path that is not on another host, and whether it is part of the page, like a picture."""
    return [
        (path, not tag.is_link)
        for tag in _Html(html).tags
        for name in _ADDRESSES
        if (path := _path_in(tag.attributes.get(name) or ""))
    ]


def hosts_asked(html: str) -> list[str]:
    """The other hosts that a browser would ask for something, without a click."""
    page = _Html(html)
    hosts = _REQUEST.findall("\n".join(page.code))
    for tag in page.tags:
        for name in () if tag.is_link else (*_ADDRESSES, "srcset"):
            hosts += re.findall(f"^{_HOST}", tag.attributes.get(name) or "")
    return sorted(set(hosts))


def relink_html(html: str, mend: Mend) -> str:
    """Point each local link and picture where `mend` says. A dead one loses its address."""
    for tag in reversed(_Html(html).tags):
        mended = {}
        for name, value in tag.attributes.items():
            if name not in _ADDRESSES or not value:
                mended[name] = value
            elif (address := _mended(value, mend)) is not None:
                mended[name] = address
        if mended != tag.attributes:
            written = "".join(f' {name}="{escape(value or "")}"' for name, value in mended.items())
            end = "/>" if tag.source.endswith("/>") else ">"
            after = html[tag.start + len(tag.source) :]
            html = f"{html[: tag.start]}<{tag.name}{written}{end}{after}"
    return html


def relink_markdown(prose: str, mend: Mend) -> str:
    """Point each local link and picture where `mend` says, or leave just its words.

    Mistune decides what is a link: whatever takes an address out of the page when it is removed.
    So examples in code and brackets in formulas stay as they were typed.
    """
    mended = {path: mend(path) for path, _ in links_in(prose_html(prose))}
    if all(path == new for path, new in mended.items()):
        return prose
    # From the end, so that a picture inside a link comes before the link.
    for start in reversed([found.start() for found in re.finditer(r"!?\[|<", prose)]):
        if not (found := _MAY_BE_A_LINK.match(prose, start)):
            continue
        before, words, after = prose[:start], found["words"] or "", prose[found.end() :]
        for address in _addresses(prose) - _addresses(before + words + after):
            if (path := _path_in(address)) in mended and mended[path] != path:
                if found["words"] is None:
                    words = relink_html(found[0], lambda path: mended.get(path, path))
                elif (new := _mended(address, mended.get)) is not None:
                    words = f"{found['mark']}[{words}]({new}{found['title'] or ''})"
                prose = before + words + after
                break
    return prose


def _addresses(prose: str) -> Counter[str]:
    tags = _Html(prose_html(prose)).tags
    return Counter(tag.attributes.get(name) or "" for tag in tags for name in _ADDRESSES)


def _path_in(address: str) -> str:
    """The path as a file's name, or "" if it is on another host or is this page."""
    address = address.strip()
    if _ELSEWHERE.match(address):
        return ""
    return unquote(re.split("[#?]", address)[0]).replace("\\", "/")


def _mended(address: str, mend: Mend) -> str | None:
    if not (path := _path_in(address)):
        return address
    if (mended := mend(path)) is None:
        return None
    return quote(mended, safe="/:") + "".join(re.findall("[#?].*", address))


def is_relative(link: str) -> bool:
    """Whether one of the paths from `links_in` starts from its page, and not from a drive."""
    return not re.match(r"(?i)[a-z]+:|/", link)


def target_of(page: str, link: str) -> str:
    """The path in the site that a link on a page names."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def way_to(target: str, page: str) -> str:
    """The link on a page that leads to a path in the site."""
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}")
