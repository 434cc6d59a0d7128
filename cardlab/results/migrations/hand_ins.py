"""Hand-ins of version 1, in which each record is a list of its fields."""

import json
from typing import Any

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version
from cardlab.results.migrations.kept_work import TriedVersion, attempt_of

# Each starts with its screen, its id, its text and its digest.
_Exercise = tuple[str, str, str, str, int | str, bool, tuple[TriedVersion, ...]]
_Ask = tuple[str, str, str, str, tuple[str, ...], str]
_Experiment = tuple[str, str, str, str, dict[str, int], str, str]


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
