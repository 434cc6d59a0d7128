"""Checks for the coding exercises."""

from dataclasses import dataclass

from cardlab.course import coding_checks
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the work is right. It reads as what to do next."""

    right: bool
    message: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.message


def check(name: str, work: object) -> Verdict:
    """Check a lesson's coding exercise, and say what is wrong with it."""
    checks = coding_checks()
    if name not in checks:
        raise Refusal(unknown("coding exercise", name, checks))
    if work is ...:
        return Verdict(False, "Put your answer in place of the three dots, and run the cell again.")
    try:
        fault = checks[name](work)
    except Exception as error:  # it is the student's own code that failed
        fault = f"Trying it raised {type(error).__name__}: {error}"
    return Verdict(not fault, f"✗ {fault}" if fault else "✓ Right.")
