"""Wrote the snapshot, once. Never run it to make a test pass: mend the package instead.

With the release unpacked in RELEASE: PYTHONPATH=RELEASE python tests/released/record.py
"""

import ast
import inspect
import json
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import cardlab as cl

ROOT = Path(cl.__file__).parents[1]
WIDGETS = (
    *("cl.play()", "cl.rules('triads')", "cl.tutorial()", "cl.print_deck()", "cl.worksheet()"),
    *("cl.exercises('probability-1-outcomes')", "cl.experiment(a)", "cl.pool(a)"),
    *("cl.order_explorer()", "cl.question_builder()", "cl.sample_space()"),
)
# A class does not show the attributes that its objects are given, and many have no public name.
OBJECTS = (
    *("cl.CUBE", "cl.CUBE[0]", "cl.STANDARD[0]", "cl.Card('Red')", "cl.WORDS", "cl.home()"),
    *("cl.game('hipparchus').deck[0]", "cl.game('pass-pass').deck[0]"),
    *("cl.order('suit')", "cl.order('majority')", "cl.linear_order('number', [1, 2, 3])"),
    *("cl.circular_order('number', [1, 2, 3])", "cl.partial_order('any', max)"),
    *("cl.dictionary_order('suit', 'number')", "cl.no_worse('suit', 'number')"),
    *(f"cl.order('suit').{each}(cl.CUBE[:4])" for each in ("report", "sort", "transitive", "ties")),
    *("hand", "hand.sum()", "card", "card.number", "a", "cl.P(a)", "cl.distribution(a)"),
    *("cl.explain(a)", "cl.independent(a, b)", "cl.joint(a, b)"),
    "cl.simulate(a, 10, seed=1, progress=False)",
    *("state", "state.view(0)", "state.moves()[0]", "finished().history[0]", "cl.play().state"),
    *("state.game", "state.game.offers['order']", "cl.bot('random')"),
    *("cl.advise(state.view(0))", "cl.advise(state.view(0))[0]", "cl.key_odds(state.view(0))[0]"),
    *("cl.review(finished())", "cl.review(finished()).decisions[0]"),
    "cl.match('top-that', ['random'] * 2, 2, seed=1, progress=False)",
    "cl.match('top-that', ['random'] * 2, 2, seed=1, progress=False).records[0]",
    "raised(cl.match, 'top-that', [lambda view: 1 / 0] * 2)",
    *("cl.Problem('How many?', 1)", "cl.check('majority-vote', ...)"),
    *WIDGETS,
)


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("cardlab")


def described(owner, names):
    found = {name: getattr(owner, name, None) for name in sorted(names)}
    return {name: parameters(each) if is_called(each) else "" for name, each in found.items()}


def is_called(thing):
    if inspect.isclass(thing):
        return is_ours(thing) and any(map(inspect.isfunction, (thing.__init__, thing.__new__)))
    return inspect.isroutine(thing) and is_ours(thing)


def defined(module):
    """The names that a module exports or defines, and not those that it only imports."""
    names = set(getattr(module, "__all__", ()))
    for statement in ast.parse(inspect.getsource(module)).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            nodes = (each for each in ast.walk(statement) if isinstance(each, ast.Name))
            names |= {each.id for each in nodes if isinstance(each.ctx, ast.Store)}
    return {name for name in names if name[0] != "_" and hasattr(module, name)}


def own_members(thing, pinned=()):
    """Leaves out what comes from another library, or unchanged from a `pinned` class."""
    kind = thing if inspect.isclass(thing) else type(thing)
    ours = [each for each in kind.__mro__ if is_ours(each) and each not in pinned]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    others = [each for each in kind.__mro__ if not is_ours(each)]
    if not inspect.isclass(thing):
        names |= members(thing) - members(kind)
        names |= set(getattr(thing, "attributes", ())) if isinstance(thing, cl.Card) else set()
    names -= {name for each in others if each.__module__ != "builtins" for name in vars(each)}
    return {name for name in names if name[0] != "_"}


def foreign_bases(kind):
    return [
        f"{each.__module__}:{each.__name__}"
        for each in kind.__mro__[1:-1]
        if each.__module__ in ("builtins", "fractions", "collections.abc")
    ]


def names():
    paths = [path.relative_to(ROOT).with_suffix("") for path in (ROOT / "cardlab").rglob("*.py")]
    dotted = sorted(".".join(path.parts).removesuffix(".__init__") for path in paths)
    modules = [import_module(name) for name in dotted if not re.search(r"\._|\.jupyter\.", name)]
    classes = {}
    for module in modules:
        for name in sorted(defined(module)):
            if inspect.isclass(kind := getattr(module, name)) and is_ours(kind):
                classes.setdefault(kind, f"{module.__name__}:{name}")
    objects = {expression: made(expression) for expression in OBJECTS}

    def entry(thing, kind, pinned):
        bases = [classes[each] for each in pinned] + foreign_bases(kind)
        return {"bases": bases, "members": described(thing, own_members(thing, pinned))}

    def pinned(candidates):
        return [each for each in candidates if each in classes]

    return {
        "exports": {each.__name__: each.__all__ for each in modules if hasattr(each, "__all__")},
        "modules": {each.__name__: described(each, defined(each)) for each in modules},
        "classes": {
            path: entry(kind, kind, pinned(kind.__mro__[1:])) for kind, path in classes.items()
        },
        "objects": {
            expression: entry(thing, type(thing), pinned(type(thing).__mro__))
            for expression, thing in objects.items()
        },
        "widgets": WIDGETS,
        "options": {
            name: {
                option: list(map(offer.save, offer.choices))
                for option, offer in game.offers.items()
            }
            for name, game in cl.GAMES.items()
        },
    }


def cardlab(*words, cwd=ROOT):
    return subprocess.check_output([sys.executable, "-m", "cardlab", *words], cwd=cwd, text=True)


def command():
    helps = {
        name: " ".join(cardlab(*name.split(), "--help").split())
        for name in ("", "lab", "publish", "serve", "class", "hub")
    }
    parts = [part.splitlines() for part in cardlab("publish", "--list").split("--")[1:]]
    return {
        "help": {
            name: sorted(set(re.findall(r"--[a-z-]+|(?<=\(default: )[^)]+(?=\))", text)))
            for name, text in helps.items()
        },
        "choices": {kind: [row.split()[1] for row in rows] for kind, *rows in parts},
    }


def notebooks():
    folder = ROOT / "notebooks"
    return {
        path.relative_to(folder).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(folder.rglob("*.ipynb"))
    }


def site():
    with tempfile.TemporaryDirectory() as folder:
        cardlab("publish", folder, "--games", "top-that", "--title", "Year 9")
        return {
            path.relative_to(folder).as_posix(): path.read_text("utf-8")
            for path in sorted(Path(folder).rglob("*"))
            if path.is_file() and path.suffix != ".whl"
        }


if __name__ == "__main__":
    from promises import SNAPSHOT, made, members, parameters

    for part in (names, command, notebooks, site):
        text = json.dumps(part(), indent=1, ensure_ascii=False)
        (SNAPSHOT / f"{part.__name__}.json").write_text(text + "\n", encoding="utf-8")
