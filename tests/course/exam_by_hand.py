"""The exam-style exercises, solved by listing and searching, from only what a student is shown.

Each function is named after an exercise, and yields a `Part` for each of its parts.
"""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, permutations, product
from typing import Any, NamedTuple

import numpy as np

from cardlab.ui.figures import described
from tests.course.by_hand import found, share

_HUNDREDTH = Fraction(1, 100)


class Part(NamedTuple):
    answer: Any  # None if it is written, and a function of n for an expression
    wrong: Any = None  # by blank if it has any: what each mistake gives, by words that name it


def numbers(problem):
    return [
        Fraction(digits) / 100 if sign else Fraction(digits) if "." in digits else int(digits)
        for digits, sign in re.findall(r"(\d+(?:\.\d+)?)(%?)", problem.text)
    ]


def asked(problem, part, pattern):
    return re.search(pattern, problem.parts[part].text)[1]


def how_often(problem, chance):
    trials = max(numbers(problem.parts["b"]))
    return Part(chance * trials, {"not to happen": (1 - chance) * trials})


class Pairs:
    """Two stages, as a list of equally likely pairs of outcomes."""

    def __init__(self, pairs):
        self.pairs = Counter(pairs)

    def p(self, test, given=lambda a, b: True):
        kept = {pair: n for pair, n in self.pairs.items() if given(*pair)}
        return Fraction(sum(n for pair, n in kept.items() if test(*pair)), sum(kept.values()))

    def first(self, x):
        return self.p(lambda a, b: a == x)

    def second(self, x, y):
        return self.p(lambda a, b: b == y, lambda a, b: a == x)

    def tree(self, *given):
        branches = {x: self.first(x) for x, _ in self.pairs}
        branches |= {f"{y} after {x}": self.second(x, y) for x, y in self.pairs}
        return Part({name: p for name, p in branches.items() if name not in given})

    def path(self, x, y):
        both, last = self.p(lambda *pair: pair == (x, y)), self.second(x, y)
        return Part(both, {"not happen": 1 - both, "only the": last, "add": self.first(x) + last})

    def paths(self, test):
        wrong = {
            f"“{x} then {y}”": self.p(lambda *pair, out=(x, y): test(*pair) and pair != out)
            for x, y in self.pairs
        }
        return Part(self.p(test), wrong | {"not happen": 1 - self.p(test)})

    def and_back(self, x, y):
        yield from (self.tree(), self.paths(lambda a, b: b == y))
        p = self.p(lambda a, b: a == x, lambda a, b: b == y)
        wrong = {"before": self.first(x), "other way": self.second(x, y), "not happen": 1 - p}
        yield Part(p, wrong | {"of both": self.path(x, y).answer})


def bag(**counts):
    return [*Counter(counts).elements()]


def hundred(chance, this, that):
    return [this if n < 100 * chance else that for n in range(100)]


def depending(chance, firsts, chances, seconds):
    after = {x: hundred(p, *seconds) for x, p in zip(firsts, chances, strict=True)}
    return Pairs((x, y) for x in hundred(chance, *firsts) for y in after[x])


def driving_tests(problem):
    total, taught, both, passed = numbers(problem)
    passing = range(taught - both, taught - both + passed)
    people = [
        ("lessons" if n < taught else "no lessons", "pass" if n in passing else "fail")
        for n in range(total)
    ]
    yield Part(Counter(name for x, y in people for name in (x, f"{y} after {x}")))
    pairs, path = Pairs(people), ("no lessons", "fail")
    yield Part(pairs.path(*path).answer, {"one group": pairs.second(*path)})


def counter_put_back(problem):
    red, blue = numbers(problem)
    pairs, colour = (
        Pairs(product(bag(red=red, blue=blue), repeat=2)),
        asked(problem, "b", r"(\w+)\."),
    )
    return pairs.tree(), pairs.path(colour, colour)


def two_stalls(problem):
    pairs = Pairs(product(*(hundred(p, "win", "lose") for p in numbers(problem))))
    return pairs.tree("win", "win after win"), pairs.path("win", "win"), pairs.path("lose", "lose")


def two_boxes(problem):
    pens, red, pencils, sharp = numbers(problem)
    pairs = Pairs(product(bag(red=red, black=pens - red), bag(sharp=sharp, blunt=pencils - sharp)))
    return pairs.tree(), pairs.path(asked(problem, "b", r"pen is (\w+)"), "blunt")


def two_sweets(problem):
    mint, toffee = numbers(problem)
    pairs = Pairs(permutations(bag(mint=mint, toffee=toffee), 2))
    return pairs.tree(), pairs.path("mint", "mint"), pairs.paths(lambda a, b: a != b)


def rain_and_the_bus(problem):
    rain, *late = numbers(problem)
    pairs = depending(rain, ("rain", "dry"), late, ("late", "on time"))
    return pairs.tree(), pairs.path("dry", "on time"), pairs.paths(lambda a, b: b == "late")


def two_sets_of_tennis(problem):
    first, *second = numbers(problem)
    pairs = depending(first, ("win", "lose"), second, ("win", "lose"))
    return pairs.tree(), pairs.paths(lambda *sets: "win" in sets)


def socks_in_a_drawer(problem):
    black, grey, white = numbers(problem)
    pairs = Pairs(permutations(bag(black=black, grey=grey, white=white), 2))
    return pairs.tree(), pairs.paths(lambda a, b: a == b)


def moved_counter(problem):
    red, blue, reds, blues = numbers(problem)
    second = bag(red=reds, blue=blues)
    pairs = Pairs((x, y) for x in bag(red=red, blue=blue) for y in [*second, x])
    return pairs.tree(), pairs.paths(lambda a, b: b == "red")


def n_sweets(problem):
    (lemon,) = numbers(problem)

    def both(n):
        return share(combinations(range(n), 2), lambda pair: max(pair) < lemon)

    wrong = {
        "back": lambda n: share(product(range(n), repeat=2), lambda pair: max(pair) < lemon),
        "fewer": lambda n: both(n) * (n - 1) / n,
        "add": lambda n: Fraction(lemon, n) + Fraction(lemon - 1, n - 1),
    }
    n = next(n for n in range(lemon, 40) if both(n) == Fraction(*numbers(problem.parts["b"])))
    return Part(both, wrong), Part(n, {"are left": n - 1, "n(n − 1)": n * n - n})


def two_machines(problem):
    a, *faulty = numbers(problem)
    return depending(a, "AB", faulty, ("faulty", "good")).and_back("A", "faulty")


def clinic_test(problem):
    ill, caught, cleared = numbers(problem)
    pairs = depending(ill, ("flu", "no flu"), (caught, 1 - cleared), ("positive", "negative"))
    return pairs.and_back("flu", "positive")


def counted(cells, event, given=None):
    """`event` and `given` are sets of the names of `cells`."""

    def size(names):
        return Fraction(sum(cells[name] for name in names))

    if given:
        p, both = size(event & given) / size(given), size(event & given)
        wrong = {"other way": both / size(event), "the whole": both / size(cells)}
    else:
        p, wrong = size(event) / size(cells), {"the rest": size(event) / size(cells.keys() - event)}
        wrong |= {f"“{name}”": size(event - {name}) / size(cells) for name in event}
    return Part(p, wrong | {"not happen": 1 - p})


def inside(regions, name):
    return {each for each in regions if each == "all three" or name in each.split()}


def in_signs(regions, text):
    """The regions of the event in a question's formula, and those of any condition."""
    signs = re.sub(r"^P\((.*)\)$", r"\1", re.search(r"\$(.*)\$", text)[1])
    code = re.sub(r"(\w|\([^()]*\))'", r"(every - \1)", signs)
    code = code.replace(r"\cap", "&").replace(r"\cup", "|").replace(r"\mid", ",")
    return eval(f"[{code}]", {"every": {*regions}} | {n: inside(regions, n) for n in "ABC"})


def by_signs(problem, regions, parts):
    return [counted(regions, *in_signs(regions, problem.parts[part].text)) for part in parts]


def two_sets(a, b, total, facts, step=1):
    """The one way to share out the total that fits. `facts` gives what is beside an overlap."""
    each = [n * step for n in range(int(total / step) + 1)]
    fits = [
        (left, both, right, rest)
        for both in each
        for left, right in facts(both)
        if min(left, right, rest := total - left - both - right) >= 0
    ]
    (sizes,) = fits
    return dict(zip((f"{a} only", f"{a} and {b}", f"{b} only", "neither"), sizes, strict=True))


def read_off(words):
    return {name: int(n) for name, n in re.findall(r"(?:[.;] )([\w ]+): (\d+)", words)}


def read_a_venn(problem):
    regions, one = read_off(described(problem.shows)), asked(problem, "b", r"(\w+)\.")
    return counted(regions, {"choir and band"}), counted(regions, inside(regions, one))


def cats_and_dogs(problem):
    total, cat, dog, told = numbers(problem)
    regions = two_sets("cat", "dog", total, lambda n: [(cat - n, dog - n)] * (n == told))
    return Part(regions), counted(regions, {"neither"})


def sorting_tickets(problem):
    _, last, a, b = numbers(problem)
    every = {*range(1, last + 1)}
    a, b = ({*range(n, last + 1, n)} for n in (a, b))
    sets = {"A only": a - b, "A and B": a & b, "B only": b - a, "neither": every - a - b}
    regions = {name: len(each) for name, each in sets.items()}
    return Part(regions), counted(regions, regions.keys() - {"neither"})


def shade_two_sets(problem, regions=("A only", "A and B", "B only", "neither")):
    return [Part(*in_signs(regions, part.text)) for part in problem.parts.values()]


def shade_three_sets(problem):
    some = [f"{' and '.join(each)} only" for n in (1, 2) for each in combinations("ABC", n)]
    return shade_two_sets(problem, [*some, "all three", "none"])


def two_languages(problem):
    total, a, b, neither = numbers(problem)

    def facts(n):
        return [(a - n, b - n)] * (total - len({*range(a), *range(a - n, a - n + b)}) == neither)

    regions = two_sets("French", "Spanish", total, facts)
    return Part(regions), counted(regions, {"French only", "Spanish only"})


def set_notation(problem):
    return by_signs(problem, read_off(described(problem.shows)), "ab")


def three_fruits(problem):
    regions, two = read_off(described(problem.shows)), "two" in problem.parts["b"].text
    yield counted(regions, inside(regions, asked(problem, "a", r"(\w+)\.")))
    yield counted(
        regions, {name for name in regions if "only" in name and (" and " in name) == two}
    )


def three_clubs(problem):
    groups = [each for n in range(4) for each in combinations(("art", "chess", "drama"), n)]
    told = dict(zip(groups, numbers(problem), strict=True))
    names = ["none", *(f"{' and '.join(each)} only" for each in groups[1:-1]), "all three"]
    regions = {  # by inclusion and exclusion
        name: sum((-1) ** (len(g) - len(own)) * n for g, n in told.items() if {*own} <= {*g})
        for name, own in zip(names, groups, strict=True)
    }
    return Part(regions), counted(regions, inside(regions, "chess"), inside(regions, "art"))


def venn_of_probabilities(problem):
    a, b, either = numbers(problem)
    regions = two_sets("A", "B", 1, lambda n: [(a - n, b - n)] * (a - n + b == either), _HUNDREDTH)
    return Part(regions), *by_signs(problem, regions, "bc")


def independent_events(problem):
    a, told = numbers(problem)
    b = next(n * _HUNDREDTH for n in range(100) if a * n * _HUNDREDTH == told)
    regions = two_sets("A", "B", 1, lambda n: [(a - n, b - n)] * (n == told), _HUNDREDTH)
    return Part(regions), *by_signs(problem, regions, "b")


def venn_with_algebra(problem):
    total, times, more, neither = numbers(problem)

    def facts(x):
        return [(times * x, x + more)] * (times * x + x + x + more + neither == total)

    regions = two_sets("swim", "cycle", total, facts)
    return Part(regions), counted(regions, inside(regions, "swim"), inside(regions, "cycle"))


def filled_table(problem, rows, columns):
    """Its blanks and its cells. The numbers that are shown must settle every one."""
    cells = [f"{row} and {column}" for row, column in product(rows, columns)]
    places = {name: [name == cell for cell in cells] for name in cells}
    places |= {f"row {row}": [cell.startswith(row) for cell in cells] for row in rows}
    places |= {f"column {each}": [cell.endswith(each) for cell in cells] for each in columns}
    places["total"] = [True] * len(cells)
    told = dict(re.findall(r"“(.*?)”: (\d+)", *problem.parts["a"]._seen))
    sums = np.array([places[name] for name in told], float)
    solved, _, rank, _ = np.linalg.lstsq(sums, [*map(int, told.values())], rcond=None)
    assert rank == len(cells)
    values = {name: round(solved @ each) for name, each in places.items()}
    return Part({n: v for n, v in values.items() if n not in told}), {n: values[n] for n in cells}


def getting_to_school(problem):
    blanks, cells = filled_table(problem, ("Year 8", "Year 9"), ("walk", "bus"))
    return blanks, counted(cells, {asked(problem, "b", r"(Year \d)") + " and walk"})


def cinema_snacks(problem):
    blanks, cells = filled_table(problem, ("popcorn", "ice cream", "nachos"), ("child", "adult"))
    words = asked(problem, "b", r"chose (.*)\."), asked(problem, "b", r"One (\w+)")
    return blanks, counted(cells, *({name for name in cells if word in name} for word in words))


def two_spinners(problem):
    (_, first, _, second), (bar,) = numbers(problem), numbers(problem.parts["a"])
    spins = [*product(range(1, first + 1), range(1, second + 1))]
    yield Part({f"{a}, {b}" for a, b in spins if a + b > bar})
    yield Part(share(spins, lambda s: sum(s) > bar), {"too": share(spins, lambda s: sum(s) >= bar)})


def could_it_be_a_probability(problem):
    values = {c: Fraction(c.replace("%", "e-2").replace("−", "-")) for c in problem.choices}
    for choice, said in problem.slips.items():
        value = values[choice]
        assert ("below 0" if value < 0 else "more than 1" if value > 1 else f"y {value}.") in said
    yield Part({choice for choice, value in values.items() if 0 <= value <= 1})


def bag_of_sweets(problem):
    lemon, mint, toffee = numbers(problem)
    sweets, kinds = bag(lemon=lemon, mint=mint, toffee=toffee), bag(lemon=1, mint=1, toffee=1)
    wrong = {"three": share(kinds, "mint".__eq__), "others": Fraction(mint, len(sweets) - mint)}
    yield Part(share(sweets, "mint".__eq__), wrong)
    yield Part(share(sweets, "mint".__ne__), {"three": share(kinds, "mint".__ne__)})


def fair_spinner(problem):
    (size, *faces), (bar,) = numbers(problem), numbers(problem.parts["a"])
    assert size == len(faces)
    chance = share(faces, lambda n: n > bar)
    yield Part(chance, {"leave it out": share(faces, lambda n: n >= bar)})
    yield how_often(problem, chance)


def beads_in_a_ratio(problem):
    red, blue, green = numbers(problem)
    n = next(n for n in count(1) if (n * (blue + green) / (1 - red)).denominator == 1)
    beads = n * (blue + green) / (1 - red)
    wrong = {"equally": (1 - red) / 2, "red beads": Fraction(blue, blue + green)}
    yield Part(n * blue / beads, wrong | {"of green": n * green / beads})


def drawing_pin(problem):
    up, down = numbers(problem)
    chance = share(bag(up=up, down=down), "up".__eq__)
    yield Part(chance, {"coin": Fraction(1, 2), "others": Fraction(up, down)})
    yield how_often(problem, chance)


def biased_die(problem):
    row = found(r"Probability \| (.*) \|", problem)[0].split(" | ")
    assert [row.index("?") + 1] == numbers(problem.parts["a"]) == numbers(problem.parts["b"])[:1]
    known = sum(numbers(problem)[4:])
    yield Part(1 - known, {"biased": Fraction(1, len(row)), "other three": known})
    yield how_often(problem, 1 - known)


def bottle_flips(problem):
    rows = re.findall(r"(\w+) \| (\d+) \| (\d+)", problem.text)
    flips = {name: bag(up=int(up), over=int(n) - int(up)) for name, n, up in rows}
    mean = sum(share(each, "up".__eq__) for each in flips.values()) / 3
    pooled = share((flip for each in flips.values() for flip in each), "up".__eq__)
    return (
        Part(max(flips, key=lambda n: len(flips[n]))),
        Part(None),
        Part(pooled, {"averages": mean}),
    )


def successes(trials, chance):
    """The chance of each number of them, worked out one trial at a time."""
    chances = [Fraction(1)]
    for _ in range(trials):
        pairs = zip([*chances, 0], [0, *chances], strict=True)
        chances = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return chances


def free_throws(problem):
    (p,), (throws, _) = numbers(problem), numbers(problem.parts["a"])
    wrong = {
        "every time": lambda n: successes(n, p)[0],
        "one miss": lambda n: sum(successes(n, p)[:-1]),
        "Adding": lambda n: n * p,
    }
    yield Part(sum(successes(throws, p)[1:]), {said: slip(throws) for said, slip in wrong.items()})
    yield Part(lambda n: sum(successes(n, p)[1:]), wrong)


def fairground_game(problem):
    sides, large, small = numbers(problem)
    spins = [*product(range(sides), repeat=2)]
    prizes = [large if a == b == 0 else small if 0 in (a, b) else 0 for a, b in spins]
    one_order = {"first or second": share(spins, lambda spin: spin[0] == 0 != spin[1])}
    yield Part({str(n): share(prizes, n.__eq__) for n in prizes}, {str(small): one_order})
    yield Part(Fraction(sum(prizes), len(prizes)), {"equally": Fraction(sum({*prizes}), 3)})


def two_pies(problem):
    apple, cherry = numbers(problem)
    pies = [1] * apple + [0] * cherry
    taken, back = ([*map(sum, each)] for each in (combinations(pies, 2), product(pies, repeat=2)))
    one_order = share(permutations(pies, 2), (1, 0).__eq__)
    wrong = {str(n): {"back": share(back, n.__eq__), "or second": one_order} for n in taken}
    yield Part({str(n): share(taken, n.__eq__) for n in taken}, wrong)


def find_k(problem):
    _, last, more = numbers(problem)
    xs = [x for x in range(1, last + 1) for _ in range(x + more)]
    mean, square = Fraction(sum(xs), len(xs)), Fraction(sum(x * x for x in xs), len(xs))
    yield Part(Fraction(1, len(xs)), {"equally": Fraction(1, last)})
    yield Part(mean, {"weight": Fraction(1 + last, 2)})
    variance = sum((x - mean) ** 2 for x in xs) / len(xs)
    yield Part(variance, {"That is E(X²)": square, "Square": square - mean})


def upper_tail(chances, k):
    wrong = {f"≤ {k - 1}": sum(chances[:k]), f"exactly {k}": chances[k]}
    return Part(sum(chances[k:]), wrong | {f"out {k} itself": sum(chances[k + 1 :])})


def seeds_in_a_tray(problem):
    (seeds, p), (k, _) = numbers(problem), numbers(problem.parts["a"])
    yield Part(successes(seeds, p)[k], {"one order": p**k * (1 - p) ** (seeds - k)})
    yield upper_tail(successes(seeds, p), numbers(problem.parts["b"])[0])
    yield Part(None)


def fish_in_a_lake(problem):
    tagged, caught, again = numbers(problem)
    fish = next(n for n in range(1, 1000) if tagged * caught == again * n)
    return Part(fish, {"seen": tagged + (caught - again)}), Part(None)


def soup_of_the_day(problem):
    p, chose, sample, *_ = numbers(problem)
    yield (tail := upper_tail(successes(sample, p), chose))
    words = "is evidence" if tail.answer < numbers(problem.parts["b"])[0] else "not enough"
    yield Part(next(each for each in problem.parts["b"].choices if words in each))
