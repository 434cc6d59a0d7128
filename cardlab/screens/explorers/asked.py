"""The question of an experiment, apart from any screen."""

from typing import NamedTuple

from cardlab.odds import Quantity
from cardlab.odds.anatomy import Go, go_of
from cardlab.odds.process import ProcessResult, is_random
from cardlab.odds.quantity import as_quantity, walk
from cardlab.screens.explorers.dealing import glance, roots
from cardlab.screens.explorers.fingerprint import Fingerprint, fingerprint
from cardlab.text.ids import digest
from cardlab.text.wording import quoted

_TITLES = {
    "event": "What is the chance that {}?",
    "number": "On average, what is {}?",
    "category": "What will {} be?",
}


class Asked(NamedTuple):
    question: Quantity
    given: Quantity | None
    title: str

    @property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.question, self.given, glance(self.question, self.given)[0])

    @property
    def go(self) -> Go:
        return go_of(roots(self.question, self.given))

    @property
    def id(self) -> str:
        """From what it does, and from its title, which tells very rare events apart."""
        return f"experiment-{digest([self.fingerprint.number, self.title])}"


def ask(question: Quantity, given: Quantity | None = None, title: str | None = None) -> Asked:
    """Checks a question, and words it if it has no title."""
    asked, given = as_quantity(question), None if given is None else as_quantity(given)
    if not is_random(walk([asked])):
        raise TypeError(
            f"{quoted(question)} does not depend on any cards. Ask about a random hand: "
            'cl.experiment(cl.random_hand(cl.CUBE, 4).sum("number") >= 10, title="...").'
        )
    if isinstance(asked, ProcessResult) and asked._process.cells:
        raise TypeError(
            "Ask about something in the game: "
            'cl.experiment(end.map(lambda state: state.winners == (0,)), title="...").'
        )
    return Asked(asked, given, str(title or _TITLES[glance(asked, given)[0]].format(asked)))
