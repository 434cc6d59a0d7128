"""Hand-ins of version 1, in which each record is a list of its fields."""

import json
from typing import Any, NamedTuple

from cardlab.files.records import shaped
from cardlab.questions.attempt import Attempt, Version
from cardlab.results.migrations.kept_work import TriedVersion, attempt_of


class _Exercise(NamedTuple):
    screen: str
    id: str
    text: str  # of version 0, as is the digest
    digest: str
    seed: int | str
    predict: bool
    versions: tuple[TriedVersion, ...]


class _Ask(NamedTuple):
    screen: str
    id: str
    text: str
    digest: str
    choices: tuple[str, ...]
    answer: str


class _Experiment(NamedTuple):
    screen: str
    id: str
    text: str
    digest: str
    counts: dict[str, int]
    prediction: str
    pick: str


class _HandIn(NamedTuple):
    name: str
    time: str
    work: str
    title: str
    notebook: str
    exercises: tuple[_Exercise, ...]
    asks: tuple[_Ask, ...]
    experiments: tuple[_Experiment, ...]


def from_version_1(data: object) -> dict[str, Any]:
    """The JSON of the same hand-in in version 2."""
    old, items = shaped(_HandIn, data), []
    for each in old.exercises:
        first = Version(str(each.seed), 0, each.digest, each.text)
        attempt = attempt_of(each.seed, each.versions).showing(first)
        items.append((each.screen, each.id, "prediction" if each.predict else "exercise", attempt))
    for ask in old.asks:
        version = Version("", 0, ask.digest, ask.text, ask.choices)
        items.append((ask.screen, ask.id, "ask", _written(version, ask.answer)))
    for screen, name, text, digest, counts, prediction, pick in old.experiments:
        result = {"counts": counts, "prediction": prediction, "pick": pick}
        said = json.dumps(result) if any(result.values()) else ""
        items.append((screen, name, "experiment", _written(Version("", 0, digest, text), said)))
    return dict(zip(old._fields[:5], old, strict=False)) | {
        "items": [
            {"screen": screen, "id": name, "kind": kind, "attempt": attempt.to_json()}
            for screen, name, kind, attempt in items
        ]
    }


def _written(version: Version, text: str) -> Attempt:
    return Attempt().then("write", version, text) if text else Attempt().showing(version)
