"""The print-and-cut sheets, measured from the PDF that is downloaded."""

import re
import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pytest

import cardlab as cl
from cardlab.screens.printing.print_deck import PrintDeck
from scripts.make_deck_sheets import sheets
from tests.screens.support import Visitor

MM = 25.4 / 72
SIZES = {"A4": (210, 297), "Letter": (215.9, 279.4)}
every_paper = pytest.mark.parametrize("paper", SIZES)


def downloaded(paper):
    name, pdf = Visitor(PrintDeck()).click(f"Download for {paper} paper")
    assert name == f"cube-deck-{paper}.pdf"
    return pdf


@every_paper
def test_the_files_are_as_their_script_draws_them(paper):
    assert downloaded(paper) == sheets(paper)


@every_paper
def test_there_are_three_pages_of_the_right_size(paper):
    boxes = re.findall(r"/MediaBox \[0 0 (\S+) (\S+)\]", downloaded(paper))
    sizes = [(float(wide) * MM, float(tall) * MM) for wide, tall in boxes]
    assert sizes == [pytest.approx(SIZES[paper], abs=0.01)] * 3


@every_paper
def test_every_card_is_there_once_with_its_letter(paper):
    words = "|".join(re.findall(r"\((.*)\) Tj", downloaded(paper)))
    found = re.findall(r"([JQK])\|(\d)\|(?:([A-Z])\|)?(\w+ \d OF \w+)", words)
    # θ is a drawing, so it is not among the words.
    assert found == [
        (card.face, str(card.number), card.letter.replace("θ", ""), card.label.upper())
        for card in cl.CUBE
    ]


@every_paper
def test_the_file_is_ascii_and_its_index_is_right(paper):
    pdf = downloaded(paper)
    assert pdf.isascii()
    assert pdf[int(pdf.split()[-2]) :].startswith("xref")
    offsets = [int(each) for each in re.findall(r"(\d{10}) 00000 n", pdf)]
    assert offsets == [each.start() for each in re.finditer(r"(?m)^\d+ 0 obj", pdf)]


@every_paper
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
def test_in_print_the_cards_are_poker_size_and_use_little_ink(paper, tmp_path):
    (tmp_path / "deck.pdf").write_bytes(downloaded(paper).encode())
    command = ["pdftoppm", "-gray", "-r", "254", "deck.pdf", "page"]  # ten dots to the millimetre
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr == b""
    for number in (1, 2, 3):
        _, size, _, dots = (tmp_path / f"page-{number}.pgm").read_bytes().split(b"\n", 3)
        wide, tall = map(int, size.split())
        inked = np.frombuffer(dots, np.uint8).reshape(tall, wide) < 240
        assert inked.mean() < 0.1
        for axis, card in enumerate((63.5, 88.9)):
            on_a_line = inked.mean(axis) > 0.85
            cuts = np.flatnonzero(on_a_line[1:] & ~on_a_line[:-1]) / 10
            assert [b - a for a, b in pairwise(cuts)] == pytest.approx([card] * 3, abs=0.15)
            assert 6 < cuts[0] < cuts[-1] < SIZES[paper][axis] - 6
