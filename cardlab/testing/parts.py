"""What must be true of a game's layout, bots and walk-through."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from random import Random
from typing import Any

from cardlab.bots import advise, bot, key_odds
from cardlab.engine import Game, State, pick
from cardlab.engine.registry import own_part, part_of
from cardlab.engine.state import chained
from cardlab.screens.table.assemble import assembled, verdict
from cardlab.screens.table.layout import Scene, Story, layout_for
from cardlab.screens.tutorial.walkthrough import Ask, Choice, Do
from cardlab.testing.contract import hidden_cards_swapped, some, viewers
from cardlab.testing.playouts import MOST_MOVES, played, playout, require
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Node, el

_MOST_DRAFTS = 25


def the_layout_draws_every_state(game: Game[Any], seed: int) -> None:
    game.deck.cards(getattr(own_part(type(game), "layout"), "cover", ""))
    for state in playout(game, seed):
        _story(state)
        for seat in (state.player or 0, None):
            _drawn(state, seat)


def the_layout_shows_nothing_hidden(game: Game[Any], seed: int) -> None:
    """A layout is given only a view, but it could remember what it drew for another seat."""
    rng = Random(seed)
    for state in some(playout(game, seed)[:-1], rng):
        for seat in viewers(game):
            position = hidden_cards_swapped(state.position, seat, rng)
            other = chained(game, position, state._deal, state.history, [])
            pages = []
            for each in (state, other):
                for viewer in (*range(game.players), seat):
                    page = _drawn(each, viewer)
                pages.append(page._repr_html_())
            require(pages[0] == pages[1], f"hidden cards change the table of seat {seat}")


def the_layout_offers_the_moves(game: Game[Any], seed: int) -> None:
    """Tries every click. Where moves are typed, or built in very many ways, it cannot tell."""
    for state in some(playout(game, seed)[:-1], Random(seed), between=4):
        view = state.view(state.player)
        moves, layout = view.moves(), layout_for(game)(Scene(view, _names(game)))
        if len(moves) == 1 and layout.plays_itself(moves[0]):
            continue
        if (clicked := _clickable(state)) is not None:
            reached = {state.play(m).position for m in clicked if view.why_not(m) is None}
            for move in moves:
                require(state.play(move).position in reached, f'no click makes the move "{move}"')


def the_casual_bot_plays_legally(game: Game[Any], seed: int) -> None:
    if part_of(game, "casual"):
        state, casual = game.deal(seed), bot("casual", seed)
        for _ in range(MOST_MOVES):
            if state.over:
                return
            state = state.play(casual(state.view(state.player)))
        require(state.over, f"casual bots have not finished after {MOST_MOVES} moves")


def the_expert_plays_and_advises_legally(game: Game[Any], seed: int) -> None:
    if part_of(game, "expert"):
        states = playout(game, seed)[:-1]
        state = pick([each for each in states if len(each.moves()) > 1] or states, Random(seed))
        view = state.view(state.player)
        state.play(bot("expert", seed)(view))
        for advice in advise(view):
            require(view.why_not(advice.move) is None, f'the illegal "{advice.move}" is advised')
        for seat in range(game.players):
            for odds in key_odds(state.view(seat)):
                require(0 <= odds.chance <= 1, f'"{odds.event}" has a chance of {odds.chance}')


def the_walkthrough_plays(game: Game[Any], seed: int) -> None:
    walkthrough = own_part(type(game), "walkthrough")
    if walkthrough is None:
        return
    now = None
    for step in walkthrough.steps:
        try:
            now = step.deal.of(walkthrough.game) if step.deal else now
            now = _step_played(step, now and played(now, *step.setup))
        except Exception as error:
            raise AssertionError(f'the step "{step.title}" fails: {error}') from error
    for check in walkthrough.checks:
        now, question = check(Random(seed))
        _step_played(question, now)


CHECKS = (
    the_layout_draws_every_state,
    the_layout_shows_nothing_hidden,
    the_layout_offers_the_moves,
    the_casual_bot_plays_legally,
    the_expert_plays_and_advises_legally,
    the_walkthrough_plays,
)


def _step_played(step: Do | Ask, start: State[Any] | None) -> State[Any] | None:
    now = start
    if now is not None:
        _drawn(now, 0)
        for move in step.moves if isinstance(step, Do) else ():
            require(now.player == 0, f'"{move}" is not for the learner, who sits in seat 0')
            now = now.play(move)
        now = played(now, *step.then)
    if isinstance(step, Ask):
        answer = step.answer(start, now)
        require(step.expect in (..., answer), f"its answer is {answer!r}, not {step.expect!r}")
        values = [each.value if isinstance(each, Choice) else each for each in step.choices]
        for each in answer if isinstance(answer, set) else [answer]:
            offered = each in values if values else hasattr(each, "__float__")
            require(offered, f"its answer, {each!r}, is not among its choices")
    return now


def _names(game: Game[Any]) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(game.players))


def _story(now: State[Any]) -> Story:
    if now.previous is None:
        return Story("")
    view = now.view(None)
    layout = layout_for(now.game)(Scene(view, _names(now.game)))
    story = layout.tell(now.previous.view(None).position, *view.history[-1])
    require(isinstance(story, Story), f"tell gave {story!r}, which is not a Story")
    return story


def _drawn(now: State[Any], seat: int | None, **scene: Any) -> Node:
    active = seat is not None and seat == now.player
    layout = layout_for(now.game)(Scene(now.view(seat), _names(now.game), active, **scene))
    news = verdict(layout) if now.over else active and layout.prompt()
    panel = _story(now).panel if now.over else None  # which stays in place of the middle
    return el("div", assembled(layout, seat or 0, news, panel=panel), layout.reminder())


def _clickable(state: State[Any]) -> list[str] | None:
    """Every move that clicks can ask for, or None if they could not all be tried."""
    asked: list[str] = []
    drafts: list[dict[str, Any]] = [{}]
    for start in drafts:  # which grows as clicks change the draft
        draft = deepcopy(start)
        for node in _nodes(_drawn(state, state.player, draft=draft, play=asked.append)):
            if set(node.actions) - {"click"} or len(drafts) > _MOST_DRAFTS:
                return None
            if node.actions:
                draft.clear()
                draft.update(deepcopy(start))
                with suppress(Refusal):
                    node.actions["click"]()
                if draft not in drafts:
                    drafts.append(deepcopy(draft))
    return list(dict.fromkeys(asked))


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        if isinstance(child, Node):
            yield from _nodes(child)
