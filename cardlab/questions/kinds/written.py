"""An answer in the student's own words, which the teacher marks."""

from cardlab.questions.attempt import Piece
from cardlab.questions.kinds.kind import Entry, Kind, Mark
from cardlab.ui.nodes import Child, el

LONGEST_ANSWER = 2000  # characters


class Written(Kind):
    button = "Save my answer"
    written_share = 1

    def __init__(self, marks: int) -> None:
        self._lines = min(2 * marks, 12)

    @property
    def right(self) -> str:
        return "The teacher marks this."

    def read(self, given: object) -> str:
        return str(given).replace("\r\n", "\n")[:LONGEST_ANSWER]

    def mark(self, given: str) -> Mark:
        if not given.strip():
            return Mark("unclear", "Write your answer in the box first.")
        return Mark("written", "", 0, (Piece("", 0, waiting=1),))

    def controls(self, entry: Entry) -> Child:
        box = entry.box(self, "answer", entry.given, "textarea", rows=4, maxlength=LONGEST_ANSWER)
        box.attributes["aria-label"] = "Your answer"
        return box

    def advice(self, *, test: bool) -> str:
        return "Your teacher marks this one."

    def drawn_answer(self) -> Child:
        return None

    def marking_note(self) -> str:
        return "This is in their own words, so use your judgement."

    def on_paper(self) -> Child:
        return ruled_lines(self._lines)


def ruled_lines(lines: int) -> Child:
    return el(".cl-ruled", [el("div") for _ in range(lines)])
