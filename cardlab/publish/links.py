"""Find the links in HTML and Markdown, and point them somewhere else."""

import posixpath
import re
import warnings
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup

from cardlab.text.markdown import prose_html

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")

# Given the path that a link names, gives the one to use, or None if there is none.
Mend = Callable[[str], str | None]

_ADDRESSES = ("src", "href", "poster", "data")  # the attributes that hold one
_LINKS = ("a", "area")  # as against parts of the page, which a browser fetches without a click
_START_TAG = re.compile(r"""<\w(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>""")
_ELSEWHERE = re.compile(r"(?i)(?!file:|attachment:)[a-z][a-z0-9+.-]+:|//|#|\?|$")
_HOST = r"""["']?\s*(?:https?:)?//([\w.:-]+)"""
_REQUEST = re.compile(rf"(?:\burl\(|\bimport[\s(]|\bfetch\(){_HOST}")  # in a style or a script
_MAY_BE_A_LINK = re.compile(
    r"""<\w(?:"[^"]*"|'[^']*'|[^<>])*+>
    | (?<!\]) (?P<mark>!?) \[ (?P<words>(?:\\.|[^\[\]]|\[[^\[\]]*\])*+) \] (?!:\s)
      (?: \( (?:<[^>]*>|\([^()]*\)|[^()])*? (?P<title>\s+"[^"]*")? \s*\) | \[[^\]]*\] )?""",
    re.VERBOSE,
)


def _tags(html: str) -> list[Any]:
    with warnings.catch_warnings(action="ignore"):  # that short text looks like a file's name
        return list(BeautifulSoup(html, "html.parser", multi_valued_attributes=None).find_all())


def links_in(html: str) -> list[tuple[str, bool]]:
    """Each path that is not on another host, and whether it is part of the page, like a picture."""
    return [
        (path, tag.name not in _LINKS)
        for tag in _tags(html)
        for name in _ADDRESSES
        if (path := _path_in(tag.get(name, "")))
    ]


def hosts_asked(html: str) -> list[str]:
    """The other hosts that a browser would ask for something, without a click."""
    hosts = []
    for tag in _tags(html):
        code = tag.string if tag.name in ("style", "script") else tag.get("style")
        hosts += _REQUEST.findall(code or "")
        for name in () if tag.name in _LINKS else (*_ADDRESSES, "srcset"):
            hosts += re.findall(f"^{_HOST}", tag.get(name, ""))
    return sorted(set(hosts))


def relink_html(html: str, mend: Mend) -> str:
    """Point each local link and picture where `mend` says. A dead one loses its address."""
    lines = [0, *(found.end() for found in re.finditer("\n", html))]
    for tag in reversed(_tags(html)):
        new = {name: _mended(tag[name], mend) for name in _ADDRESSES if tag.get(name)}
        kept = {name: value for name, value in (tag.attrs | new).items() if value is not None}
        old = _START_TAG.match(html, lines[tag.sourceline - 1] + tag.sourcepos)
        if old and kept != tag.attrs:  # the rest of the page stays as it was written
            written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
            end = "/>" if old[0].endswith("/>") else ">"
            html = f"{html[: old.start()]}<{tag.name}{written}{end}{html[old.end() :]}"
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
    tags = _tags(prose_html(prose))
    return Counter(tag.get(name, "") for tag in tags for name in _ADDRESSES)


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
