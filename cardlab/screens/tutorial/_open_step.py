"""One step of a walk-through, being tried."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from cardlab.cards import CUBE, Card
from cardlab.questions.parse_number import read_number
from cardlab.screens.kept import checked, count
from cardlab.screens.table.layout import Layout
from cardlab.screens.table.session import Script, Session
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features
from cardlab.screens.tutorial.walkthrough import AnyState, Ask, Choice, Do, as_choice
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import submit
from cardlab.ui.nodes import Child, Node, button, el, loosened, picture

GIVE_UP = "give up"  # in a game that has this move, making it asks for a clue
_NOT_A_MOVE = "This is a question, not a move. Give your answer first."
_ROOM = 215  # for letters in the coach's box on a phone, with a hint among them


def played(state: AnyState, moves: Iterable[str]) -> AnyState:
    for move in moves:
        state = state.play(move)
    return state


class OpenStep:
    def __init__(self, step: Do | Ask, state: AnyState | None, pace: float) -> None:
        self.step = step
        self.start = state
        self._script = Script()
        self.table: Table | None = None
        if state is not None:
            self.table = Table(Session(state, pace=pace, script=self._script), features=Features())
        self.right = False
        self.slips = 0
        self._said = ""
        self._picked: set[Any] = set()
        if isinstance(step, Ask):
            self.answer = step.answer(state, state and played(state, step.then))
            self.choices = [as_choice(each) for each in step.choices]
            self._script.why_not_now = _NOT_A_MOVE
        else:
            self._moves_left = list(step.moves)
            self._script.judge = partial(self._judge, step)

    @property
    def turn(self) -> int:
        return self.right + (self.table.turn if self.table else 0)

    @property
    def finished(self) -> bool:
        """Whether it was got right, and all that follows has been shown."""
        return self.right and not (self.table and self._script.moves)

    def keep(self) -> dict[str, Any]:
        """The learner's own moves. Those that follow are the step's, so they are only counted."""
        session = self.table and self.table.session
        made = session.state.history[session.opened_at :] if session else ()
        own = made[: len(self.step.moves)] if isinstance(self.step, Do) else ()
        return {
            "slips": self.slips,
            "right": self.right,
            "moves": [str(turn.move) for turn in own],
            "then": len(made) - len(own),
            "paused": bool(session and session.paused),
        }

    def replay(self, kept: dict[str, Any]) -> None:
        self.slips = count(kept["slips"])
        if checked(kept["right"], bool) and isinstance(self.step, Ask):
            self._succeed()
        if self.table is None:
            return
        session = self.table.session
        for move in kept["moves"]:
            session.carry_on(session.people)
            session.choose(session.state.player, move)
        for _ in range(count(kept["then"], len(self._script.moves))):
            session.play_unaided()
        if not kept["paused"]:
            session.carry_on(session.people)

    # Marking.

    def _judge(self, step: Do, before: AnyState, after: AnyState) -> str:
        assert self.table is not None
        if step.accept is not None:
            wanted = step.accept(before, after)
        else:
            made = (m for m in self._moves_left if before.view(0).why_not(m) is None)
            same = next((m for m in made if before.play(m).position == after.position), None)
            if wanted := same is not None:
                self._moves_left.sort(key=lambda move: move != same)
        if not wanted:
            gave_up = after.history[-1].move == GIVE_UP
            opening = "Here is a clue." if gave_up else "That is allowed, but try another."
            story = self.table.session.story(after)
            outcome = f"{story.why} " if story.result and story.why else ""
            return f"{opening} {outcome}{step.hint}"
        del self._moves_left[0]
        if not self._moves_left:
            self._succeed()
        return ""

    def _succeed(self) -> None:
        self.right, self._said = True, ""
        self._script.judge, self._script.why_not_now = None, ""
        self._script.moves = list(self.step.then)

    def _mark(self, given: Any) -> None:
        if given == self.answer:
            self._succeed()
            return
        if isinstance(self.answer, set):  # speak of one card: one wrongly picked, or one missed
            values = [choice.value for choice in self.choices]
            given = next(v for v in values if v in (given - self.answer or self.answer - given))
        hint = self.step.hint
        self._said = f"Not quite. {hint(self.start, given) if callable(hint) else hint}"
        self.slips += 1

    def _toggle(self, value: Any) -> None:
        self._said = ""
        self._picked ^= {value}

    def _typed(self, fields: dict[str, str]) -> None:
        try:
            number = read_number(fields.get("answer", "")).value
        except Refusal as unclear:
            self._said = str(unclear)
        else:
            self._mark(number)

    # Drawing.

    def draw(self) -> Node:
        """The step's words, and under them the table, which has any answers to choose from."""
        step, table = self.step, self.table
        asking = isinstance(step, Ask) and not self.right and self._question(step)
        question = asking or el(".cl-question")
        if table is None:
            shown = isinstance(step, Ask) and self.finished and self._shown(step, self.answer)
            cloth = el(".cl-felt.cl-bare", shown or question, style=f"--cloth:{Layout.colour}")
        else:
            cloth = table.draw(guide=question)
        coach = el(".cl-coach", self._words(), aria_live="polite")
        stage = "right" if self.right else "question" if asking else "move"
        drawing = el(".cl-attempt", coach, cloth, data_stage=stage)
        if not self.right:
            for node in self.pointed_at(drawing, step.look_at):
                node.attributes["data-look"] = ""
                node.attributes["aria-description"] = "Look at this"
        return drawing

    def _words(self) -> Child:
        step, said = self.step, (self.table and self.table.refusal) or self._said
        hint = said and el("p.cl-refusal", said, key=f"said {said}")
        if self.right:
            return el("p", el("b", "✓ Right. "), self.finished and step.praise, key="praise"), hint
        title = step.title + (" " if step.title[-1] in "?!" else ". ")
        # On a phone a hint takes the place of the first sentences, until they are asked for.
        starts = [0, *(each.end() for each in re.finditer(r"[.?!]”? |$", step.text))]
        cut = next((n for n in starts if len(step.text) - n + len(said) < _ROOM), starts[-1])
        cut *= bool(said)
        more = el(
            "button.cl-more", "…", type="button", aria_label="Read it all", on_click=self._hush
        )
        first = el("span.cl-first-words", el("b", title), step.text[:cut])
        return hint, el("p", said and more, first, step.text[cut:], key=f"text {step.text}")

    def _hush(self) -> None:
        self._said = ""
        if self.table:
            self.table.refusal = ""

    def _question(self, step: Ask) -> Node:
        several = isinstance(self.answer, set)
        if not self.choices:
            box = el(
                "input",
                type="text",
                name="answer",
                size=5,
                autocomplete="off",
                aria_label="Your answer",
            )
            key = f"answer {step.text}"
            answers = el("form.cl-answers", box, submit("Check"), key=key, on_submit=self._typed)
        else:
            answers = el(
                ".cl-answers",
                [self._choice(choice, several) for choice in self.choices],
                several and button("Check", lambda: self._mark(self._picked), main=True),
                role="group",
                aria_label="Pick all that fit, then check" if several else "Choose one",
                data_arrows=True,
            )
        return el(".cl-question", self._shown(step), answers, aria_live="off")

    def _shown(self, step: Ask, answer: Any = None) -> Node | None:
        """The question's cards, and then any that were its answer."""
        deck = self.start.game.deck if self.start else CUBE
        right = answer if isinstance(answer, set) else {answer}
        cards = [each if isinstance(each, Card) else deck.card(each) for each in step.shows]
        cards += [card for each in self.choices if each.value in right for card in each.cards]
        faces = [
            el(
                ".cl-card",
                self._face(card),
                role="img",
                aria_label=card.label + self._letters([card]),
                key=f"shown {card}",
            )
            for card in cards
        ]
        return el(".cl-shown", faces) if faces else None

    def _choice(self, choice: Choice, several: bool) -> Node:
        pictured = bool(choice.cards)
        return el(
            "button.cl-pictured" if pictured else "button.cl-button",
            [el("span.cl-card", self._face(card)) for card in choice.cards] or choice.label,
            type="button",
            key=f"choice {choice.label}",
            aria_label=choice.label + self._letters(choice.cards) if pictured else None,
            aria_pressed=choice.value in self._picked if several else None,
            on_click=partial(self._toggle if several else self._mark, choice.value),
        )

    def _letters(self, cards: Iterable[Card]) -> str:
        lettered = isinstance(self.step, Ask) and self.step.lettered
        return "".join(f", letter {card.letter}" for card in cards if lettered)

    def _face(self, card: Card) -> Node:
        return picture((self.table.session.layout if self.table else Layout).art(card))

    def pointed_at(self, node: Node, names: Iterable[str]) -> Iterator[Node]:
        classes = [f".{each}" for each in node.attributes.get("class", "").split()]
        card = node.key.removeprefix("card ").removeprefix("shown ")
        if any(name in (card, *classes) for name in names):
            yield node
        for place, child in enumerate(node.children):
            if isinstance(child, Node):
                own = node.children[place] = loosened(child)  # other tables may share it
                yield from self.pointed_at(own, names)
