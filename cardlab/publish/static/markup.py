"""The addresses in a page's HTML: where they lead in the folder, and which are on other hosts."""

import html
import posixpath
import re
from collections.abc import Container
from urllib.parse import quote, unquote

from cardlab.publish.links import ELSEWHERE, on_this_computer

# A tag, and after it any text in which a browser would not look for another.
_TAG = re.compile(
    r"""(?is)(<(?:(script|style|textarea)|\w+)\b(?:"[^"]*"|'[^']*'|[^>"'])*>)((?(2).*?(?=</\2)))"""
)
_ADDRESS = re.compile(r"""(?i)(\s(?:src|href|poster|data)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_OTHER_HOST = r"""["']?\s*(?:https?:)?//([\w.:-]+)"""
_REQUEST = re.compile(
    rf"(?i)<(?!a\s)\w+\s[^>]*?\b(?:src|srcset|href|poster|data)\s*=\s*{_OTHER_HOST}"
    rf"|(?:\burl\(|@import\s|\bfetch\(|\bimport\()(?:&quot;|&#x27;)?{_OTHER_HOST}"
)


def public(path: str) -> str:
    """The place in the folder of a site's file. Some hosts hide names that start with `_`."""
    return re.sub(r"\.ipynb$", ".html", re.sub(r"/_(attached|up)(?=/)", r"/pictures-\1", path))


def target_of(page: str, link: str) -> str:
    if on_this_computer(link):
        return ""
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def relinked(text: str, page: str, files: Container[str], used: set[str]) -> str:
    """Point each link at its file's public name, which is added to `used`. Dead links go."""

    def address(found: re.Match[str]) -> str:
        given = html.unescape(found[2].strip("\"'")).strip().replace("\\", "/")
        if ELSEWHERE.match(given):
            return found[0]
        link, *tail = re.split(r"([#?])", given, maxsplit=1)
        if (target := target_of(page, unquote(link))) not in files:
            return ""
        used.add(target)
        way = posixpath.relpath(f"/{public(target)}", f"/{posixpath.dirname(page)}")
        return f'{found[1]}"{html.escape(quote(way) + "".join(tail))}"'

    return _TAG.sub(lambda tag: _ADDRESS.sub(address, tag[1]) + tag[3], text)


def hosts_asked(text: str) -> list[str]:
    """The other hosts that a browser would ask for something, without a click."""
    return sorted({"".join(found) for found in _REQUEST.findall(text)})
