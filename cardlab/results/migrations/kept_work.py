"""Kept work of version 1, in which a question's screen kept a list of fields, and no Attempts."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version


class TriedVersion(NamedTuple):
    number: int
    digest: str
    steps: tuple[tuple[Literal["try", "hint", "solution"], str], ...]  # with what was typed
    unlisted: int  # wrong tries after the twentieth, by when they change no mark


def upgraded(kind: str, kept: Any) -> Any:
    """What a screen of this `Recipe.kind` kept, in today's form."""
    match kind, kept:
        case "exercises", list():
            seed, showing, tried = shaped(
                tuple[int | str, str, dict[str, list[TriedVersion]]], kept
            )
            attempts = {name: attempt_of(seed, each).to_json() for name, each in tried.items()}
            return {"attempts": attempts, "seed": str(seed), "showing": showing}
        case "ask", [str(digest), str(answer)]:
            attempt = Attempt().then("write", Version("", 0, digest), answer)
            return {"attempts": {"answer": attempt.to_json()}}
        case "hand_in", [name, work, _, _]:  # what was handed in cannot be compared with Attempts
            return {"name": name, "work": work}
    return kept


def attempt_of(seed: int | str, tried: Sequence[TriedVersion]) -> Attempt:
    """Its tries have no verdicts, and its versions no words, until it is marked again."""
    attempt = Attempt()
    for number, digest, steps, _ in tried[:20]:
        if number < 0:
            raise ValueError("That is no version's number.")
        version = Version(str(seed), number, digest)
        if number:
            attempt = attempt.then("another", version)
        for kind, typed in steps[:40]:
            attempt = attempt.then(kind, version, typed)
    return attempt
