"""Methods for a question in stages: a tree, Bayes' rule, and the definition of "given"."""

from fractions import Fraction

from cardlab.odds._exact import P
from cardlab.odds.anatomy import pair_in
from cardlab.odds.explaining._working import MOST_LINES, Piece, Query, Working, joined, say, steps
from cardlab.odds.paths import Path, Paths, called, paths_of, stages_in
from cardlab.odds.pictures.trees import Tree
from cardlab.odds.quantity import as_event
from cardlab.text.numbers import brief

_MOST_PATHS = 18


def few_picks(question: Query) -> Working | None:
    """Two or three counters, or three coins: a tree comes years before a formula."""
    words = all(part.source.deck.kind == "text" for part in question.parts)
    if sum(part.size for part in question.parts) > 3 or not words:
        return None
    return _tree(question) if question.from_bags or not pair_in(question.roots) else None


def paths(question: Query) -> Working | None:
    hands = question.equally_likely and any(part.size > 1 for part in question.parts)
    return None if hands and not question.chosen else _tree(question)  # hands are counted


def _tree(question: Query) -> Working | None:
    event, given = as_event(question.asked), question.verdicts[0]
    found = paths_of([], event, given, question.noun)
    kept = [path for path in found.paths if path.kept]
    hits = [path for path in kept if path.share]
    misses = [path for path in kept if not path.share]
    others = question.given is None and 0 < 2 * len(misses) < len(hits)
    listed = kept if question.given is not None else misses if others else hits
    small = len(found.paths) <= _MOST_PATHS or question.chosen
    if len(found.headings) < 2 or not (small or question.from_bags):
        return None
    if not 0 < len(listed) <= MOST_LINES * (1 + question.chosen):
        return None
    if not question.chosen and any(", " in step.label for path in listed for step in path.steps):
        return None  # several facts about each card make a tree that is hard to read
    drawn = Piece(
        "",
        Tree(found, question.asked, None)._picture(),
        Tree(found._replace(write=_unknown), None, None)._picture(),
    )
    pieces = [drawn] * small + [say(found.key)] * bool(found.key)
    favourable, total = (sum((path.chance for path in each), Fraction(0)) for each in (hits, kept))
    if others:
        title = "It is quicker to find the chance that it does not happen, and take that from 1:"
        pieces.append(steps(title, _lines(misses, found)))
        rest = 1 - sum((path.chance for path in misses), Fraction(0))
        return Working("tree", pieces, rest, f"1 − {_added(misses, found)} = {found.write(rest)}")
    if question.given is None:
        title = f"Multiply along {'each' if hits[1:] else 'the'} path on which it happens:"
        pieces.append(steps(title, _lines(hits, found)))
        adding = joined([found.write(path.chance) for path in hits], "+")
        return Working("tree", pieces, favourable, f"{adding} = {found.write(favourable)}")
    verdicts = {(path.steps[0], bool(path.share)) for path in kept}
    backwards = (
        len(verdicts) == len({step for step, _ in verdicts}) and len(stages_in([event])) == 1
    )
    ticked = "path" if len(hits) == 1 else "paths"
    rule = "This is Bayes’ rule, which works back from what was seen. " * backwards
    pieces += [
        steps(
            f"{rule}Multiply along each path that fits {called(given, 'the condition')}:",
            _lines(kept, found, ticks=True),
        ),
        say(
            f"{called(event, 'The event')} is true on the ticked {ticked}. "
            "Find that share of them all."
        ),
    ]
    top, bottom = (_added(each, found) for each in (hits, kept))
    method = "Bayes’ rule" if backwards else "tree"
    return Working(
        method,
        pieces,
        favourable / total,
        f"{top} ÷ {bottom} = {found.write(favourable)} ÷ {found.write(total)}",
    )


def _unknown(_: Fraction) -> str:
    return "?"


def _lines(chosen: list[Path], found: Paths, ticks: bool = False) -> list[tuple[str, str]]:
    return [
        (
            ", then ".join(step.words for step in path.steps),
            f"{' × '.join(step.written for step in path.steps)} = {found.write(path.chance)}"
            + " ✓" * (ticks and path.share > 0),
        )
        for path in chosen
    ]


def _added(chosen: list[Path], found: Paths) -> str:
    added = joined([found.write(path.chance) for path in chosen], "+") or "0"
    return f"({added})" if len(chosen) > 1 else added


def condition(question: Query) -> Working | None:
    if question.given is None:
        return None
    kept, both = map(P, question.verdicts)
    lines = [(f"P({question.given})", brief(kept)), (f"P(that, and {question.asked})", brief(both))]
    title = "The computer counted these two. The answer is the second as a share of the first:"
    last = f"{brief(both)} ÷ {brief(kept)}"
    return Working("condition", [steps(title, lines)], both / kept, last)
