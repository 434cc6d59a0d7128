"""Seeded nonsense, made by damaging real moves and saved games."""

import json

import cardlab as cl
from cardlab.engine.saved import dumps_with_seats
from tests.games.support import playout

SCRAPS = (
    *("", " ", ",", "@", "-", "-1", "0", "1", "2", "99", "9" * 20, "9" * 900, "²", "٣", "½", "θ"),
    *("\0", "\n", "\ud800", "İ", "ß", "♠️", "...", "?", "{}", "%s", "\\", "(", "a" * 300, "A@0,0"),
    *("at", "as", "ask", "pair", "take", "stash", "pass", "give up", "draw", "wild", "Joker"),
)
VALUES = (None, True, -1, 0, 2, 10**30, 1.5, float("nan"), float("inf"), [], {}, [[]], [None], "")


def mangled_move(state, rng):
    words = str(rng.choice(state.moves())).split()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words) + 1)
        other = str(rng.choice(state.moves())).split()
        scrap = rng.choice(
            [rng.choice(SCRAPS), rng.choice(other), rng.choice(state.game.deck).name]
        )
        if words and rng.random() < 0.3:
            word, cut = words[at - 1], rng.randint(0, len(words[at - 1]))
            words[at - 1] = word[:cut] + scrap + word[cut + rng.randint(0, 1) :]
        else:
            words[at : at + rng.randint(0, 2)] = [scrap] * rng.choice([0, 1, 1, 1, 2, 9])
    return rng.choice([" ", " ", " ", ",", ""]).join(words)


def mangled_save(state, rng):
    text = dumps_with_seats(state, ["person"] * state.game.players)
    if rng.random() < 0.15:
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(SCRAPS) + text[at + rng.randint(0, 9) :]
    saved = holder = json.loads(text) | {"unused_shuffles": 0}
    key = rng.choice(list(saved))
    while holder[key] and isinstance(holder[key], list | dict) and rng.random() < 0.8:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    move = "" if state.over else mangled_move(state, rng)
    holder[key] = rng.choice(
        [rng.choice(VALUES), rng.choice(SCRAPS), move, [holder[key]] * 3, rng.choice([*cl.GAMES])]
    )
    return json.dumps(saved)


def outcome(call, text, refusal):
    try:
        return call(text)
    except refusal as reason:
        return str(reason)


def try_a_move(state, text):
    """It is played, or refused with a reason, and the view agrees."""
    rule, after = state.view(state.player).why_not(text), outcome(state.play, text, cl.IllegalMove)
    if isinstance(after, str):
        assert rule == after, text
        assert 0 < len(rule) < 2_000, text
    else:
        assert rule is None, text
        assert state.play(str(after.history[-1].move)) == after, text


def try_a_save(text):
    """It opens as a game that can be saved again, or is refused with a reason."""
    state = outcome(cl.loads, text, cl.BadSave)
    if isinstance(state, str):
        assert 0 < len(state) < 2_000, text
    else:
        assert cl.loads(cl.dumps(state)).position == state.position, text


def positions(game, seed):
    return playout(game, seed)[:-1]
