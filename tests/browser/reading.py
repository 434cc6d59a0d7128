"""Look at a page as readers with other screens and other sizes of text would."""

from pathlib import Path

USUAL, DOUBLE = 16, 32  # the browser's default font size
READERS = [(360, USUAL), (390, USUAL), (1280, USUAL), (390, 20), (360, DOUBLE), (1280, DOUBLE)]
_FAULTS = Path(__file__).with_name("labels.js").read_text(encoding="utf-8")
_SMALLEST = 0.6  # of the reader's size


def read_with(page, width, size):
    """`size` is the setting in the browser's own menu, which is not zoom."""
    page.set_viewport_size({"width": width, "height": 900})
    sizes = {"standard": size, "fixed": size * 13 // USUAL}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
    page.wait_for_function(f"getComputedStyle(document.documentElement).fontSize === '{size}px'")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def unreadable(page, readers=READERS):
    """Each word that is clipped, overlaps another or stays small, for any of the readers."""
    found = []
    page.evaluate(f"() => {{ {_FAULTS} }}")
    for width, size in readers:
        read_with(page, width, size)
        found += [
            f"{width}/{size}: {each}" for each in page.evaluate(f"unreadable({size * _SMALLEST})")
        ]
    return found
