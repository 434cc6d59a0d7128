"""The teacher's notebooks, and which of them a hand-in was made from.

A hand-in's words are only ever compared with the known notebooks. They never make a path.
"""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import product
from pathlib import Path
from typing import cast

from cardlab.course import LESSONS
from cardlab.course.bank import BLOCK, stored_as
from cardlab.files.unpacking import files_in
from cardlab.lessons.contents import NOTEBOOKS, TITLES
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import file_for, is_lesson
from cardlab.lessons.plain import reading
from cardlab.lessons.reader import read_for_marking, title_of
from cardlab.questions.attempt import Attempt, Version
from cardlab.questions.exercise_set import ExerciseSet
from cardlab.questions.problem import Problem, digest_of
from cardlab.questions.scoring import as_seen, without_marks
from cardlab.results.gradebook import Column
from cardlab.results.hand_in import HandIn, Item
from cardlab.results.linked.link import LINKED
from cardlab.results.marking.copies import DRAFT, ON_DISK, Copy
from cardlab.results.migrations.ids import is_built_in
from cardlab.screens.questions.asking import Asking, only_writes
from cardlab.screens.questions.exercises import Exercises
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed
from cardlab.ui.screen import log

Key = tuple[str, str]  # the id of a screen on its page, and of a question in that
Attempts = dict[Hashable, Attempt]
MISSING = (
    "Its notebook is missing, so its exercises are not marked and its experiments are not pooled. "
    "Use the marks page of the site that the students used. With Python, you can instead give the "
    "notebook to cl.marks or to cardlab marks."
)
NO_COPY = (
    "It was sent as a link or a file, so only your own copy can mark it. Drop its .md file where "
    "you drop hand-ins, paste its link under “Paste codes”, or give the file to cardlab marks with "
    "--notebooks. The hand-ins need not be sent again."
)


class AnswerKey:
    """What one lesson asks. If there is a `fault`, it asks nothing that can be checked."""

    def __init__(self, lesson: Lesson, fault: str = "", name: str = "") -> None:
        self.title, self.fault, self.name = lesson.title, fault, name  # its file's stem
        self.copy: Copy | None = None  # that it was made from, if the lesson was sent as a link
        self.rivals: set[str] = set()  # the sources of copies that fit as well, with other answers
        self.columns: dict[Key, Column] = {}  # its exercises, predictions, and asks with marks
        self.others: dict[str, Recipe] = {}  # by their ids, and by their own
        self.sets = [each.exercises for each in lesson.screens.values() if each.exercises]
        self._places: dict[Key, tuple[ExerciseSet, int]] = {}
        self._replaced: dict[Key, Key] = {}  # with the question that has taken its place
        self._cells = {str(e.id): cell.source for cell in lesson.cells for e in cell.screens}
        for screen, recipe in lesson.screens.items():
            if (exercises := recipe.exercises) is None:
                self.others[screen] = self.others[recipe.own_id] = recipe
                if recipe.kind == "ask" and (marks := cast(Asking, recipe()).marks):
                    key = screen, recipe.own_id
                    self.columns[key] = Column(key, "ask", recipe.title, marks)
                continue
            kind = "prediction" if cast(Exercises, recipe(0)).predict else "exercise"
            for place, name in enumerate(exercises.ids):
                key = self._replaced[screen, exercises.first_ids[place]] = screen, name
                marks = exercises.marks[place] * (kind == "exercise")
                text = as_seen(exercises.version(place, 0), 0).text
                self.columns[key] = Column(key, kind, text, marks)
                self._places[key] = exercises, place

    @property
    def said(self) -> str:
        """Which copy it is."""
        others = listed(sorted(self.rivals))
        rivals = f" The answers differ in {others}. To use that, give its file or link by itself."
        return f"Marked by {self.copy.source}.{rivals * bool(self.rivals)}" if self.copy else ""

    @cached_property
    def digest(self) -> str:
        """Of what it asks and what it takes for right, judged by a few versions."""
        asked: list[object] = [(key[1], each.marks) for key, each in self.columns.items()]
        for (exercises, place), seed in product(self._places.values(), (1, 2, 3)):
            with suppress(Exception):  # a teacher's own function may fail for one seed
                problem = exercises.version(place, seed)
                asked.append((digest_of(problem), problem._kind.right, problem.form))
        return "" if self.fault else digest(sorted(map(digest, asked)))

    def problem(self, key: Key, seen: Version) -> Problem | None:
        """The exercise that a student saw, if it is asked here."""
        with suppress(Exception):
            exercises, place = self._places[key]
            problem = exercises.version(place, seen.seed, seen.number)
            return problem if digest_of(problem) == seen.digest else None
        return None

    def sample(self, key: Key) -> Problem | None:
        exercises, place = self._places.get(key, (None, 0))
        return exercises.samples[place] if exercises else None

    def key_of(self, item: Item) -> Key:
        """A set's id changes when any of its exercises does, and the rest must still be found."""
        own = self._replaced.get(item[:2], item[:2])
        if own in self.columns:
            return own
        alike = [key for key in self.columns if key[1] == item.id]
        return alike[0] if len(alike) == 1 else own

    def recipe_of(self, item: Item) -> Recipe | None:
        """Of a written question or an experiment."""
        return self.others.get(item.id) or self.others.get(item.screen)

    def mark(self, hand_in: HandIn) -> Attempts:
        """An Attempt at each question of its edition, with every try marked by today's key."""
        attempts: Attempts = {}
        for item in hand_in.of_kind("exercise", "prediction", "ask"):
            key = self.key_of(item)
            attempt = only_writes(item.attempt) if item.kind == "ask" else self._marked(key, item)
            attempts[key] = attempts[key].merged(attempt) if key in attempts else attempt
        return dict.fromkeys(self._not_run(hand_in), Attempt()) | attempts

    def _marked(self, key: Key, item: Item) -> Attempt:
        if key in self._places:
            exercises, place = self._places[key]
            try:
                return exercises.as_asked([item.id]).marked(place, item.attempt)
            except Exception:  # a teacher's own function may fail for one seed
                log.exception("An exercise in %s could not be made.", self.title)
        return Attempt().showing(item.seen._replace(outdated=True))

    def _not_run(self, hand_in: HandIn) -> list[Hashable]:
        """The questions in cells that the student had, and did not run."""
        keys = set(map(self.key_of, hand_in.of_kind("exercise", "prediction")))
        if keys - self.columns.keys():  # it may be an earlier wording of one that seems not run
            return []
        others = self._cells.keys() - {key[0] for key in (*keys, *hand_in.of_kind("ask"))}
        had = {each: hand_in.had_cell(self._cells[each]) for each in others}
        # The first release does not say, and had no question that is stored under a built-in id.
        skipped = {e for e in others if had[e] or (had[e] is None and not is_built_in(e))}
        return [key for key in self.columns if key[0] in skipped]

    def disputed(self, hand_in: HandIn, attempts: Attempts) -> Attempts:
        """The Attempts as the student was shown them, where `mark` came to other verdicts."""
        shown: Attempts = {}
        for item in hand_in.of_kind("exercise"):
            own, key = without_marks(item.attempt), self.key_of(item)
            verdicts, today = _verdicts(own), _verdicts(attempts[key])
            dropped = hand_in.cells and _is_outdated(attempts[key])  # even if it was not tried
            # The first release gave no verdicts.
            if all(verdict for verdict, _ in verdicts) and (verdicts != today or dropped):
                shown[key] = own
        return shown

    def fit(self, hand_in: HandIn, attempts: Attempts) -> int:
        """How many of its questions are asked here, unchanged. `attempts` are from `mark`."""
        return sum(
            item.id in self.others
            if item.kind in ("ask", "experiment")
            else not _is_outdated(attempts[self.key_of(item)])
            for item in hand_in.items
        )


class Library:
    """The given notebooks, those in the given folders, and then cardlab's own."""

    def __init__(self, given: Sequence[Path]) -> None:
        for path in given:
            if not path.exists():
                raise Refusal(f"There is no {path}. Give a notebook, or a folder of them.")
        self._given = given
        self.named = [path for path in given if not path.is_dir()]
        self.distrusted: set[Path] = set()  # they came with the hand-ins
        self._read = cache(_key_in)
        self._missing = cache(_missing)
        self._candidates = cache(self._files_for)
        self.copies: list[Copy] = []  # the latest first
        self._on_disk, self._written = cache(_copy_in), cache(_key_of_text)
        self._from_the_bank = cache(_key_of_ids)

    def add_copies(self, copies: Sequence[Copy]) -> None:
        self.copies = list(dict.fromkeys([*copies, *self.copies]))

    @cached_property
    def _titles(self) -> dict[Path, str]:
        folders = [*(path for path in self._given if path.is_dir()), NOTEBOOKS]
        # Reading these would take longer than marking a class.
        ours = {file_for(NOTEBOOKS / f"lessons/{n}.ipynb"): TITLES[f"lessons/{n}"] for n in LESSONS}
        every = [file for folder in folders for file in files_in(folder)]
        found = [*self.named, *(file for file in every if file in ours or is_lesson(file))]
        return {file: ours.get(file) or title_of(file) for file in found}

    def mark(self, hand_in: HandIn) -> tuple[AnswerKey, Attempts]:
        size, screens = len(hand_in.items), frozenset(each.screen for each in hand_in.items)
        candidates = self._candidates(hand_in.title, hand_in.notebook, screens)
        if hand_in.notebook == LINKED:
            key = self._for_a_link(hand_in, [file for files in candidates for file in files])
            return key, key.mark(hand_in)
        # Under another title or another name, it takes more to show that it is the same notebook.
        for files, least in zip(candidates, (0, 1, max(1, size)), strict=True):
            best, most = None, least - 1
            for key in map(self._read, files):
                attempts = key.mark(hand_in)
                if (fit := key.fit(hand_in, attempts)) > most:
                    best, most = (key, attempts), fit
                if most == size:
                    break
            if best:
                return best
        missing = self._missing(hand_in.title, hand_in.notebook)
        return missing, missing.mark(hand_in)

    def _for_a_link(self, hand_in: HandIn, files: list[Path]) -> AnswerKey:
        """The copy that it fits best. It is never taken for a notebook, whatever its title."""
        size, title = len(hand_in.items), hand_in.title
        ids = tuple(each[:2] for each in hand_in.items)
        banked = all(e.kind == "exercise" and stored_as(*e[:2]) for e in hand_in.items)
        # A block from a built-in lesson may have been copied, id and all, and then changed.
        banked &= not any(each[1].startswith(BLOCK) for each in hand_in.items)
        on_disk = [self._on_disk(file) for file in files if file.suffix.lower() == ".md"]
        # All that this browser sent is among its drafts, latest first, whether it was set or not.
        copies, found = [*self.copies, *on_disk], []
        copies.sort(key=lambda each: (each.rank, each.rank == DRAFT and bool(each.homework)))
        if banked or any(title in each.text for each in copies):  # a year's drafts are slow to read
            copies = [each for each in copies if each.rank != DRAFT or title in each.text]
        for copy in copies:
            key = self._written(copy.text)
            if any(key.key_of(e) in key.columns or key.recipe_of(e) for e in hand_in.items):
                fit, is_titled = key.fit(hand_in, key.mark(hand_in)), key.title == title
                if (fit == size and is_titled) if banked else (fit == size or is_titled):
                    found.append(((fit, is_titled), key, copy))
        if not found:
            mistake = next(filter(None, (self._written(each.text).fault for each in on_disk)), "")
            lost = self._missing(title, LINKED, mistake)
            return self._from_the_bank(title, ids) if banked and ids else lost
        most, best, used = max(found, key=lambda each: each[0])
        best.copy = used
        rivals = {k.digest: c for fit, k, c in found[::-1] if fit == most}
        best.rivals = {
            "an earlier version" if copy.rank == used.rank == DRAFT else copy.source
            for answers, copy in rivals.items()
            if answers != best.digest
        }
        return best

    def exercises_in(self, title: str, name: str) -> list[ExerciseSet]:
        """Of the notebook with this title and this name. The first time, it is run."""
        if name.startswith(LINKED):
            keys = (self._written(copy.text) for copy in self.copies)
            return [each for key in keys if key.title == title for each in key.sets]
        both, either, _ = self._candidates(title, f"{name}.ipynb", frozenset())
        return [each for file in (both or either)[:1] for each in self._read(file).sets]

    def _files_for(self, title: str, name: str, screens: frozenset[str]) -> list[list[Path]]:
        """Those with both its title and its name, those with either, and any other that may do."""
        both, either, others = [], [], []
        for file, own_title in self._titles.items():
            known = file in self.named or file.is_relative_to(NOTEBOOKS)
            if not known and any(map(file.is_relative_to, self.distrusted)):
                continue
            alike = own_title == title, plain_name(f"{file.stem}.ipynb") == plain_name(name)
            if all(alike):
                both.append(file)
            elif any(alike):
                either.append(file)
            elif file in self.named or file.stem in screens:
                others.append(file)
        return [both, either, others]


def _verdicts(attempt: Attempt) -> list[tuple[str, list[float]]]:
    """A try may be wrong by either key, and yet earn more by one."""
    return [(e.verdict, [p.earned for p in e.pieces]) for e in attempt.counted if e.kind == "try"]


def _is_outdated(attempt: Attempt) -> bool:
    return any(each.outdated for each in attempt.versions.values())


def _key_in(file: Path) -> AnswerKey:
    try:
        return AnswerKey(read_for_marking(file), name=file.stem)
    except Exception as error:  # any of the teacher's code may fail
        return _faulty(
            title_of(file), f"Its notebook failed, so it is not marked. {error}", file.name
        )


def _copy_in(file: Path) -> Copy:
    return Copy(ON_DISK, f"the file {file.name}", reading.text_in(file))


def _key_of_text(text: str) -> AnswerKey:
    try:
        lesson = reading.lesson_from(text, "Lesson")
    except Refusal as refusal:  # a draft may be unfinished
        return _faulty("", str(refusal), "")
    return AnswerKey(lesson, name=LINKED + lesson.title)


def _key_of_ids(title: str, ids: tuple[Key, ...]) -> AnswerKey:
    """Exercises from the bank need no copy. Whoever leaves one out has done another task."""
    screens = {}
    for screen in dict.fromkeys(screen for screen, _ in ids):
        names = [name for its, name in ids if its == screen]
        chosen = ExerciseSet(filter(None, (stored_as(screen, name) for name in names)), ids=names)
        screens[screen] = Recipe(partial(Exercises, chosen), takes_seed=True, exercises=chosen)
    return AnswerKey(Lesson(title, (), screens=screens), name=LINKED + digest(ids))


def _missing(title: str, file: str, mistake: str = "") -> AnswerKey:
    if file == LINKED:
        fault = f"Your copy has a mistake, so it is not marked. {mistake}" if mistake else NO_COPY
        return AnswerKey(Lesson(title, ()), fault, LINKED + title)
    return _faulty(title or file or "Untitled", MISSING, file)


def _faulty(title: str, fault: str, file: str) -> AnswerKey:
    return AnswerKey(Lesson(title, ()), fault, file.rpartition(".")[0])


def plain_name(name: str) -> str:
    """Publishing changes a file's capitals and spaces."""
    return re.sub(r"[\W_]", "", name.casefold())
