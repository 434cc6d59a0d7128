"""The printable cube deck, in a notebook."""

from cardlab.screens.printing.print_deck import PrintDeck
from cardlab.widgets._host import Host


def print_deck() -> Host:
    """Buttons that download the cube deck as a PDF to print and cut out, for A4 or Letter paper."""
    return Host(PrintDeck())
