"""Find a page's links, and rewrite those in its prose so that none leads nowhere."""

import html
import re
from collections.abc import Callable
from html.parser import HTMLParser
from urllib.parse import quote, unquote

from nbconvert.filters.markdown_mistune import markdown2html_mistune

PICTURES = (".png", ".jpg", ".gif", ".svg")  # the only files that Voila hands to a visitor
ATTACHED = "attachment:"

# Given the relative path that a link names, gives the one to use, or None if there is none.
Mend = Callable[[str], str | None]

_CODE = r"(?P<ticks>`+|~~~+|\$\$).+?(?P=ticks)|\$[^\s$][^$\n]*(?<=\S)\$(?!\d)"
_TEXT = r"!?\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
_TARGET = r"<[^>\n]*>|(?:[^()\n]|\([^()\n]*\))*?"
_KINDS = [
    rf"""{_TEXT}\(\s*(?P<target>{_TARGET})(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)""",
    r"""<a\s[^>]*?href\s*=\s*(?P<q>["']?)(?P<target>[^"'>]+?)(?P=q)(?:\s[^>]*)?>(?P<text>.*?)</a>""",
    r"""<img\s[^>]*?src\s*=\s*(?P<q>["']?)(?P<target>[^"'>]+?)(?P=q)(?:\s[^>]*|/)?>(?P<text>)""",
]
_DEFINITION = r"^ {0,3}\[(?P<label>[^]\n]+)\]:[ \t]*(?P<target><[^>\n]*>|\S+)[^\n]*$(?P<text>)"
ELSEWHERE = re.compile(r"(?!file:|attachment:)[a-z][a-z0-9+.-]+:|//|#|\?|$", re.IGNORECASE)
# The sentences in cardlab's pages that are there only to send the reader to another page.
_SIGNPOST = re.compile(
    r" ?(?:New to [^?\n]*\? |Go further in [^[\n]*)"
    r"\[[^]]*\]\([^)]*\).*?\.| ?\[How to play\]\([^)]*\)"
)


def mend_links(prose: str, mend: Mend) -> str:
    """Point each local link and picture where `mend` says, or leave just its words."""
    dead_labels = []

    def replace(link: re.Match[str]) -> str:
        target = html.unescape(link["target"] or "").strip("<>")
        if ELSEWHERE.match(target):
            return link[0]
        path, *tail = re.split(r"([#?])", target, maxsplit=1)
        mended = mend(unquote(path).replace("\\", "/"))
        if mended is None:
            dead_labels.append(link.groupdict().get("label"))
            return link["text"]
        before, after = link.string[link.start() : link.start("target")], link.end("target")
        return before + quote(mended, safe="/:") + "".join(tail) + link.string[after : link.end()]

    def replace_with_inner(link: re.Match[str]) -> str:
        whole, text = replace(link), link["text"]
        # A picture can be the words of a link.
        return whole.replace(text, mend_links(text, mend), 1) if text and "![" in text else whole

    for pattern in (*_KINDS, _DEFINITION):
        prose = re.sub(f"(?ims){_CODE}|{pattern}", replace_with_inner, prose)
    for label in map(re.escape, filter(None, dead_labels)):
        prose = re.sub(
            rf"(?i)!?\[([^]]*)\]\[{label}\]|\[({label})\](?:\[\]|(?!\())", r"\1\2", prose
        )
    return prose


def without_signposts(prose: str, mend: Mend) -> str:
    """Take out each invitation to a page that is not there, and its place in a page's last line."""

    def alive(words: str) -> bool:
        return any(map(mend, re.findall(r"\]\(([^)#]+)", words)))

    prose = _SIGNPOST.sub(lambda found: found[0] if alive(found[0]) else "", prose)
    return re.sub(
        r"(?m)^.*\[Home\]\(.*$", lambda line: " · ".join(filter(alive, line[0].split(" · "))), prose
    )


def links_in(text: str, *, markdown: bool = False) -> list[tuple[str, bool]]:
    """Each path that is not on another host, and whether it is part of the page, like a picture."""
    finder = _Finder()
    # In a cell's output an attachment is a broken picture, which the converter would refuse.
    finder.feed(markdown2html_mistune(text.replace(ATTACHED, "")) if markdown else text)
    return finder.found


def on_this_computer(link: str) -> bool:
    """Whether one of the paths from `links_in` starts with file: or a drive's letter."""
    return bool(re.match(r"(?i)[a-z]+:|//", link))


class _Finder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, bool]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            target = (value or "").strip().replace("\\", "/")
            if name in ("src", "href", "poster", "data") and not ELSEWHERE.match(target):
                self.found.append((unquote(re.split(r"[#?]", target)[0]), tag != "a"))
