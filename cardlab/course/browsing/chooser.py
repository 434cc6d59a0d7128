"""Finding exercises in the bank and ticking them. Any screen may draw this."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from cardlab.course import title_of
from cardlab.course.bank import LEVELS, SKILLS, everything
from cardlab.questions.exercise_set import BuiltIn, ExerciseSet
from cardlab.questions.kinds.kind import Entry
from cardlab.questions.problem import Problem, parts_of
from cardlab.screens.questions.question import asked
from cardlab.text.wording import counted
from cardlab.ui.controls import Confirm, select, tick_box
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.prose import paragraphs

_LONGEST_SEARCH = 100


class Chooser:
    """`ticked` has ids, in the teacher's order. `exercises` is the set that they make."""

    def __init__(self, ticked: Iterable[str] = (), among: Sequence[BuiltIn] | None = None) -> None:
        self.ticked = [name for name in dict.fromkeys(ticked) if name in everything()]
        self._among = list(everything().values() if among is None else among)
        self._search, self._level, self._confirm = "", 0, Confirm()
        self._sample, self._seed, self._answered = "", 1, False

    @property
    def exercises(self) -> ExerciseSet:
        return ExerciseSet(everything()[name] for name in self.ticked)

    def _tick(self, names: list[str], wanted: bool) -> None:
        if wanted:
            self.ticked = list(dict.fromkeys([*self.ticked, *names]))
        else:
            self.ticked = [name for name in self.ticked if name not in names]

    def _move(self, name: str, way: int) -> None:
        place, rest = self.ticked.index(name), [each for each in self.ticked if each != name]
        rest.insert(max(place + way, 0), name)
        self.ticked = rest

    def _look_for(self, text: str) -> None:
        self._search = text[:_LONGEST_SEARCH]

    def _show(self, name: str, seed: int = 1, answered: bool = False) -> None:
        self._sample, self._seed, self._answered = name, seed, answered

    def _is_found(self, each: BuiltIn) -> bool:
        about = f"{each.title} {each.id} {each.skill} {SKILLS[each.skill].title}".casefold()
        words = [word.removesuffix("s") for word in self._search.casefold().split()]
        return self._level in (0, each.level) and all(word in about for word in words)

    def draw(self, *actions: Child) -> Node:
        """The `actions` are drawn with the ticked ones, once there are any."""
        found = list(filter(self._is_found, self._among))
        levels = {0: "Any level"} | {n: f"Level {n}: {words}" for n, words in LEVELS.items()}
        box = el(
            "input",
            type="text",
            value=self._search,
            autocomplete="off",
            key="search",
            on_input=self._look_for,
            data_any_turn=True,
        )
        choose = partial(setattr, self, "_level")
        menu = select(levels, self._level, choose, key="level", data_any_turn=True)
        by_skill = {name: [each for each in found if each.skill == name] for name in SKILLS}
        opened = bool(self._search.strip()) or sum(map(bool, by_skill.values())) == 1
        jump = button(
            f"See the {len(self.ticked)} ticked ↓",
            lambda: None,
            main=True,
            key="jump",
            data_shows=".cl-bank-chosen",
        )
        said = counted(len(found), "exercise") if found else "None found. Try fewer words."
        return el(
            ".cl-chooser",
            el(
                ".cl-bank-list",
                el(
                    ".cl-bank-filters",
                    el("label", "Search titles", box),
                    el("label", "Level", menu),
                ),
                el("p.cl-fine", said, role="status"),
                [self._skill(name, each, opened) for name, each in by_skill.items() if each],
                bool(self.ticked) and el(".cl-bank-jump", jump),
            ),
            self._chosen(actions),
            key="chooser",
        )

    def _skill(self, name: str, found: list[BuiltIn], opened: bool) -> Node:
        ids, skill = [each.id for each in found], SKILLS[name]
        ticked = len({*ids} & {*self.ticked})
        more = ticked < len(ids)
        count = f"{ticked} of {len(ids)} ticked" if ticked else len(ids)
        words = "Tick all" if more else "Untick all"
        return el(
            "details.cl-bank-skill",
            el("summary", skill.title, " ", el("span.cl-fine", count)),
            el(
                ".cl-bank-row",
                el("p.cl-fine", f"Taught in {title_of(skill.lesson)}"),
                button(words, partial(self._tick, ids, more), key=f"all {name}"),
            ),
            el("ul", map(self._row, found)),
            open=opened,
            key=f"skill {name}",
        )

    def _row(self, each: BuiltIn) -> Node:
        ticked, shown = each.id in self.ticked, each.id == self._sample
        label = each.title, " ", el("small.cl-fine", f"Level {each.level}")
        act = partial(self._tick, [each.id], not ticked)
        tick = tick_box(label, ticked, act, f"tick {each.id}")
        look = button(
            "Sample",
            partial(self._show, "" if shown else each.id),
            key=f"sample {each.id}",
            aria_label=f"Sample: {each.title}",
            aria_expanded=shown,
        )
        return el("li", el(".cl-bank-row", tick, look), shown and self._as_asked(each), key=each.id)

    def _as_asked(self, each: BuiltIn) -> Node:
        problem = ExerciseSet([each]).version(0, self._seed)
        show = partial(self._show, each.id)
        answer = "Hide the answer" if self._answered else "Show the answer"
        whole = self._answered and bool(problem.parts and problem.solution)
        return el(
            ".cl-exercises.cl-exercise",
            asked(problem, marks=problem.marks * (not problem.parts)),
            [self._part(name, part) for name, part in parts_of(problem).items()],
            whole and el(".cl-worked", paragraphs(problem.solution)),
            el(
                ".cl-exercise-buttons",
                button("Other numbers", partial(show, self._seed + 1, self._answered)),
                button(answer, partial(show, self._seed, not self._answered), key="answer"),
                el("code.cl-fine", each.id),
            ),
        )

    def _part(self, name: str, part: Problem) -> Child:
        kind = part._kind
        if self._answered:
            body = el(".cl-worked", el(".cl-drawn", kind.drawn_answer()), paragraphs(part.solution))
        else:
            body = el(".cl-drawn", kind.controls(Entry(f"shown {name}", kind.nothing)))
        return el(".cl-part", asked(part, name, part.marks), body) if name else body

    def _chosen(self, actions: Child) -> Node:
        chosen = [everything()[name] for name in self.ticked]
        total = f"{counted(len(chosen), 'question')}, {counted(sum(map(_marks, chosen)), 'mark')}"
        clear = partial(self._tick, self.ticked, False)
        return el(
            "section.cl-bank-chosen",
            el(
                "p",
                el("b", total) if chosen else "Tick the exercises that you want.",
                role="status",
            ),
            bool(chosen)
            and [
                el(".cl-exercise-buttons", actions),
                el("ol", map(self._chosen_row, chosen)),
                el(
                    ".cl-exercise-buttons",
                    self._confirm.draw("Clear", "Keep them", "Yes, clear", clear),
                ),
            ],
            aria_label="Your choice",
        )

    def _chosen_row(self, each: BuiltIn) -> Node:
        moves = {
            "↑": ("Move up", partial(self._move, each.id, -1), each.id == self.ticked[0]),
            "↓": ("Move down", partial(self._move, each.id, 1), each.id == self.ticked[-1]),
            "×": ("Remove", partial(self._tick, [each.id], False), False),
        }
        buttons = [
            button(
                sign,
                act,
                key=f"{to} {each.id}",
                aria_label=f"{to}: {each.title}",
                aria_disabled=stuck,
            )
            for sign, (to, act, stuck) in moves.items()
        ]
        about = el("span", each.title, " ", el("small.cl-fine", counted(_marks(each), "mark")))
        return el("li", el(".cl-bank-row", about, buttons), key=f"chosen {each.id}")


@cache
def _marks(each: BuiltIn) -> int:
    return ExerciseSet([each]).marks[0]
