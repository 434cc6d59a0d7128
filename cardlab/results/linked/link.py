"""Between a plain lesson's text and a link, which ends in "#v1.BODY.CHECK".

The body is the due date, a line break and the text, in zlib and then base64. The check is a digest
of the same. It also names the work done on the lesson, so no other lesson can claim that work.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from datetime import date
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import unquote

from cardlab.lessons.plain.parsing import plain_text
from cardlab.lessons.plain.prose import MOST_BYTES
from cardlab.text.refusal import Refusal

LONGEST_TO_SEND = 8000  # characters. Mail programs may cut a longer link, so offer a file.
LONGEST_LINK = 200_000  # that is opened at all
LINKED = "link/"  # starts a hand-in's notebook, if it was made from a link or a file
_AGAIN = "Copy the whole of it, or ask for the link or the lesson’s file again."
_TOO_LARGE = "This link is too large to open. Ask for the lesson as a file."


class Linked(NamedTuple):
    text: str
    due: str = ""  # as YYYY-MM-DD

    @property
    def packed(self) -> bytes:
        return f"{self.due}\n{plain_text(self.text).rstrip()}".encode()

    @property
    def check(self) -> str:
        return sha256(self.packed).hexdigest()[:24]


def link_to(page: str, text: str, due: date | None = None) -> str:
    """`page` is the address of a site's `OPEN_PAGE`: see `screens.links.asking_for_page`."""
    linked = Linked(text, due.isoformat() if due else "")
    body = urlsafe_b64encode(zlib.compress(linked.packed, 9)).decode().rstrip("=")
    return f"{page}#v1.{body}.{linked.check}"


def read_link(link: str) -> Linked:
    """From a link or its fragment. Line breaks in it, and a full stop after it, do no harm."""
    if len(link) > LONGEST_LINK:
        raise Refusal(_TOO_LARGE)
    fragment = re.sub(r"[\s>]", "", unquote(link)).rpartition("#")[2]
    if re.match(r"v(?!1\.)\d+\.", fragment):
        raise Refusal("This link was made by a newer cardlab. Open it on the site that made it.")
    found = re.match(r"v1\.([\w-]*+)\.?([0-9a-f]{0,24})(.?)", fragment)
    if found and len(found[2]) < 24 and not found[3]:
        raise Refusal(f"This link is cut short: its end is missing. {_AGAIN}")
    packed = b""
    with suppress(ValueError, zlib.error):
        body = urlsafe_b64decode(found[1] + "==") if found else b""
        packed = zlib.decompressobj().decompress(body, MOST_BYTES)
    if len(packed) == MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    due, _, text = packed.decode(errors="replace").partition("\n")
    with suppress(ValueError):
        linked = Linked(text, due and date.fromisoformat(due).isoformat())
        if found and linked.check == found[2]:
            return linked
    raise Refusal(f"This link is damaged: part of it has been changed on its way. {_AGAIN}")
