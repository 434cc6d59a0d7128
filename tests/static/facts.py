"""Results that must be the same in a browser's Python as in any other.

Both run this file, in a folder that holds settings.json and the lessons.
"""

import json
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import cardlab as cl
from cardlab.engine.registry import GAMES
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import read
from cardlab.questions.problem import digest_of
from cardlab.results.hand_in import write_code
from cardlab.results.marking.page import MarksPage
from cardlab.screens.explorers.asked import ask
from tests.results.marking.support import a_class, experiments

SETTINGS = json.loads(Path("settings.json").read_text())
SEEDS = range(1, SETTINGS["seeds"] + 1)
LESSONS = {path.name: read(path, PlainPython) for path in sorted(Path("lessons").iterdir())}


def deals():
    for name, game in GAMES.items():
        for seed in (*SEEDS, 2**40 + 1):
            state = game.deal(seed)
            view = state.view(state.player)
            guess = view.sample(Random(seed))
            seen = [each.view(seat).to_dict() for each in (state, guess) for seat in seats(state)]
            yield f"{name} {seed}", [seen, [str(move) for move in state.moves()[:200]]]


def seats(state):
    return range(len(state.scores))


def moves():
    for name, game in GAMES.items():
        for level, most in SETTINGS["moves"].items():
            for seed in SEEDS:
                state, bot = game.deal(seed), cl.bot(level, seed)
                while not state.over and len(state.history) < most:
                    state = state.play(bot(state.view(state.player)))
                played = [str(turn.move) for turn in state.history]
                yield f"{name} {level} {seed}", [played, state.scores]


def exercises():
    for lesson, page in LESSONS.items():
        yield lesson, list(page.screens)
        for each in (recipe.exercises for recipe in page.screens.values() if recipe.exercises):
            for place, name in enumerate(each.ids):
                for seed in SEEDS:
                    p = each.version(place, seed)
                    answer = sorted(p.answer, key=str) if isinstance(p.answer, set) else p.answer
                    yield f"{lesson} {name} {seed}", [p.text, answer, p.choices, digest_of(p)]


def outputs():
    for lesson, page in LESSONS.items():
        for number, cell in enumerate(page.cells):
            shown = [each for each in cell.outputs if not callable(each)]
            # A progress bar goes to stderr, and depends on the computer's speed.
            yield f"{lesson} {number}", [each for each in shown if each[-1] != "stderr"]


def questions():
    """Each reaches past 32 bits somewhere, or is dealt in a way of its own."""
    rare = [card.number == 1 for card in cl.random_cards(range(1, 181), 40, replace=True)]
    yield "40 rare events", cl.combine(lambda *happened: any(happened), *rare)
    dice = cl.random_cards(range(1, 7), 30, replace=True)
    yield "30 dice", cl.combine(lambda *faces: max(faces) - faces[0], *(d.number for d in dice))
    yield "cube", cl.random_hand(cl.CUBE, 4).sum("number")
    yield "large sums", cl.random_hand([1, 7, 2**31, 2**33, 2**45], 3).sum("number")
    yield "vast sums", cl.random_hand([1, 7, 2**61, 2**70], 3).sum("number")
    yield "fractions", cl.random_hand([0.1, 0.25, 1e-9, 3], 3).sum("number")
    for size in (5, 20, 45):
        yield f"pattern of {size}", cl.random_hand(cl.STANDARD, size).pattern("rank")
    yield "whole decks", cl.random_hand({"red": 90, "blue": 210}, 150).count("red")
    for size in (300, 2**16, 2**17, 2**31 - 2, 2**31 + 2, 2**32 - 2, 2**32, 10**12, 10**30):
        bag = {"red": size // 3, "blue": size - size // 3}
        # A large hand from a middling bag means shuffling all of it, which is slow.
        for cards, replace in ((5, False), (5, True), (120 if size > 2**17 else 50, False)):
            hand = cl.random_hand(bag, cards, replace=replace)
            yield f"{cards} from {size}, {replace}", hand.count("red")


def exact_answers():
    for name, question in questions():
        if name not in ("40 rare events", "30 dice", "pattern of 20", "pattern of 45"):
            yield name, {str(value): hex_of(p) for value, p in cl.distribution(question).items()}
    yield "birthdays", cl.P(cl.random_hand(range(365), 23, replace=True).distinct("number") < 23)


def hex_of(chance):
    """Python will not write a number of over 4,300 digits in decimal."""
    return [hex(part) for part in Fraction(chance).as_integer_ratio()]


def simulations():
    for name, question in questions():
        for seed in SEEDS:
            counts = cl.simulate(
                question, trials=SETTINGS["trials"], seed=seed, progress=False
            ).counts
            yield f"{name} {seed}", [[str(value), times] for value, times in counts.items()]


def codes():
    for name, question in questions():
        yield name, ask(question).id
    for lesson, page in LESSONS.items():
        for work in experiments(page)(1):
            asked = page.screens[work[0]].asked
            yield f"{lesson} {work[0]}", [asked.id, asked.fingerprint, work.deals]


def hand_ins():
    return [
        write_code(work)
        for lesson in SETTINGS["marked"]
        for work in a_class(LESSONS[lesson], 3, f"lessons/{lesson}")
    ]


def marks(handed_in):
    page = MarksPage(handed_in, [Path("lessons", lesson) for lesson in SETTINGS["marked"]])
    return {"rows": page.rows, "problems": page.problems}


def main():
    kinds = (deals, moves, exercises, outputs, exact_answers, simulations, codes)
    facts = {kind.__name__: dict(kind()) for kind in kinds}
    facts |= {"hand_ins": hand_ins(), "bits": sys.maxsize.bit_length() + 1}
    facts["marks"] = marks(facts["hand_ins"])
    Path("result").write_text(json.dumps(facts, default=str))
