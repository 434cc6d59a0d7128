"""What one student did on one question, in a form whose copies can always be merged.

Whatever holds an Attempt says whose it is, and keeps it under its question's id. As JSON it is:

    {"versions": {"SEED/NUMBER/DIGEST": {"text": "Two aces?", "choices": [], "cards": []}},
     "events": {"ID": {"kind": "try", "version": "SEED/NUMBER/DIGEST", "text": "1/169",
                       "after": ["ID"], "depth": 1, "verdict": "wrong", "response": "..."}}}

A field that is empty, zero or false is left out, and one that is not known is passed over. Where
room is short, "versions", "verdict", "response" and "pieces" may go too: marking again puts them
back.

A screen of questions keeps {"attempts": {"QUESTION": ATTEMPT}}. A set of exercises also has its
"seed", as text, the id of the exercise that is "showing", and any "taps" that are not yet checked.
A written answer or a poll has the one question "answer".

JavaScript merges two kept copies by joining objects key by key. Where both have something that is
not an object, the newer copy's stands. Reading the result tidies it, so no event is ever lost.
"""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from cardlab.files.records import named, shaped
from cardlab.text.ids import digest

MOST_EVENTS = 80  # beyond which some go from the middle
_EARLIEST, _LATEST, _OF_EACH_KIND = 20, 30, 4  # those that stay
_MOST_READ = 1000  # events or versions
_WHOLE = 1.001  # since each piece's share is rounded
_DECISIVE = ("mark", "award", "end")
_REVISED = ("write", "draft")  # the kinds that typing changes in place


class Version(NamedTuple):
    """A question as the student saw it. Only an exercise has a seed and a number."""

    seed: str
    number: int
    digest: str
    text: str = ""
    choices: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    outdated: bool = False  # the question has changed since, so its events do not count

    @property
    def key(self) -> str:
        return f"{self.seed}/{self.number}/{self.digest}"


class Piece(NamedTuple):
    """How one part or blank fared in a try. Each is scored by its own tries."""

    name: str  # "PART/BLANK" where there are parts
    earned: float | int  # its share of the question, if nothing came before it
    miss: str = ""  # a digest of what was given, unless that was right
    once: bool = False  # it is a choice, so a second pick earns nothing
    waiting: float | int = 0  # the share that only a teacher can give


class Event(NamedTuple):
    """One act. Its id is a digest of its kind, version, text and `after`, so it needs no clock.

    The hint that comes unasked is a "hint". An unclear answer is no "try". The version of an
    "another" is the new one. A "write" is all of an answer, and a "mark" overrides the score.
    An "elsewhere" stands for tries that are on another device: its text is what they left to earn.
    A hint's text names the part that it is for. An "award" is the share that a teacher gave for
    written work. In a test an answer is a "draft", until an "end" follows the try that it becomes.
    """

    kind: str  # one of those, or "solution"
    version: str  # its key
    text: str = ""
    after: tuple[str, ...] = ()  # the ids of the latest events that its device had seen
    depth: int = 0  # one more than the deepest of those
    verdict: str = ""  # of a try: "right", "wrong", "written", or "begun" if it is right so far
    response: str = ""
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """It never changes: each act gives a new one."""

    versions: Mapping[str, Version] = field(default_factory=dict)  # by key
    events: Mapping[str, Event] = field(default_factory=dict)  # by id, in order of depth and id

    @cached_property
    def counted(self) -> list[Event]:
        """Its events in order, but for those on an outdated version."""
        return [each for each in self.events.values() if not self.versions[each.version].outdated]

    @cached_property
    def latest(self) -> tuple[str, ...]:
        """The ids of the events that no other had seen."""
        seen = {name for each in self.events.values() for name in each.after}
        return tuple(name for name in self.events if name not in seen)

    def seen_by(self, event: Event) -> list[Event]:
        """The counted events that its device knew of, in order."""
        seen, found = set(event.after), []
        for name, each in reversed(list(self.events.items())):
            if name in seen:
                seen.update(each.after)
                found.append(each)
        return [each for each in reversed(found) if not self.versions[each.version].outdated]

    def showing(self, version: Version) -> "Attempt":
        """With a version that the student has seen, whether or not they did anything on it."""
        return Attempt({**self.versions, version.key: version}, self.events)

    def then(self, kind: str, version: Version, text: str = "", *marked: Any) -> "Attempt":
        """With one more event, which has seen all the others. `marked` is from its verdict on."""
        event = Event(*self._next(kind, version, text)[:5], *marked)
        return Attempt(self.showing(version).versions, {**self.events, digest(event[:4]): event})

    def writing(self, version: Version, text: str, sitting: str, kind: str = "write") -> "Attempt":
        """With `text` in place of all that was written. `sitting` is a random name for one screen.

        Its id is "NAME.REVISION", and takes the place of the one before, so typing adds no events.
        """
        event = self._next(kind, version, text)
        name, revision = digest([sitting, version.key, event.after]), 0
        if len(event.after) == 1:
            last = self.events[event.after[0]]
            own = digest([sitting, version.key, last.after])
            if (before := _revision(event.after[0]))[0] == own:
                name, revision, event = own, before[1] + 1, last._replace(text=text)
        return _tidied(self.showing(version).versions, {**self.events, f"{name}.{revision}": event})

    @cached_property
    def written(self) -> list[Event]:
        """The writes that nothing has written over, but for any that another contains."""
        writes = [self.events[name] for name in self.latest if self.events[name].kind == "write"]
        distinct = {(each.version, each.text.strip()): each for each in writes}
        return [
            each
            for (version, text), each in distinct.items()
            if not any(version == at and text != other and text in other for at, other in distinct)
        ]

    def merged(self, other: "Attempt") -> "Attempt":
        """All that either has. The result is the same whichever comes first."""
        versions, events = dict(self.versions), dict(self.events)
        for key, version in other.versions.items():
            pair = version, versions.get(key, version)
            versions[key] = max(pair, key=lambda each: (not each.outdated, each))
        for name, event in other.events.items():
            own = events.get(name, event)
            best = max(own, event, key=lambda each: (each.verdict == "right", each[5:], each))
            events[name] = best._replace(after=tuple(sorted({*own.after, *event.after})))
        return _tidied(versions, events)

    def only(self, names: Container[str]) -> "Attempt":
        """With the events that have these ids. Each has still seen those that it had."""
        if all(name in names for name in self.events):
            return self
        events: dict[str, Event] = {}
        dropped: dict[str, tuple[str, ...]] = {}
        for name, event in self.events.items():
            after = tuple(sorted({each for at in event.after for each in dropped.get(at, (at,))}))
            if name in names:
                events[name] = event._replace(after=after)
            else:
                dropped[name] = after
        used = {each.version for each in events.values()}
        unused = {self.events[name].version for name in dropped} - used
        return Attempt({k: each for k, each in self.versions.items() if k not in unused}, events)

    def capped(self) -> "Attempt":
        """If it is long, without its middle. The earliest events decide a mark, so that stays."""
        if len(self.events) <= MOST_EVENTS:
            return self
        kept, counts = {*list(self.events)[-_LATEST:], *self.latest}, Counter[object]()
        for name, event in self.events.items():
            counts[kind := (event.kind, event.verdict, self.versions[event.version].outdated)] += 1
            if event.depth < _EARLIEST or counts[kind] <= _OF_EACH_KIND or event.kind in _DECISIVE:
                kept.add(name)
        return self.only(kept)

    def to_json(self) -> dict[str, Any]:
        """The same object each time, since a screen is kept after every click. Do not change it."""
        return self._json

    @cached_property
    def _json(self) -> dict[str, Any]:
        versions = {key: named(each, skip=3) for key, each in self.versions.items()}
        events = {
            name: named(each._replace(pieces=(*map(list, each.pieces),)))  # type: ignore[arg-type]
            for name, each in self.events.items()
        }
        return {"versions": versions, "events": events}

    @staticmethod
    def from_json(data: object) -> "Attempt":
        """Raises ValueError if it is not one."""
        stored = shaped(_Stored, data)
        if max(len(stored.events), len(stored.versions)) > _MOST_READ:
            raise ValueError("An attempt cannot be that long.")
        for event in stored.events.values():
            shares = [share for each in event.pieces for share in (each.earned, each.waiting)]
            if not all(0 <= share <= 1 for share in shares) or sum(shares) > _WHOLE:
                raise ValueError("A try cannot be worth more than its question.")
        versions = {}
        for key in (*stored.versions, *(each.version for each in stored.events.values())):
            if key not in versions:
                seed, number, of_words = key.rsplit("/", 2)
                version = Version(seed, int(number), of_words, *stored.versions.get(key, ()))
                if version.key != key or version.number < 0:
                    raise ValueError("That is no version's key.")
                versions[key] = version
        return _tidied(versions, stored.events)

    def _next(self, kind: str, version: Version, text: str) -> Event:
        after = tuple(sorted(self.latest))
        depth = max((self.events[name].depth + 1 for name in after), default=0)
        return Event(kind, version.key, text, after, depth)


class _Words(NamedTuple):
    text: str = ""
    choices: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    outdated: bool = False


class _Stored(NamedTuple):
    events: dict[str, Event]
    versions: dict[str, _Words] = {}  # noqa: RUF012


def attempts_from(stored: object) -> dict[str, Attempt]:
    """From what a screen keeps, by question. Raises ValueError if they are not there."""
    attempts = stored.get("attempts") if isinstance(stored, dict) else None
    if not isinstance(attempts, dict):
        raise ValueError("Kept work is damaged: it has no attempts.")
    return {name: Attempt.from_json(each) for name, each in attempts.items()}


def _revision(name: str) -> tuple[str, int]:
    sitting, _, revision = name.partition(".")
    return sitting, int(revision or 0)


def _tidied(versions: Mapping[str, Version], events: Mapping[str, Event]) -> Attempt:
    """In order, with one revision of each write, and no text that has been written over."""
    newest = {_revision(name)[0]: name for name in sorted(events, key=_revision)}
    ordered = {name: events[name] for name in sorted(newest.values())}
    ordered = dict(sorted(ordered.items(), key=lambda pair: pair[1].depth))
    for name in {name for each in ordered.values() for name in each.after} & ordered.keys():
        if ordered[name].kind in _REVISED:
            ordered[name] = ordered[name]._replace(text="")
    return Attempt(versions, ordered)
