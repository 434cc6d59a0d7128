"""What a widget needs in the browser: with it, or else from the app, which serves it once."""

import json
import os
from functools import cache
from pathlib import Path

from cardlab.screens.assets import modules, styles
from cardlab.ui.portable_css import portable

SERVED_AT = "CARDLAB_SCREENS_URL"  # the variable in which the app tells its kernels the address
_HERE = Path(__file__).parent


def for_a_widget() -> tuple[str, str]:
    """anywidget's module and style sheet."""
    if address := os.environ.get(SERVED_AT):
        served = f"cardlabScreens({json.dumps(address)})"  # from the page's models.js
        return f"export default async () => (await {served}).default();", ""
    # A notebook has no site around it to draw the steps of a whole lesson.
    steps = (_HERE.parent / "web/static/steps.css").read_text("utf-8").replace(".cl-site ", "")
    return _module(), _style_sheet() + portable(f".cl-screen {{{steps}}}")


@cache
def shared_module() -> str:
    """The module and the style sheet as one file."""
    style = 'document.head.appendChild(document.createElement("style"))'
    return f"{_module()}{style}.textContent = {json.dumps(_style_sheet())};\n"


def _module() -> str:
    return f"const SOURCES = {json.dumps(modules())};\n{(_HERE / 'host.js').read_text('utf-8')}"


def _style_sheet() -> str:
    return styles() + (_HERE / "host.css").read_text("utf-8")
