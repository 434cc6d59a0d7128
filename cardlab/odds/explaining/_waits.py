"""Methods for waiting: a power for its chance, and equations for its length and its end."""

import operator
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from cardlab.odds._exact import P, counted_deals
from cardlab.odds.anatomy import unnamed, values_if
from cardlab.odds.arithmetic import ORDERINGS
from cardlab.odds.chain import Amounts, Chain, Visits
from cardlab.odds.explaining._working import Piece, Query, Working, power, say, steps, table
from cardlab.odds.groups import Budget
from cardlab.odds.paths import equated, writer
from cardlab.odds.pictures.states import MOST_STATES, state_diagram, state_name
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Constant, Operation, Quantity
from cardlab.odds.waiting import Repetition, Tries
from cardlab.text.numbers import brief
from cardlab.text.wording import counted, listed


def _process(quantity: Quantity) -> Any:
    return outcome._process if isinstance(outcome := unnamed(quantity), ProcessResult) else None


def chance_of_a_wait(question: Query) -> Working | None:
    test = unnamed(question.asked)
    if question.given is not None or not isinstance(test, Operation) or len(test._inputs) != 2:
        return None
    wait, limit, how = _process(test._inputs[0]), test._inputs[1], test._function
    if not isinstance(wait, Tries) or not isinstance(limit, Constant):
        return None
    if how not in (operator.eq, *ORDERINGS) or type(limit.value) is not int:
        return None
    if (misses := limit.value - (how in (operator.eq, operator.lt, operator.ge))) < 1:
        return None
    p, write = P(wait.event), writer([wait.event])
    opening = say(
        f"On each try, P({wait.event}) = {write(p)}, so it misses with chance {write(1 - p)}."
    )
    missing, chance = power(write(1 - p), misses), (1 - p) ** misses
    first = "the first try misses" if misses == 1 else f"the first {misses} tries all miss"
    if how is operator.eq:
        reason = f"This happens when {first}, and the next one hits."
        return Working("product", [opening, say(reason)], chance * p, f"{missing} × {write(p)}")
    if how in (operator.gt, operator.ge):
        return Working("product", [opening, say(f"This happens when {first}.")], chance, missing)
    reason = f"This happens unless {first}."
    return Working("complement", [opening, say(reason)], 1 - chance, f"1 − {missing}")


def remainder(question: Query) -> Working | None:
    """Such as who wins, of players who take turns: after a round of misses, it all starts again."""
    subject = None if question.subject is None else unnamed(question.subject)
    if question.given is not None or not isinstance(subject, Operation):
        return None
    if subject._function is not operator.mod or not isinstance(by := subject._inputs[1], Constant):
        return None
    tries = unnamed(subject._inputs[0])
    if not isinstance(wait := _process(tries), Tries) or by.value not in range(2, 7):
        return None
    hits = [n for n in range(1, by.value + 1) if values_if([question.asked], {tries: n})[0]]
    p, write = P(wait.event), writer([wait.event])
    if not hits or p == 1:
        return None
    first, again = sum(p * (1 - p) ** (n - 1) for n in hits), (1 - p) ** by.value
    terms = [f"{power(write(1 - p), n - 1)} × " * (n > 1) + write(p) for n in hits]
    lines = [
        (
            f"it ends on try {listed(hits, 'or')}",
            equated(" + ".join(terms), write(Fraction(first))),
        ),
        (
            "every one misses, and it starts again",
            f"{power(write(1 - p), by.value)} = {write(again)}",
        ),
    ]
    solving = [
        f"x = {write(Fraction(first))} + {write(again)} × x",
        f"{write(1 - again)} × x = {write(Fraction(first))}",
    ]
    pieces = [
        say(f"On each try, P({wait.event}) = {write(p)}, so it misses with chance {write(1 - p)}."),
        steps(f"Look at the first round of {by.value} tries:", lines),
        steps(
            "Call the chance x. If it starts again, the chance is still x:",
            (("", s) for s in solving),
        ),
    ]
    last = f"{write(Fraction(first))} ÷ {write(1 - again)}"
    return Working("equation", pieces, first / (1 - again), last)


def mean_wait(question: Query) -> Working | None:
    wait = _process(question.asked) if question.given is None else None
    if isinstance(wait, Tries):
        p, write = P(wait.event), writer([wait.event])
        reason = (
            f"Call the average wait W. One try is always needed. P({wait.event}) = {write(p)}, so "
            f"with chance {write(1 - p)} it misses, and the whole wait starts again:"
        )
        lines = [("", f"W = 1 + {write(1 - p)} × W"), ("", f"{write(p)} × W = 1")]
        return Working("equation", [steps(reason, lines)], 1 / p, f"1 ÷ {write(p)}")
    if not isinstance(wait, Repetition) or unnamed(question.asked) is not wait.steps:
        return None
    reason = (
        "Call the average number of steps still to come from a state W(state). It is 0 at an end. "
        "From any other state, take one step, and then wait from wherever that leads:"
    )
    return _equations(wait.chain, reason)


def chance_of_an_end(question: Query) -> Working | None:
    outcomes = [each for each in question.steps if isinstance(each, ProcessResult)]
    if question.given is not None or question.subject is None or question.parts:
        return None
    repeat = outcomes[0]._process if len(outcomes) == 1 else None
    if not isinstance(repeat, Repetition) or outcomes[0] is not repeat.end:
        return None
    ends = {end: Fraction(hit) for end, hit in counted_deals([repeat.end, question.asked], None)}
    reason = (
        "Call the chance from a state P(state). At an end it is 1 or 0. From any other state, "
        "multiply each arrow’s chance by the chance from where it leads, and add:"
    )
    return _equations(repeat.chain, reason, ends) or _step_by_step(repeat.chain, ends)


def _step_by_step(chain: Chain, ends: Amounts) -> Working | None:
    if not 0 < (chain.times or 0) <= 6 or (states := chain.if_small(8)) is None:
        return None
    columns = [{state: Fraction(state == chain.start) for state in states}]
    for _ in range(chain.times or 0):
        after = dict.fromkeys(states, Fraction(0))
        for state, chance in columns[-1].items():
            for onward, p in (states[state] or {state: Fraction(1)}).items():
                after[onward] += chance * p
        columns.append(after)
    heads = ["state", *(f"after {n}" for n in range(1, len(columns)))]
    rows = [[state_name(s), *(brief(each[s]) for each in columns[1:])] for s in states]
    reason = (
        "Follow the chance of each state, step by step: multiply along each arrow into it, and add."
    )
    counting = [p for state, p in columns[-1].items() if ends.get(state)]
    pieces = [Piece("", drawn := state_diagram(chain), drawn), say(reason), table(heads, rows)]
    return Working("steps", pieces, sum(counting, Fraction(0)), " + ".join(map(brief, counting)))


def _equations(chain: Chain, reason: str, ends: Amounts | None = None) -> Working | None:
    """For the mean wait from each state. Given whether each end counts, for the chance instead."""
    if chain.times is not None or chain.stops(chain.start):
        return None
    if (states := chain.if_small(MOST_STATES)) is None:
        return None
    going = {state: moves for state, moves in states.items() if moves}

    def solve(state: Hashable) -> Fraction:
        visits = Visits(state, going, Budget(()))
        if ends is None:
            return sum(visits.moments(1, Budget(())).values(), Fraction(0))
        return sum((p * ends[end] for end, p in visits.moments(0, Budget(())).items()), Fraction(0))

    def name(state: Hashable) -> str:
        if state in going:
            return f"{'W' if ends is None else 'P'}({state_name(state)})"
        return str((ends or {}).get(state, 0))

    def equation(state: Hashable) -> str:
        terms = [f"{brief(p)} × {name(after)}" for after, p in going[state].items()]
        return f"{name(state)} = {' + '.join(['1'] * (ends is None) + terms)}"

    solved = {state: solve(state) for state in going}
    answers = ", ".join(f"{name(state)} = {brief(value)}" for state, value in solved.items())
    pieces = [
        Piece("", drawn := state_diagram(chain), drawn),
        steps(reason, [("", equation(state)) for state in solved]),
        say(f"Solving the {counted(len(solved), 'equation')} gives {answers}."),
    ]
    return Working("equation", pieces, solved[chain.start], name(chain.start))
