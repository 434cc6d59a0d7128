"""Short Zoot Suit: a card from each seat in the middle, and everyone's tricks against shorts."""

from functools import partial

from cardlab.cards import Card, Hidden
from cardlab.cards.art.bears import bear_back, bear_face
from cardlab.cards.standard import SUITS
from cardlab.engine import Move, Pile, Trick
from cardlab.games._layouts import GameLayout, note
from cardlab.games.short_zoot_suit import rules
from cardlab.games.short_zoot_suit.rules import DRAW, DRAWING, PASS, STASHING, NightOut
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import fan, row, sheet, spot

_SUIT_ORDER = "DCHS"  # so that the two red suits do not lie side by side


class ShortZootSuitLayout(GameLayout[NightOut]):
    cover = "7C QH 10S"
    colour = "#6b2150"
    style = ("../_big_hands.css", "layout.css")

    @classmethod
    def art(cls, card: Card) -> str:
        return bear_back() if isinstance(card, Hidden) else bear_face(card.rank, card.suit)

    def status(self) -> str:
        return f"Round {self.now.round + 1} of {self.game.round_count}"

    def beside(self, seat: int) -> Child:
        stash, label = self.now.stashes[seat], f"{self.whose(seat, first=True)} stash"
        tally = self.now.tally(seat)
        balanced = tally.tricks == tally.shorts > 0
        counts = counted(tally.tricks, "trick"), counted(tally.shorts, "short")
        standing = self._standing(*counts, worth=tally.points, strong=balanced)
        if seat != self.view.seat:
            return [el(".cl-tiny", self.stock(stash, label, f"stash-{seat}")), standing]
        cards = [self.card(card) for card in _in_order(stash)]
        known = fan(cards, f"{label}, not in the order you will draw it", "tiny")
        caption = el(".cl-caption", "Stash (shuffled)" if stash else "Stash: empty")
        return [standing, el(".cl-zoot-stash", caption, bool(stash) and known)]

    def middle(self) -> Child:
        now = self.now
        if now.phase == STASHING:
            return self._stash_so_far()
        # A finished trick stays on show until the next lead.
        settled = now.last if any(now.tricks) and not now.trick else None
        return self._trick(settled or Trick(now.leader, now.trick, None))

    def prompt(self) -> str:
        now = self.now
        if now.phase == STASHING:
            if len(self._picked) == self._to_stash:
                return "Press Stash, or tap a card to put it back."
            more = " more" if self._picked or now.stashes[now.seat] else ""
            wanted = counted(self._to_stash - len(self._picked), f"{more} card".strip())
            return f"Pick {wanted} to stash. Hiding a whole suit helps you get shorts."
        if now.phase == DRAWING:
            if not self.view.hand:
                return "Your hand is empty. Draw to play on, or pass to end the round."
            return "Before the next trick: draw a card from your stash, or pass?"
        if not now.trick:
            return "Lead any card."
        suit = SUITS[now.trick[0].suit]
        if self.legal[0].card.suit == now.trick[0].suit:
            return f"Follow suit: play one of your {suit}."
        return f"You have no {suit}. Play any card, and keep it as a short."

    def hand(self) -> Child:
        return fan(map(self._in_hand, _in_order(self.view.hand)), "Your hand")

    def controls(self) -> Child:
        if self.now.phase == STASHING and self.scene.active:
            label = f"Stash {counted(len(self._picked), 'card')}" if self._picked else "Stash"
            return button(
                label, self._stash, main=True, key="stash", aria_disabled=not self._picked
            )
        if self.now.phase == DRAWING and self.scene.active:
            draw = button("Draw a card", partial(self.scene.play, DRAW), main=True, data_focus=True)
            return [draw, self.move_button("Pass", PASS)]
        return None

    def reminder(self) -> Child:
        score = "1 a trick, plus 3 for each trick paired with a short, or 5 if they are equal."
        notes = [
            note("Short: ", "a card that you play when you cannot follow suit."),
            note("Score: ", score),
        ]
        if self.view.seat is not None and not self.view.over:
            tricks, shorts = tally = self.now.tally(self.view.seat)
            outlook = (
                f"Another trick would make it {rules.RoundScore(tricks + 1, shorts).points}, "
                f"and another short {rules.RoundScore(tricks, shorts + 1).points}."
            )
            notes.append(note(f"Yours now: {_sum(tally)}. ", el("span.cl-zoot-outlook", outlook)))
        return el(".cl-scoring", notes)

    def tell(self, before: NightOut, seat: int, move: Move) -> Story:
        did = f"{self.name(seat)} {_did(before, seat, move)}."
        last = self.now.last if len(before.trick) + 1 == self.game.players else None
        result, why = self._trick_told(last) if last else ("", "")
        if self.now.round == before.round and not self.view.over:
            return Story(did, result, why, minor=before.phase in (STASHING, DRAWING))
        left = [len(hand) for hand in before.hands]
        left[seat] += (move == DRAW) - len(move.cards)
        out = [each for each, cards in enumerate(left) if not cards]
        names = "Everyone" if len(out) == self.game.players else self._seats_named(out)
        return Story(
            did,
            f"{result} Round {before.round + 1} ended.".strip(),
            f"{names} had an empty hand.",
            self._reckoning(before.round + 1, last),
        )

    # Choosing the stash.

    @property
    def _picked(self) -> list[Card]:
        picked: list[Card] = self.draft.setdefault("picked", [])
        return picked

    @property
    def _to_stash(self) -> int:
        return rules.STASH_SIZE - len(self.now.stashes[self.now.seat])

    def _pick(self, card: Card) -> None:
        if card in self._picked:
            self._picked.remove(card)
        elif len(self._picked) < self._to_stash:
            self._picked.append(card)
        else:
            self.scene.refuse("A stash is exactly five cards. Put one back to pick another.")

    def _stash(self) -> None:
        if not self._picked:
            self.scene.refuse("First pick the cards to stash from your hand.")
        for card in self._picked:
            self.scene.play(f"stash {card}")

    def _stash_so_far(self) -> Node:
        seat = self.now.seat
        chosen = [*self.now.stashes[seat], *self._picked]
        cards = [self.card(card, key=f"stash {seat} {place}") for place, card in enumerate(chosen)]
        gaps = [el(".cl-gap") for _ in range(rules.STASH_SIZE - len(cards))]
        label = f"{self.whose(seat, first=True)} stash: {len(cards)} of {rules.STASH_SIZE}"
        return spot(fan(cards + gaps, label, "small"), label)

    # The cards.

    def _in_hand(self, card: Card) -> Node:
        if self.now.phase == STASHING:
            return self.card(card, on_click=partial(self._pick, card), picked=card in self._picked)
        own_moves = (move for seat, move in reversed(self.view.history) if seat == self.view.seat)
        badge = "New" if card is self.view.hand[-1] and next(own_moves) == DRAW else ""
        if self.now.phase == DRAWING:  # not dimmed, as the choice depends on reading them
            return self.card(card, on_click=partial(self.scene.play, card.name), badge=badge)
        return self.card(card, move=card.name, badge=badge)

    def _trick(self, trick: Trick, size: str = "") -> Node:
        """A place for each seat, starting with the viewer's."""
        played, spots = self._by_seat(trick), []
        for step in range(self.game.players):
            seat, shown = ((self.view.seat or 0) + step) % self.game.players, None
            if card := played.get(seat):
                short = card.suit != trick.cards[0].suit
                badge = "Short" if short else "Led" if seat == trick.leader else ""
                taker = seat if short else trick.winner
                shown = self.card(card, badge=badge, goes_to=f"seat-{taker}")
            spots.append(spot(shown, self.name(seat), winner=seat == trick.winner, size=size))
        return el(".cl-zoot-trick", row(spots))

    def _trick_told(self, trick: Trick) -> tuple[str, str]:
        by_seat, suit = self._by_seat(trick), trick.cards[0].suit
        winner = trick.winner or 0
        why = f"{by_seat[winner].label} was the highest in the suit led."
        if short := [seat for seat, card in by_seat.items() if card.suit != suit]:
            why += f" {self._seats_named(short)} got a short."
        return f"{self.name(winner)} won the trick.", why

    def _reckoning(self, number: int, last: Trick | None) -> Node:
        rows = [
            (self.name(seat), *tally, _sum(tally), self.now.scores[seat])
            for seat, tally in enumerate(self.now.last_round)
        ]
        scores = sheet(f"Round {number}", ("", "Tricks", "Shorts", "Points", "Total"), rows)
        return el(".cl-round-end", row(last and self._trick(last, "small"), scores))


def _in_order(cards: Pile) -> list[Card]:
    return sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank))


def _sum(tally: rules.RoundScore) -> str:
    return f"{tally.tricks} + {tally.pairs}×{tally.per_pair} = {tally.points}"


def _did(before: NightOut, seat: int, move: Move) -> str:
    if before.phase == STASHING:
        return f"stashed card {len(before.stashes[seat]) + 1} of {rules.STASH_SIZE}"
    if before.phase == DRAWING:
        return "drew a card" if move == DRAW else "did not draw"
    if not before.trick:
        return f"led {move.card.label}"
    short = move.card.suit != before.trick[0].suit
    return f"played {move.card.label}{' as a short' if short else ''}"
