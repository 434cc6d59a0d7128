"""The cube deck as sheets to download and cut up. scripts/make_deck_sheets.py draws them."""

from functools import partial
from pathlib import Path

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
            for paper in ("A4", "Letter")
        ]
        return el(
            ".cl-print-deck", el("ol", [el("li", step) for step in _STEPS]), el("p", downloads)
        )


def file_for(paper: str) -> Path:
    return Path(__file__).with_name(f"cube-deck-{paper}.pdf")


def _download(paper: str) -> Download:
    return Download(file_for(paper).name, file_for(paper).read_text(encoding="ascii"))
