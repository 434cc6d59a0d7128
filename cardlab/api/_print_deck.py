"""The printable cube deck."""

from typing import Any

from cardlab.lessons.hosting import show
from cardlab.screens.printing.print_deck import PrintDeck


def print_deck() -> Any:
    """Buttons that download the cube deck as a PDF to print and cut out, for A4 or Letter paper."""
    return show(PrintDeck, kind="print_deck")
