"""5 Jacks: a row of five places to fill, the card in question, and a count of the Jacks."""

from cardlab.cards import Card, Hidden
from cardlab.engine import Move, Pile
from cardlab.games._layouts import GameLayout, group, notes
from cardlab.games.five_jacks import rules
from cardlab.games.five_jacks.rules import ACCEPT, CHALLENGE, CLAIM, DISCARD, SHOW, Claims, is_jack
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import fan, row, spot

_ORDINALS = ("first", "second", "third", "fourth")


class FiveJacksLayout(GameLayout[Claims]):
    cover = "J1R J2P J3S"
    colour = "#3f561c"
    style = "layout.css"

    def status(self) -> str:
        return "First to five Jacks"

    def score(self, seat: int) -> str:
        return f"{len(self._kept(seat))} of 5"

    def held(self, seat: int) -> Child:
        return self._progress(seat)

    def middle(self) -> Child:
        stock = spot(self.stock(self.now.stock), "Stock", size="small")
        return row(stock, el(".cl-jacks-centre", self._centre()), self._discards())

    def prompt(self) -> str:
        if self.now.answering:
            if not any(map(is_jack, self.view.unseen)):
                return "You have seen all nine Jacks. Accept the claim, or challenge it?"
            return "Accept the claim, or challenge it. A challenge decides the game."
        if SHOW in self.legal:
            return "You took a real Jack. Show it to win!"
        if is_jack(self.view.hand[0]):
            return "You took a real Jack. Claim it, or discard it."
        return f"You took {self.view.hand[0].label}. Discard it, or bluff by claiming a Jack."

    def hand(self) -> Child:
        return self._progress(self.view.seat or 0)

    def controls(self) -> Child:
        if self.now.answering and self.scene.active:
            # It has the focus, so that a stray Enter does not end the game.
            accept = self.move_button("Accept", ACCEPT, data_focus=True)
            buttons = [accept, self.move_button("Challenge", CHALLENGE)]
        else:
            buttons = [
                self.move_button("Discard", DISCARD),
                self.move_button("Claim a Jack", CLAIM),
                self.move_button("Show a Jack", SHOW, main=SHOW in self.legal),
            ]
        return group(".cl-controls", "Your move", buttons)

    def reminder(self) -> Child:
        return notes(
            ("To win,", "make four claims, true or not. Then show a real Jack."),
            ("A challenge", "wins against a bluff, and loses against a Jack."),
        )

    def _won_by_last_move(self) -> bool:
        return True

    def tell(self, before: Claims, seat: int, move: Move) -> Story:
        name, claims = self.name(seat), len(self.now.claimed[seat])
        if move == CHALLENGE:
            card, other = self.now.shown[0], self.name(1 - seat)
            truth = f"{other} told the truth." if is_jack(card) else f"{other} bluffed."
            return Story(
                f"{name} challenged the claim.", truth, f"The challenge turned up {card.label}."
            )
        if move == SHOW:
            return Story(
                f"{name} showed {self.now.shown[0].label}.",
                f"{name} reached five Jacks.",
                f"After four claims, {self.now.shown[0].label} was a real one.",
            )
        if move == CLAIM:
            return Story(f"{name} claimed a {_ORDINALS[claims - 1]} Jack.")
        if move == ACCEPT:
            did = f"{name} accepted the claim."
        else:
            card = self.now.discards[-1]
            stuck = claims == rules.MOST_CLAIMS and not is_jack(card)
            did = f"{name} {'needed a real Jack, so ' * stuck}discarded {card.label}."
        if self.view.over:
            return Story(did, "The stock ran out.", "Nobody showed a fifth Jack.")
        return Story(did)

    def plays_itself(self, move: Move) -> bool:
        return move == DISCARD

    def _kept(self, seat: int) -> Pile:
        """A seat's row: its accepted claims, and the fifth Jack once that is shown."""
        claimed = self.now.claimed[seat]
        if self.now.answering and seat != self.now.player:
            return claimed[:-1]
        showed = self.view.history[-1:] == ((seat, SHOW),)
        return claimed + self.now.shown if showed else claimed

    def _progress(self, seat: int) -> Node:
        kept = self._kept(seat)
        cards = [self._claimed(card, seat, place) for place, card in enumerate(kept)]
        empty = [*range(1, rules.MOST_CLAIMS + 1), "Real Jack"][len(kept) :]
        gaps = [el(".cl-gap", str(each), aria_hidden=True) for each in empty]
        label = f"{self.whose(seat, first=True)} Jacks: {len(kept)} of 5"
        return el(".cl-jacks-row", cards, gaps, role="group", aria_label=label)

    def _claimed(self, card: Card, seat: int, place: int) -> Node:
        bluff = not isinstance(card, Hidden) and not is_jack(card)
        return self._placed(card, seat, place, badge="Bluff" if bluff else "")

    def _placed(self, card: Card, seat: int, place: int, badge: str = "") -> Node:
        # A back is known by the place that it would fill, so that it slides there.
        key = f"claim {seat} {place}" if isinstance(card, Hidden) else ""
        return self.card(card, key=key, badge=badge, came_from="stock")

    def _centre(self) -> Node:
        """The card that the game is waiting on, or the one that settled it."""
        now = self.now
        if now.player is None:
            if not now.shown:
                return spot(None, "No cards left")
            card = now.shown[0]
            turned = self.card(card, key="turned up", came_from="middle")
            return spot(turned, el("b", "A real Jack!" if is_jack(card) else "No Jack!"))
        if now.answering:
            seat = 1 - now.player
            claim = self._claimed(now.claimed[seat][-1], seat, len(now.claimed[seat]) - 1)
            return spot(claim, el("b.cl-jacks-claim", "“It’s a Jack”"))
        seat = now.player
        taken = self._placed(now.hands[seat][0], seat, len(now.claimed[seat]))
        own = seat == self.view.seat
        return spot(taken, "Your secret card" if own else f"{self.whose(seat, first=True)} card")

    def _discards(self) -> Node:
        cards = [self.card(card, came_from="middle") for card in self.now.discards]
        pile = fan(cards, "Discards", "tiny") if cards else None
        caption = f"Discards ({len(cards)})"
        return el(".cl-jacks-discards", spot(pile, caption, size="tiny"), self._jacks_seen())

    def _jacks_seen(self) -> Node:
        now, seat = self.now, self.view.seat
        own = () if seat is None else now.hands[seat] + now.claimed[seat]
        seen = sum(map(is_jack, now.discards + now.shown + own))
        marks = [
            el("span", place < seen and "J", data_seen=place < seen) for place in range(rules.JACKS)
        ]
        unseen = counted(len(self.view.unseen), "unseen card")
        return el(
            ".cl-jacks-seen",
            el(".cl-jacks-marks", marks, aria_hidden=True),
            el(
                ".cl-caption",
                el("b", f"Jacks seen: {seen} of {rules.JACKS}."),
                f" That leaves {rules.JACKS - seen} in {unseen}.",
            ),
        )
