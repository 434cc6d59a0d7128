"""Kept work and hand-ins of version 1, in which each record is a list of its fields."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version


class TriedVersion(NamedTuple):
    number: int
    digest: str
    steps: tuple[tuple[Literal["try", "hint", "solution"], str], ...]  # with what was typed
    unlisted: int  # wrong tries after the twentieth, by when they change no mark


# Each starts with its screen, its id, its text and its digest.
_Exercise = tuple[str, str, str, str, int | str, bool, tuple[TriedVersion, ...]]
_Ask = tuple[str, str, str, str, tuple[str, ...], str]
_Experiment = tuple[str, str, str, str, dict[str, int], str, str]


def upgraded(kind: str, kept: Any) -> Any:
    """What a screen of this `Recipe.kind` kept, in today's form."""
    match kind, kept:
        case "exercises", list():
            seed, showing, tried = shaped(
                tuple[int | str, str, dict[str, list[TriedVersion]]], kept
            )
            attempts = {name: attempt_of(seed, each).to_json() for name, each in tried.items()}
            begun = {"released": True} if attempts else {}  # whoever only looked gets today's set
            return {"attempts": attempts, "seed": str(seed), "showing": showing, **begun}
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


def from_version_1(data: object) -> dict[str, Any]:
    """The JSON of the same hand-in in version 2."""
    *about, exercises, asks, experiments = shaped(
        tuple[str, str, str, str, str, list[_Exercise], list[_Ask], list[_Experiment]], data
    )
    items = []
    for screen, name, text, digest, seed, predict, versions in exercises:
        attempt = attempt_of(seed, versions).showing(Version(str(seed), 0, digest, text))
        items.append((screen, name, "prediction" if predict else "exercise", attempt))
    for screen, name, text, digest, choices, answer in asks:
        items.append((screen, name, "ask", _written(Version("", 0, digest, text, choices), answer)))
    for screen, name, text, digest, counts, prediction, pick in experiments:
        result = {"counts": counts, "prediction": prediction, "pick": pick}
        said = json.dumps(result) if any(result.values()) else ""
        items.append((screen, name, "experiment", _written(Version("", 0, digest, text), said)))
    return dict(zip(("name", "time", "work", "title", "notebook"), about, strict=True)) | {
        "items": [
            {"screen": screen, "id": name, "kind": kind, "attempt": attempt.to_json()}
            for screen, name, kind, attempt in items
        ]
    }


def _written(version: Version, text: str) -> Attempt:
    return Attempt().then("write", version, text) if text else Attempt().showing(version)
