"""The cube deck's print-and-cut sheets, offered for download."""

from functools import partial

from cardlab.screens.printing._deck_sheets import PAPERS, sheets
from cardlab.ui.nodes import Node, button, el
from cardlab.ui.screen import Download, Screen

_STEPS = (
    "Download the PDF for your paper. It has three pages, with nine cards on each.",
    "Print at “Actual size” or 100%, on one side only. Black and white is fine.",
    "Cut along the grey lines. The cards are poker size: 63.5 by 88.9 mm.",
    "If they show through, slip them into card sleeves, or print on thin card.",
)


class PrintDeck(Screen):
    def draw(self) -> Node:
        downloads = [
            button(f"Download for {paper} paper", partial(_download, paper), main=True)
            for paper in PAPERS
        ]
        return el(
            ".cl-print-deck", el("ol", [el("li", step) for step in _STEPS]), el("p", downloads)
        )


def _download(paper: str) -> Download:
    return Download(f"cube-deck-{paper}.pdf", sheets(paper))
