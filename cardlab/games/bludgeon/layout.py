"""Bludgeon: the pot, your hand's value against 13, and a showdown with every hand added up."""

from cardlab.cards import Hidden
from cardlab.engine import Move
from cardlab.games._layouts import group, notes, signed
from cardlab.games.bludgeon import rules
from cardlab.games.bludgeon.rules import BET, CALL, CHECK, FOLD, HIT, LAY_DOWN, RAISE, STAND, value
from cardlab.screens.table.layout import Layout, Story
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import fan, row, spot, tag

_DID = {
    CHECK: "checked",
    BET: "bet",
    CALL: "called",
    RAISE: "raised",
    FOLD: "folded",
    HIT: "hit",
    STAND: "stood",
    LAY_DOWN: "laid down",
}


class BludgeonLayout(Layout[rules.Stakes]):
    cover = "K3R Q3S J3P"
    colour = "#6e2430"
    style = "layout.css"
    _folds_seats = False

    def status(self) -> str:
        if self.view.over:
            return "Showdown" if any(self.now.shown) else "No showdown"
        return "Betting round" if self.now.betting_round else "Card round"

    def score(self, seat: int) -> str:
        points = self.now.scores[seat]
        if not self.game.betting:
            cards = counted(len(self.now.hands[seat]), "card")
            return counted(points, "point") if self.view.over else cards
        return signed(points) if self.view.over else f"put in {self.now.put_in[seat]}"

    def held(self, seat: int) -> Child:
        return None if self.view.over else self._holding(seat, super().held(seat))

    def beside(self, seat: int) -> Child:
        if self.view.over:
            return None
        made = [move for mover, move in self.view.history if mover == seat]
        to_answer = self.now.bets > 0 and made[-1:] in ([BET], [RAISE])
        last = made and tag(_DID[made[-1]].capitalize(), strong=to_answer)
        return el(".cl-bludgeon-last", last)

    def middle(self) -> Child:
        if self.view.over:
            seats = [self._outcome(seat) for seat in range(self.game.players)]
            return [self.game.betting and self._pot(), el(".cl-bludgeon-showdown", seats)]
        stock = spot(self.stock(self.now.stock), "Stock", size="small")
        return row(stock, self.game.betting and self._pot())

    def prompt(self) -> str:
        if HIT in self.legal:
            return "Hit to take a card, stand to wait, or lay down to force the showdown."
        if BET in self.legal:
            return "Bet 1 point on your hand, or check to put nothing in."
        cost = counted(self.game.cost(self.now, CALL), "point")
        more = ", raise to add 1 more" if RAISE in self.legal else ""
        return f"Call to stay in for {cost}{more}, or fold."

    def hand(self) -> Child:
        if self.view.over:
            return None
        cards = [self.card(card, came_from="stock") for card in self.view.hand]
        held = self._holding(self.view.seat, fan(cards, "Your hand"))
        return el(".cl-bludgeon-own", held, self._gauge())

    def controls(self) -> Child:
        if self.view.seat not in self.now.still_in:
            return None
        if not self.now.betting_round:
            labels = {HIT: "Hit", STAND: "Stand", LAY_DOWN: "Lay down"}
        elif self.now.bets and self.scene.active:
            cost = self.game.cost(self.now, CALL)
            raising = f"Raise (put in {cost + 1})" if RAISE in self.legal else "Raise"
            labels = {CALL: f"Call (put in {cost})", RAISE: raising, FOLD: "Fold"}
        elif self.now.bets:
            labels = {CALL: "Call", RAISE: "Raise", FOLD: "Fold"}
        else:
            labels = {CHECK: "Check", BET: "Bet 1 point"}
        buttons = [self.move_button(label, move) for move, label in labels.items()]
        return group(".cl-controls", "Your move", buttons)

    def reminder(self) -> Child:
        return notes(
            ("The highest hand", "wins, but 13 or more is bust."),
            ("The showdown", "comes after a lay down or a bust, or if all stand."),
        )

    def _won_by_last_move(self) -> bool:
        return True

    def tell(self, before: rules.Stakes, seat: int, move: Move) -> Story:
        now, did = self.now, f"{self.name(seat)} {_DID[move]}"
        points = counted(now.put_in[seat] - before.put_in[seat], "point")
        if move == BET:
            did += f" {points}"
        elif move in (CALL, RAISE):
            did += f", putting in {points}"
        elif move == HIT:
            total = value(now.shown[seat])
            did += f" and went bust with {total}" if total >= rules.BUST else " and took a card"
        if not self.view.over:
            return Story(f"{did}.")
        return Story(f"{did}.", self._result(), self._why(seat, move))

    def verdict(self) -> str:
        # Not “a draw”, even if everyone wins: an odd point can leave the scores unequal.
        winners = self.view.winners
        return f"{self._seats_named(winners)} shared the win!" if len(winners) > 1 else ""

    def _result(self) -> str:
        winners = self._seats_named(self.view.winners)
        if not self.game.betting:
            return f"{winners} had the best hand."
        took = "split" if len(self.view.winners) > 1 else "took"
        return f"{winners} {took} the pot of {sum(self.now.put_in)} points."

    def _why(self, seat: int, move: Move) -> str:
        if move == FOLD:
            return "Everyone else folded."
        winners, name = self.view.winners, self.name(seat)
        cause = {HIT: f"{name} went bust", LAY_DOWN: f"{name} laid down", STAND: "Everyone stood"}
        why = f"{cause[move]}, and {value(self.now.shown[winners[0]])} was closest under 13."
        if odd := sum(self.now.put_in) % len(winners):
            lucky = listed(map(self.whom, winners[:odd]))
            why += f" The odd {'point' if odd == 1 else 'points'} went to {lucky}, by seat order."
        return why

    def _holding(self, seat: int | None, cards: Child) -> Node:
        return el(".cl-bludgeon-held", cards, data_folded=seat not in self.now.still_in)

    def _pot(self) -> Node:
        pot = sum(self.now.put_in)
        stars = el(".cl-bludgeon-stars", [el("span", "★") for _ in range(pot)], aria_hidden=True)
        return el(".cl-bludgeon-pot", el("b", f"Pot: {pot} points"), not self.view.over and stars)

    def _gauge(self) -> Node:
        """The hand's value as a strip that ends at 13, with the risk in one more card."""
        total, unseen = value(self.view.hand), self.view.unseen
        steps = [
            el("span", step, data_filled=step <= total, data_here=step == total)
            for step in range(1, rules.BUST)
        ]
        busting = sum(total + card.number >= rules.BUST for card in unseen)
        if self.view.seat not in self.now.still_in:
            risk = "You have folded, so it cannot win."
        elif busting:
            risk = f"{busting} of the {len(unseen)} unseen cards would make you bust."
        else:
            risk = "No single card can make you bust."
        return el(
            ".cl-bludgeon-gauge",
            el("b", f"Your hand is worth {total}"),
            el(".cl-bludgeon-steps", steps, el("span", f"{rules.BUST} bust"), aria_hidden=True),
            el(".cl-caption", risk),
        )

    def _outcome(self, seat: int) -> Node:
        """One seat at the end: its cards, their total, and how its score came about."""
        now, won = self.now, seat in self.view.winners
        hand = now.shown[seat] or now.hands[seat]
        cards = [self.card(card, came_from=f"seat-{seat}") for card in hand]
        if seat not in now.still_in:
            total: Child = el("b", "Folded")
        elif isinstance(hand[0], Hidden):
            total = el("b", "Not shown")
        else:
            bust = ", bust" if value(hand) >= rules.BUST else ""
            adding = "+".join(str(card.number) for card in hand)
            total = [adding, " = ", el("b", f"{value(hand)}{bust}")]
        put_in, score = now.put_in[seat], now.scores[seat]
        points = f"Won {score + put_in}, put in {put_in}: ", el("b", signed(score))
        return el(
            ".cl-bludgeon-outcome",
            el("b", won and el("span", "★ ", role="img", aria_label="Winner:"), self.name(seat)),
            self._holding(seat, fan(cards, f"{self.whose(seat, first=True)} hand", "small")),
            el("p", total),
            self.game.betting and el("p.cl-caption", points),
            data_winner=won,
        )
