"""What one go of an experiment is, in plain words, and what of it is worth showing."""

from collections.abc import Iterator

from cardlab.odds import Quantity
from cardlab.odds.anatomy import unnamed
from cardlab.odds.arithmetic import chosen
from cardlab.odds.dice import Die
from cardlab.odds.measures import Measure, Part, Source, Value
from cardlab.odds.nouns import noun_of, trial_of
from cardlab.odds.process import ProcessResult
from cardlab.odds.quantity import Constant, Operation, walk
from cardlab.odds.waiting import Repetition, Tries
from cardlab.text.numbers import percent, shown
from cardlab.text.wording import counted, listed

_MOST_FACTS = 3


def setting(roots: list[Quantity]) -> str:
    """Such as "Each deal is 4 cards from a deck of 27." """
    one, steps = trial_of(roots).one, walk(roots)
    for step in steps:
        if isinstance(step, ProcessResult) and isinstance(step._process, Tries):
            once = listed(map(_described, _sources([step._process.event]))) or "another try"
            return f"Each {one} goes on until it happens. A try is {once}."
        if isinstance(step, ProcessResult) and isinstance(step._process, Repetition):
            return f"Each {one} starts afresh, and goes step by step to its end."
        if isinstance(step, ProcessResult) and not step._inputs:
            return f"Each is {step}."
    said = list(map(_described, _sources(roots)))
    if len(said) > 3:
        return f"Each {one} has {len(said)} separate parts."
    staged = any(isinstance(step, ProcessResult) or _forks(step) for step in steps)
    if not said:
        return f"Each {one} goes through every stage." * staged
    if len(said) == 1 and one == "spin" and said[0].startswith("1 spin") and not staged:
        return f"It uses a spinner{said[0].removeprefix('1 spin')}."
    one = "go" if one == "spin" else one  # or each spin would be nine spins
    return f"Each {one} is {', and '.join(said)}{', and then the next stage' * staged}."


def _sources(roots: list[Quantity]) -> list[Source]:
    return list(dict.fromkeys(part.source for part in parts_on_show(roots)))


def _described(source: Source) -> str:
    sizes, bag = source.sizes, source.deck
    if isinstance(bag, Die):
        return _thrown(bag, sum(sizes))
    noun = noun_of([Part(source, 0)])
    cards = counted(sum(sizes), noun or "card")
    if len(sizes) > 1 and max(sizes) > 1:
        cards = f"hands of {listed(sizes)} cards"
    back = ", each put back before the next" if source.replace and sum(sizes) > 1 else ""
    return f"{cards} from a {'bag' if noun else 'deck'} of {bag.size}{back}"


def _thrown(die: Die, times: int) -> str:
    if die.shape == "bag":
        return f"{counted(times, 'draw')} from a bag of {die.size}"
    things = counted(times, *{"die": ("die", "dice"), "coin": ("coin",)}.get(die.shape, ("spin",)))
    things = counted(times, die.name, die.plural) if die.name else things
    if repr(die) in ("cl.DIE", "cl.COIN"):
        return things
    if len(die.outcomes) > 8:
        return f"{things} with {len(die.outcomes)} outcomes"
    if die.size == len(die.outcomes):
        return f"{things} marked {listed(map(shown, die.outcomes))}"
    return f"{things} ({', '.join(f'{shown(v)}: {percent(p)}' for v, p in die.chances.items())})"


def _forks(step: Quantity) -> bool:
    return isinstance(step, Operation) and step._function is chosen


def _followed(roots: list[Quantity]) -> Iterator[Quantity]:
    """Not into the branches of a `where`, of which only one took place."""
    queue, seen = list(roots), set(roots)
    for step in queue:
        yield step
        further = step._inputs[:1] if _forks(step) else step._inputs
        queue += [each for each in dict.fromkeys(further) if each not in seen]
        seen.update(further)


def _is_bare_chance(step: Quantity) -> bool:
    return isinstance(step, Measure) and getattr(step._part.source.deck, "shape", "") == "chance"


def parts_on_show(roots: list[Quantity]) -> list[Part]:
    parts = {q._part for q in _followed(roots) if isinstance(q, Measure) and not _is_bare_chance(q)}
    return sorted(parts, key=lambda part: (part.source.number, part.place))


def facts_on_show(roots: list[Quantity]) -> list[Quantity]:
    """What the events look at, such as a total, and the named stages, if there is not much."""
    steps = sorted(_followed(roots), key=lambda step: step._number)
    compared = [each for step in steps if step._kind == "event" for each in step._inputs]
    facts = [
        each
        for each in compared
        if each._kind not in ("event", "other")
        and not isinstance(each, Constant | Value)  # one card's value is there to be seen
        and "your_function" not in str(each)
    ]
    for step in steps:
        inner = unnamed(step)
        if inner is not step and (
            _is_bare_chance(inner) or _forks(inner) or isinstance(inner, ProcessResult)
        ):
            facts += [] if step is roots[0] and step._kind != "event" else [step]
    facts = list({str(each): each for each in sorted(facts, key=lambda q: q._number)}.values())
    return facts if len(facts) <= _MOST_FACTS else []
