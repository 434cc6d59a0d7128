"""QR codes."""

from functools import lru_cache

import segno

from cardlab.ui.nodes import Node, el


@lru_cache(16)
def qr_code(link: str, label: str, style: str = "") -> Node:
    node = el(style, role="img", aria_label=label)
    node.art = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff")
    return node
