"""Hipparchus: a hand in outlined blocks, the trick, and the two collections side by side."""

from functools import partial

from cardlab.cards import Card, Hidden
from cardlab.cards.art import hipparchus as art
from cardlab.cards.hipparchus import SUITS
from cardlab.engine import Move, Pile, given
from cardlab.games._layouts import GameLayout, group, note
from cardlab.games.hipparchus._blocks import MOST_PLAYED, blocks, cards_of, plays_from, this_round
from cardlab.games.hipparchus.rules import HAND_SIZE, LastTrick, Sky, finished, points, round_winner
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import fan, row, sheet, spot


class HipparchusLayout(GameLayout[Sky]):
    cover = "Sun Moon Earth"
    colour = "#27326e"
    style = ("../_few_buttons.css", "layout.css")

    @classmethod
    def art(cls, card: Card) -> str:
        return art.back() if isinstance(card, Hidden) else super().art(card)

    def status(self) -> str:
        if self.game.rounds == 1:
            return "One round"
        return f"Round {self.now.round + 1} · first to win two"

    def score(self, seat: int) -> str:
        return f"{counted(self.now.scores[seat], 'round')} won"

    def middle(self) -> Child:
        now = self.now
        if now.led:
            trick = self._trick(1 - now.seat, now.led, (), None)
        else:
            trick = self._trick(*now.last) if now.last else self._trick(now.seat, (), (), None)
        return row(trick, self._collections(now.collected, "Collections", "Points now"))

    def prompt(self) -> str:
        if "block" in self.draft:
            return "How many of them will you play?"
        led = self.now.led
        if not led:
            return "Choose a block to lead."
        if self.legal[0].card is not led[0]:
            return f"You have no other number of {led[0]}s, so play another suit."
        if len(cards_of(self.legal[0])) == len(led):
            return "Play your last block."
        return f"Answer with {led[0]}s: any number but {len(led)}."

    def hand(self) -> Child:
        if self.view.seat is None or (self.view.over and not self.view.hand):
            return None
        keys, _ = self._keys(self.view.seat)
        held = [self._block(block, keys) for block in blocks(self.view.hand)]
        if turn := _second_row([size for _, size, _ in blocks(self.view.hand)]):
            held.insert(turn, el(".cl-next-row"))
        return group(".cl-blocks", "Your hand, in blocks", held)

    def controls(self) -> Child:
        choices = plays_from(*self.draft["block"]) if "block" in self.draft else ()
        first = next((move for move in choices if move in self.legal), None)
        labels = {move: f"Play {_said(cards_of(move))}" for move in choices}
        buttons = [self.move_button(labels[m], m, main=True, data_focus=m is first) for m in labels]
        return el(".cl-how-many", buttons, data_arrows=True)

    def reminder(self) -> Child:
        fewer = "whoever has collected fewer of the suit they played wins."
        return [
            note("Same suit: ", "more cards wins the trick."),
            note("Different suits: ", f"{fewer} A tie goes to the answer."),
            note("Points: ", "in each suit where you have more, score their cards."),
        ]

    def plays_itself(self, move: Move) -> bool:
        return len(cards_of(move)) == len(self.view.hand)

    def say(self, move: Move) -> str:
        return f"{_said(cards_of(move))}, from place {move.words[2]}"

    def tell(self, before: Sky, seat: int, move: Move) -> Story:
        cards = cards_of(move)
        what = self.say(move)
        if not before.led:
            return Story(f"{self.name(seat)} led {what}.")
        did = f"{self.name(seat)} answered with {what}."
        trick = finished(before, cards)
        won, why = f"{self.name(trick.winner)} won the trick.", self._why(before, trick)
        if self.now.round == before.round and not self.view.over:
            return Story(did, won, why)

        collected = given(before.collected, trick.winner, before.led + cards)
        winner = round_winner(collected)
        low, high = sorted([points(*collected), points(*collected[::-1])])
        result = f"The round was tied at {counted(high, 'point')} each."
        if winner is not None:
            result = f"{self.name(winner)} won the round, {high} to {low}."
        panel = row(
            self._trick(*trick, live=False),
            self._collections(collected, f"End of round {before.round + 1}", "Points"),
        )
        return Story(did, result, f"{self.name(trick.winner)} took the last trick. {why}", panel)

    def tidied(self, hand: Pile) -> Pile:
        return hand  # its order is what makes the blocks

    def _why(self, before: Sky, trick: LastTrick) -> str:
        leader, led, answer, winner = trick
        if led == answer:
            return "A last block that can only copy the lead wins."
        if led[0] is answer[0]:
            fewer, more = sorted([led, answer], key=len)
            return f"{_said(more)} beat {_said(fewer)}."
        suits = {leader: led[0], 1 - leader: answer[0]}
        had = {seat: before.collected[seat].count(suit) for seat, suit in suits.items()}
        ours, theirs = (counted(had[seat], suits[seat].name) for seat in (winner, 1 - winner))
        rule = "a tie goes to the answer" if had[0] == had[1] else "the smaller collection wins"
        return f"{self.name(winner)} had {ours} to {self.whose(1 - winner)} {theirs}, and {rule}."

    def _block(self, block: tuple[Card, int, int], keys: list[str]) -> Node:
        suit, size, place = block
        choices = plays_from(*block)
        allowed = any(move in self.legal for move in choices)
        splits = allowed and size > MOST_PLAYED
        return el(
            "button.cl-block",
            [self.card(suit, key=key) for key in keys[place - 1 : place - 1 + size]],
            el("span.cl-block-place", place),
            key=f"block {keys[place - 1]}",
            type="button",
            on_click=partial(self._pick, block) if splits else partial(self.scene.play, choices[0]),
            aria_label=f"{counted(size, suit.name)} at place {place}",
            aria_disabled=not allowed,
            aria_pressed=self.draft.get("block") == block if splits else None,
            data_dim=self.scene.active and not allowed,
        )

    def _pick(self, block: tuple[Card, int, int]) -> None:
        if self.draft.pop("block", None) != block:
            self.draft["block"] = block

    def _keys(self, seat: int) -> tuple[list[str], list[str]]:
        """Keys for the cards a seat holds and those it played last, so that each one slides."""
        now = self.now
        held = [f"{now.round}.{seat}.{dealt}" for dealt in range(HAND_SIZE)]
        played: list[str] = []
        on_show = len(now.led) + sum(map(len, now.collected))
        for mover, move in this_round(self.view.history, on_show):
            if mover == seat:
                number, _, place = move.words
                played = [held.pop(place - 1) for _ in range(number)]
        return held, played

    def _trick(
        self, leader: int, led: Pile, answer: Pile, winner: int | None, live: bool = True
    ) -> Node:
        sides = []
        for seat, cards, part in ((leader, led, "lead"), (1 - leader, answer, "answer")):
            keys = self._keys(seat)[1] if live else [f"last.{seat}.{n}" for n in range(len(cards))]
            goes_to = None if winner is None else f"seat-{winner}"
            shown = [self.card(c, key=keys[n], goes_to=goes_to) for n, c in enumerate(cards)]
            caption = f"{self.whose(seat, first=True)} {part}"
            sides.append(spot(shown and fan(shown, caption), caption, winner=seat == winner))
        # Each seat keeps its own side, whoever leads.
        return el(".cl-sky-trick", sides[::-1] if leader else sides)

    def _collections(self, collected: tuple[Pile, ...], caption: str, total: str) -> Node:
        heads = [el("span.cl-sky-suit", _icon(suit), suit.name) for suit in SUITS]
        near = self.view.seat or 0
        rows: list[list[Child]] = []
        for seat in (1 - near, near):
            mine, theirs = collected[seat], collected[1 - seat]
            counts = [_count(mine.count(suit), theirs.count(suit)) for suit in SUITS]
            rows.append([self.name(seat), *counts, el("b", points(mine, theirs))])
        return el(".cl-sky-sheet", sheet(caption, ["", *heads, total], rows))


def _second_row(sizes: list[int]) -> int:
    """The block that starts a phone's second row, so that the two are even. 0 if one will do."""
    if sum(sizes) <= HAND_SIZE // 2:
        return 0
    return min(range(len(sizes)), key=lambda at: abs(sum(sizes[:at]) - sum(sizes[at:])))


def _said(cards: Pile) -> str:
    return counted(len(cards), cards[0].name)


def _icon(suit: Card) -> Node:
    return picture(art.icon(suit.name), "0 0 24 24")


def _count(mine: int, theirs: int) -> Node:
    """One suit of a collection, with what it scores if it is the larger."""
    gain = el("span.cl-sky-gain", el("span.cl-unseen", "scoring "), f"+{theirs}")
    return el("span.cl-sky-count", mine, mine > theirs and gain)
