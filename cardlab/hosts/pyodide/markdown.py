"""Markdown as HTML, with its formulas as MathML."""

from typing import Any

from latex2mathml.converter import convert
from mistune import create_markdown


def markdown_html(text: str) -> str:
    render: Any = create_markdown(escape=False, plugins=["math", "table", "strikethrough"])
    render.renderer.register("inline_math", lambda _, tex: convert(tex))
    render.renderer.register("block_math", lambda _, tex: convert(tex, display="block"))
    return str(render(text))
