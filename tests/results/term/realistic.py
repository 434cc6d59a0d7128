"""A term as a teacher would have it: a class list, and real hand-ins of three lessons.

book = a_term(tmp_path)        # or a_term(tmp_path, book, size=6), which is quicker
files = homework(tmp_path)     # the hand-ins alone, with their notebooks in tmp_path
"""

from random import Random

from cardlab.files.unpacking import File
from cardlab.lessons.reader import read
from cardlab.results.hand_in import HandIn, write_file
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.library import Library
from cardlab.results.packing import items_of
from cardlab.results.term import roster
from cardlab.results.term.records import Student
from tests.results.marking.support import HABITS, act, notebook
from tests.results.term.support import empty_book

NAMES = """Amara Okafor, Ben Carter, Chloé Dubois, Dev Patel, Ewa Kowalska, Finn O'Brien, Grace Liu,
Hassan Ali, Isla Murray, Jamal Wright, Kenji Sato, Lena Fischer, Mateo García, Nia Williams,
Oliver Brown, Priya Sharma, Quinn Taylor, Rosa Silva, Samuel Lee, Tara Singh, Umar Khan,
Violet Evans, William Fotheringay-Montgomery, Xin Zhao, Yusuf Demir, Zoë Clarke, ليلى حداد,
Noah Green, Maya Cohen, Leo Rossi"""
NAMES = [each.strip() for each in NAMES.split(",")]
TYPED = {"Ben Carter": "ben", "Dev Patel": "dev  patel", "Samuel Lee": "Sam Lee"}
WORDS = [
    "Because there is one less counter in the bag.",
    "because there is one less counter in the bag",
    "The first one is not put back, so there are fewer of that colour and fewer in all.",
    "It is not replaced",
    "idk",
    "=it just is",
    "",
]
LESSONS = {
    "Dice and cards": """
cl.exercises(["two-dice", "at-least-one", "shade-two-sets"])
cl.exercises([
    cl.Problem("Which total is likeliest?", 7, choices=[2, 7, 12], solution="It has **6** ways."),
    cl.Problem("Tick the even totals.", {2, 12}, choices=[2, 7, 12], marks=2),
])
cl.ask("Which did you find hardest?", ["Dice", "Cards"])""",
    "Tree diagrams": """
def counters(rng):
    red, blue = rng.randint(3, 7), rng.randint(2, 5)
    first, second = cl.random_cards({"red": red, "blue": blue}, 2)
    return cl.Problem(f"A bag holds {red} red and {blue} blue counters. **Two** are taken.", parts={
        "a": cl.Problem("Complete the tree.", cl.tree(first, second), marks=2),
        "b": cl.Problem("Find the chance that they match.", cl.P(first == second), marks=3,
                        solution=cl.explain(first == second)),
        "c": cl.Problem("And different colours?", lambda b: 1 - b),
        "d": cl.Problem("Why does the second chance change?", marks=2,
                        solution="One mark for *not put back*, and one for *fewer in all*."),
    })
cl.exercises(["two-sweets", counters, "n-sweets"])
cl.ask("Why do the two draws depend on each other?", marks=3)""",
    "End of unit test": """
cl.exercises(["two-languages", "rain-and-the-bus", "socks-in-a-drawer"], test=True)""",
}


def answer(part, rng):
    """About one in four is wrong, and one blank in five."""
    right, wrong = part._kind.right, rng.random() < 0.25
    if isinstance(right, dict):
        values = [*right.values()]
        return {name: rng.choice(values) if rng.random() < 0.2 else right[name] for name in right}
    if isinstance(right, list):
        return right[wrong:]
    if part._kind.written_share:
        return rng.choice(WORDS[:-1])
    slip = str(rng.choice([*part.slips, f"{rng.randint(1, 9)}/{rng.randint(10, 30)}"]))
    return slip if wrong and not part.choices else right


def done(recipe, seed):
    """One student's work on one screen."""
    rng = Random(f"{seed} {recipe.id}")
    if not recipe.exercises:
        screen = recipe()
        screen._set(rng.choice(screen.choices or WORDS))
        return screen
    screen = recipe(seed)
    for place in range(len(screen.exercises)):
        screen.open(place)
        now = screen.current(place)
        if now.testing or now.problem.parts or now.problem._kind.nothing != "":
            for name, part in now.parts.items():
                given = answer(part, rng)
                if now.testing:
                    screen._change(name, lambda _, given=given: given)
                else:
                    screen._answer(given, name)
        else:
            for step in rng.choice(HABITS):
                if step == "another" or not screen.current(place).done:
                    act(screen, step)
    if now.testing:
        screen.end_test()
    return screen


def homework(folder, size=30):
    """The first lesson's are loose files, and the rest are from Moodle. A few are missing."""
    files = []
    for week, (title, code) in enumerate(LESSONS.items()):
        file = notebook(folder / f"{title.lower().replace(' ', '-')}.ipynb", title, code)
        screens = read(file).screens.values()
        for seed, name in enumerate(NAMES[:size], 1):
            if (seed + 2 * week) % 11 == 5:
                continue
            items = [each for r in screens for each in items_of(r.id, r, done(r, seed))]
            time = f"2026-03-{2 + 7 * week + 3 * (seed % 9 == 3):02}T17:{seed:02}:00+00:00"
            work = HandIn(TYPED.get(name, name), time, f"work-{seed}", title, file.name, (), items)
            inside = f"{name}_{100 * week + seed}_assignsubmission_file/" * bool(week)
            files.append(File(f"{title}/{inside}{work.name}.txt", write_file(work).encode()))
    return files


def a_term(folder, book=None, size=30):
    """Its changes are not yet saved. "ben" and "Sam Lee" are still to be matched."""
    book = book or empty_book()
    listed = [Student(name, f"s{n}@school.example") for n, name in enumerate(NAMES[:size], 1)]
    roster.add_class_list(book, listed)
    added = add_hand_ins(book, homework(folder, size), Library([folder]))
    assert (added.unread, added.notes) == ([], [])
    for name, each in book.assignments.items():
        book.assignments[name] = each._replace(due=f"2026-03-{int(each.date[-2:]) + 1:02}")
    return book
