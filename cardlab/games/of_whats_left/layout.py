"""Of What's Left: the meld to beat, and a hand to pick the next one from."""

from collections import Counter
from functools import cached_property, partial

from cardlab.cards import Card, Hidden
from cardlab.cards.art.owls import owl_back, owl_face, wild_face
from cardlab.cards.standard import RANKS
from cardlab.engine import Move, Pile
from cardlab.games._layouts import GameLayout, note
from cardlab.games.of_whats_left._melds import HIGHEST, LOWEST, WILD, WILD_AS, as_held, kind, melds
from cardlab.games.of_whats_left.rules import MUST_PLAY, PASS, Watch, points
from cardlab.screens.table.layout import YOU, Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import fan, row, sheet, spot


class OfWhatsLeftLayout(GameLayout[Watch]):
    cover = "5H * KS"
    colour = "#2f4a63"
    style = ("../_big_hands.css", "layout.css")

    @classmethod
    def art(cls, card: Card) -> str:
        if isinstance(card, Hidden):
            return wild_face() if card.back else owl_back()
        return wild_face(card.rank) if card.suit == WILD.suit else owl_face(card.rank, card.suit)

    def status(self) -> str:
        return f"Round {self.now.round + 1} of {self.game.round_count}"

    def held(self, seat: int) -> Child:
        # The tags beside it give the counts.
        return self._backs(self.now.hands[seat], f"{self.whose(seat, first=True)} hand")

    def beside(self, seat: int) -> Child:
        hand = self.now.hands[seat]
        wilds = sum(card.back == WILD.back for card in hand)
        counts, worth = (counted(len(hand), "card"), counted(wilds, "wild")), points(len(hand))
        return self._standing(*counts, worth=worth, strong=worth > 0)

    def middle(self) -> Child:
        now = self.now
        if len(self._choices) > 1:
            title = "Wilds as" if self._cards.count(WILD) > 1 else "Wild as"
            buttons = [self._choice(title, move) for move in sorted(self._choices, key=_wild_ranks)]
            return el(".cl-owl-choices", el("b", f"{title}:"), buttons, data_arrows=True)
        if now.laid_by is None:
            return spot(None, f"{self.whose(now.seat, first=True)} lead")
        return self._meld(now.to_beat, f"To beat: {self.whose(now.laid_by)} {kind(now.to_beat)}")

    def prompt(self) -> str:
        to_beat, hand = self.now.to_beat, self.view.hand
        if self._choices and len(self._picked) == len(hand):
            escape = len(self.legal) > len(self._choices)
            return f"{'Careful: playing' if escape else 'Playing'} all you hold would score you 0."
        if len(self._choices) > 1:
            return "Choose above what the wild stands for, or pick more cards."
        if self._choices:
            return f"That is a {kind(self._choices[0].cards)}. Play it, or change your cards."
        if not to_beat:
            return "Your lead. Pick one card, a set of one rank, or a run in one suit."
        if self.legal == (PASS,):
            return "You cannot beat it, so pass."
        if PASS in self.legal:
            return f"Pick a higher {kind(to_beat)}, or pass."
        return f"With five cards or fewer, you must play. Pick a higher {kind(to_beat)}."

    def hand(self) -> Child:
        cards = [
            self.card(
                card,
                on_click=partial(self._pick, place),
                allowed=card in self._playable,
                picked=place in self._picked,
                key=f"wild {place - self._hand.index(WILD)}" if card is WILD else "",
            )
            for place, card in enumerate(self._hand)
        ]
        return fan(cards, "Your hand")

    def controls(self) -> Child:
        if not self.scene.active:
            return None
        ready = len(self._choices) == 1
        label = f"Play {_in_short(self._choices[0].cards)}" if ready else "Play"
        play = button(label, self._play, main=True, key="play", aria_disabled=not ready)
        return [play, self.move_button("Pass", PASS)]

    def reminder(self) -> Child:
        mine = None if self.view.seat is None else min(len(self.view.hand), MUST_PLAY + 1)
        sizes = range(MUST_PLAY + 1, -1, -1)
        heads = [f"{size}+" if size > MUST_PLAY else str(size) for size in sizes]
        cells = [
            el("b.cl-owl-here", points(size), el("span.cl-unseen", " (you, now)"))
            if size == mine
            else str(points(size))
            for size in sizes
        ]
        return el(
            ".cl-scoring",
            sheet("What a hand is worth", ["Cards left", *heads], [["Points", *cells]]),
            note(
                "Do not run out! ",
                "That ends the round and scores you nothing. But with five cards or fewer you "
                "must play whenever you can, so low cards are the safest to keep.",
            ),
        )

    def tell(self, before: Watch, seat: int, move: Move) -> Story:
        name = self.name(seat)
        if move == PASS:
            if self.now.to_beat:
                return Story(f"{name} passed.", minor=True)
            return Story(
                f"{name} passed.",
                f"{self.name(self.now.seat)} won the lead.",
                f"Nobody beat {_in_words(before.to_beat)}.",
            )
        did = f"{name} {'played' if before.to_beat else 'led'} {_in_words(move.cards)}."
        if len(move.cards) < len(before.hands[seat]):
            return Story(did)
        return Story(
            did,
            f"{name} ran out of cards and scored 0.",
            "The others scored for what was left.",
            self._reckoning(before.round + 1, seat, move.cards),
        )

    def plays_itself(self, move: Move) -> bool:
        # On a shared screen, an automatic pass must not tell the others anything new.
        no_secret = len(self.view.hand) <= MUST_PLAY or any(
            card.rank == HIGHEST for card in self.now.to_beat
        )
        return move == PASS and (no_secret or any(name is YOU for name in self.scene.names))

    # Building a meld.

    @cached_property
    def _hand(self) -> list[Card]:
        return sorted(self.view.hand, key=lambda card: (card is WILD, card.rank, card.suit))

    @property
    def _picked(self) -> set[int]:
        """Places in the hand, since one wild is just like the other."""
        picked: set[int] = self.draft.setdefault("picked", set())
        return picked

    @property
    def _cards(self) -> Pile:
        return tuple(self._hand[place] for place in sorted(self._picked))

    @cached_property
    def _playable(self) -> set[Card]:
        return {card for move in self.legal for card in as_held(move.cards)}

    @cached_property
    def _choices(self) -> list[Move]:
        """The legal melds that are made of just the picked cards."""
        picked = Counter(self._cards)
        return [move for move in self.legal if picked and Counter(as_held(move.cards)) == picked]

    def _pick(self, place: int) -> None:
        card, to_beat = self._hand[place], self.now.to_beat
        if card not in self._playable:
            self.scene.refuse(
                f"You need a higher {kind(to_beat)}, and cannot make one with {card.label}."
            )
        elif place in self._picked:
            self._picked.remove(place)
        else:
            if len(to_beat) == 1:
                self._picked.clear()
            self._picked.add(place)

    def _play(self) -> None:
        if not self._cards:
            self.scene.refuse("First pick the cards for your meld from your hand.")
        elif len(self._choices) > 1:
            self.scene.refuse("First choose above what the wild stands for.")
        else:
            self.scene.play(self._choices[0] if self._choices else Move(*self._nearest_meld()))

    def _nearest_meld(self) -> Pile:
        """The best reading of picked cards that cannot be played, for the rules to refuse."""
        cards, to_beat = self._cards, self.now.to_beat
        readings = [meld for meld in melds(cards) if len(meld) == len(cards)]
        no_meld = tuple(WILD_AS[LOWEST] if card is WILD else card for card in cards)
        return max(readings, key=lambda meld: kind(meld) == kind(to_beat), default=no_meld)

    def _choice(self, title: str, move: Move) -> Node:
        ranks = ", ".join(RANKS[rank] for rank in _wild_ranks(move))
        label = f"{title} {ranks}: play a {kind(move.cards)}"
        return button(ranks, partial(self.scene.play, move), main=True, aria_label=label)

    # The middle of the table.

    def _meld(self, meld: Pile, caption: str, size: str = "") -> Node:
        cards = fan(map(self.card, meld), caption, size)
        return el(".cl-owl-meld", cards, el(".cl-caption", caption))

    def _reckoning(self, number: int, out: int, meld: Pile) -> Node:
        rows = [
            (self.name(seat), left, _sum(left), self.now.scores[seat])
            for seat, left in enumerate(self.now.last_round)
        ]
        scores = sheet(f"Round {number}", ("", "Cards left", "Points", "Total"), rows)
        last = self._meld(meld, f"{self.name(out)} went out", "small")
        return el(".cl-round-end", row(last, scores))


def _wild_ranks(move: Move) -> list[int]:
    return [card.rank for card in move.cards if card.suit == WILD.suit]


def _in_words(meld: Pile) -> str:
    if len(meld) == 1:
        return meld[0].label
    wilds = as_held(meld).count(WILD)
    using = f", with {counted(wilds, 'wild')}" if wilds else ""
    return f"a {kind(meld)} ({_in_short(meld)}{using})"


def _in_short(meld: Pile) -> str:
    return " ".join(RANKS[card.rank] for card in meld)


def _sum(left: int) -> str:
    if points(left):
        return f"6 − {left} = {points(left)}"
    return "Too many: 0" if left else "Out: 0"
