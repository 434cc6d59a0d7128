"""Methods for a question in stages: a tree, Bayes' rule, and the definition of "given"."""

from fractions import Fraction

from cardlab.odds._exact import P
from cardlab.odds.explaining._working import MOST_LINES, Piece, Query, Working, joined, say, steps
from cardlab.odds.paths import Path, Paths, called, paths_of, stages_in
from cardlab.odds.pictures.trees import Tree
from cardlab.odds.quantity import as_event
from cardlab.text.numbers import brief

_MOST_PATHS = 18


def paths(question: Query) -> Working | None:
    if question.equally_likely and any(part.size > 1 for part in question.parts):
        return None  # hands are counted
    event, given = as_event(question.asked), question.verdicts[0]
    found = paths_of([], event, given)
    kept = [path for path in found.paths if path.kept]
    hits = [path for path in kept if path.share]
    listed = hits if question.given is None else kept
    if len(found.headings) < 2 or len(found.paths) > _MOST_PATHS:
        return None
    if not 0 < len(listed) <= MOST_LINES:
        return None
    if any(", " in step.label for path in listed for step in path.steps):
        return None  # several facts about each card make a tree that is hard to read
    tree = Tree(found, question.asked, None)
    pieces = [Piece("", tree._picture()), *([say(found.key)] if found.key else [])]
    favourable, total = (sum((path.chance for path in each), Fraction(0)) for each in (hits, kept))
    if question.given is None:
        pieces += [steps("Multiply along each path on which it happens:", _lines(hits, found))]
        adding = joined([found.write(path.chance) for path in hits], "+")
        return Working("tree", pieces, favourable, adding)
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
    return Working(method, pieces, favourable / total, f"{top} ÷ {bottom}")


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
