"""QR codes."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Download

LONGEST_TO_SCAN = 1500  # characters. A longer link makes the squares too small for a phone.


def _code(link: str) -> Any:
    from segno import make_qr  # a browser fetches it only if it must

    return make_qr(link, error="m")


@lru_cache(16)
def qr_code(link: str, label: str, style: str = "") -> Node:
    node = el(style, role="img", aria_label=label)
    node.art = _code(link).svg_inline(omitsize=True, light="#fff")
    return node


def qr_picture(link: str, name: str) -> Download:
    _code(link).save(file := BytesIO(), kind="png", scale=10)
    return Download(name, file.getvalue())
