"""A second way to work out a puzzle: real cards, every deal listed, and nothing of the solver's."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from cardlab.cards import Hidden
from cardlab.engine.clues import CardClue
from cardlab.engine.position import Sight, piles_of, seen_by, with_piles

# From each game's rules: all that matters of a card, and what is only a record of the past.
ONLY = {"bludgeon": lambda card: card.number, "five-jacks": lambda card: card.face == "J"}
PAST = {"answers": (), "discards": (), "last": None}
DRAWN_FROM = (Sight.FACE_DOWN, Sight.SHUFFLED_BY_OWNER)


def fits(hand, backs, clues):
    if [card.back for card in hand] != [card.back for card in backs]:
        return False
    ruled_out = any(hand[c.place] in c.ruled_out for c in clues if isinstance(c, CardClue))
    return not ruled_out and not any(c.faults(hand) for c in clues if not isinstance(c, CardClue))


def deals(view):
    """How many real deals give each position. A pile that is drawn from is in no order yet."""
    game, clues, first = view.game, list(view.game.clues(view)), {}
    only = ONLY.get(game.name, str)
    unseen = sorted((first.setdefault(only(c), c) for c in view.unseen), key=str)
    hidden = [(at, p) for at, p in piles_of(view.position) if p and isinstance(p[0], Hidden)]
    hidden.sort(key=lambda each: each[0].sight in DRAWN_FROM)

    def fill(places, left):
        if not places:
            yield {}, 1
            return
        at, backs = places[0]
        about = [clue for clue in clues if clue.seat == at.owner and at.field == "hands"]
        in_order = game.name == "hipparchus" or at.field == "claimed"
        for cards, ways in Counter(combinations(left, len(backs))).items():
            hands = {cards: 1}
            if in_order or (at.sight is Sight.HELD and len(left) > len(backs)):
                orders = Counter(permutations(cards))
                hands = {hand: n for hand, n in orders.items() if fits(hand, backs, about)}
                hands = hands if in_order or not hands else {cards: 1}
            rest = sorted((Counter(left) - Counter(cards)).elements(), key=str)
            for others, more in fill(places[1:], rest) if hands else ():
                for hand, orders in hands.items():
                    yield {at: hand, **others}, ways * orders * more

    return {with_piles(view.position, piles): ways for piles, ways in fill(hidden, unseen)}


def outcomes(game, now, move):
    """Each position that a move can lead to, by which cards are drawn, with its chance."""
    after = game.play(now, move, None)
    for (at, pile), (_, left) in zip(piles_of(now), piles_of(after), strict=True):
        if at.sight in DRAWN_FROM and len(left) < len(pile):
            tops = Counter(permutations(pile, len(pile) - len(left)))
            for top, ways in tops.items():
                rest = sorted((Counter(pile) - Counter(top)).elements(), key=str)
                stacked = with_piles(now, {at: (*top, *rest)})
                yield game.play(stacked, move, None), Fraction(ways, tops.total())
            return
    yield after, 1


def chances(view):
    game, me = view.game, view.seat

    def tidy(now):
        now = now.but(**{name: empty for name, empty in PAST.items() if hasattr(now, name)})
        if game.name.startswith("alpha-bet"):
            return now.but(won=((),) * game.players, lost=(), ends=(*sorted(now.ends, key=str),))
        if game.name == "hipparchus":
            return now
        if game.name == "five-jacks":  # only the latest claim can be challenged
            rows = [(*sorted(row[:-1], key=str), *row[-1:]) for row in now.claimed]
            own = (game.deck[0],) * (len(rows[me]) - 1) + rows[me][-1:]
            return now.but(claimed=(own, rows[1]) if me == 0 else (rows[0], own))
        return now.but(hands=tuple(tuple(sorted(hand, key=str)) for hand in now.hands))

    def step(worlds, mine):
        won, seen = Fraction(0), defaultdict(Counter)
        for now, chance in worlds:
            moves = [mine] if mine else game.moves(now)
            for move in moves:
                for after, share in outcomes(game, now, move):
                    weight = chance * share / len(moves)
                    if after.player is not None:
                        seen[move, seen_by(after, me)][tidy(after)] += weight
                    elif me in (winners := game.winners(after)):
                        won += weight * (game.players == 1 or len(winners) < game.players)
        return won + sum(each.total() * best(as_shares(each)) for each in seen.values())

    @cache
    def best(worlds):
        now, _ = next(iter(worlds))
        if now.player != me:
            return step(worlds, None)
        return max(step(worlds, move) for move in game.moves(now))

    def as_shares(weights):
        total = sum(weights.values())
        return frozenset((now, Fraction(weight) / total) for now, weight in weights.items())

    start = as_shares(deals(view))
    return {str(move): step(start, move) for move in view.moves()}
