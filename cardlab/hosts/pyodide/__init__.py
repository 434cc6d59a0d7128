"""The screens, hosted by the visitor's own browser: Python runs there, in a Web Worker."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")


def static_files() -> dict[str, bytes]:
    """What a page needs beside it, by name. It links to screens.css, and starts from page.js."""
    from cardlab.screens.assets import modules, styles  # the worker has no use for these

    texts = modules() | {path.name: path.read_text("utf-8") for path in sorted(STATIC.glob("*.js"))}
    del texts["early.js"]  # it is written into the page
    texts["screens.css"] = styles() + (STATIC / "waiting.css").read_text("utf-8")
    return {name: text.encode() for name, text in texts.items()}
