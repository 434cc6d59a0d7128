"""Rewrite the links in a notebook's prose, so that none leads nowhere."""

import html
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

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
_ELSEWHERE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+:|//|#|\?|$", re.IGNORECASE)


def mend_links(prose: str, mend: Mend) -> str:
    """Point each local link and picture where `mend` says, or leave just its words."""
    dead_labels = []

    def replace(link: re.Match[str]) -> str:
        target = html.unescape(link["target"] or "").strip("<>")
        if _ELSEWHERE.match(target):
            return link[0]
        path, *tail = re.split(r"([#?])", target, maxsplit=1)
        mended = mend(unquote(path).replace("\\", "/"))
        if mended is None:
            dead_labels.append(link.groupdict().get("label"))
            return link["text"]
        before, after = link.string[link.start() : link.start("target")], link.end("target")
        return before + quote(mended) + "".join(tail) + link.string[after : link.end()]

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
