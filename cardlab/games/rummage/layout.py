"""Rummage: pick a card, two of its dimensions and a player. Pick two cards to pair them."""

from functools import partial

from cardlab.cards import CUBE, Card
from cardlab.engine import Move
from cardlab.games._layouts import GameLayout, group, notes
from cardlab.games.rummage._questions import MATCHES, NEIGHBOURS, questions, spoken
from cardlab.games.rummage.rules import DRAW, Answer, Search
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import fan, spot, tag

KINDS = ("face + number", "face + suit", "number + suit")  # in the order of questions()
_ANSWERS_KEPT = 6


class RummageLayout(GameLayout[Search]):
    cover = "K1R K2R K3R"
    colour = "#665410"
    style = "layout.css"
    unit = "pair"

    def status(self) -> str:
        if self.view.over:
            return ""
        if self.now.opening:
            return "Setting aside the first pairs"
        if self.now.misses:
            return f"Misses in a row: {self.now.misses} of {self.game.most_misses}"
        return "" if self.now.stock else "The stock is empty"

    def held(self, seat: int) -> Child:
        label = f"Cards in {self.whose(seat)} hand"
        hand = self.now.hands[seat]
        count = tag(counted(len(hand), "card"))  # for when the seat is folded
        return [el(".cl-tiny", self.stock(hand, label, f"hand-{seat}")), count]

    def beside(self, seat: int) -> Child:
        cards = [self.card(card) for card in self.now.pairs[seat]]
        pairs = [el(".cl-rummage-pair", cards[at : at + 2]) for at in range(0, len(cards), 2)]
        label = f"{self.whose(seat, first=True)} pairs"
        return el(".cl-rummage-pairs.cl-tiny", pairs, role="group", aria_label=label)

    def middle(self) -> Child:
        stock = spot(self.stock(self.now.stock), "Stock", size="small")
        if not self._asking and not self._on_show:
            return stock
        return el(".cl-rummage-middle", stock, self._talk(), self._wanted())

    def prompt(self) -> str:
        if self.now.pairing:
            if self._picked:
                return f"Now pick a card that pairs with {self._picked.label}."
            if len(self.legal) > 1:
                return "You can pair in more than one way. Pick the two cards to set aside."
            return "You have a pair: two cards that differ in just one way. Pick them both."
        if DRAW in self.legal:
            why = "Nobody else has any cards" if self.view.hand else "You have no cards"
            return f"{why}, so draw one."
        if not self._picked:
            return "Pick one of your cards to find a partner for."
        if not self._question:
            return "Which two of its dimensions will you ask for?"
        return f"Now ask a player for a {spoken(self._question)}."

    def hand(self) -> Child:
        cards = [
            self.card(
                card,
                on_click=partial(self._pick, card),
                allowed=self._usable(card),
                picked=card is self._picked,
                badge="New" if card is self._newest else "",
                came_from="stock",
            )
            for card in sorted(self.view.hand, key=CUBE.index)
        ]
        if not cards and not self.view.over:
            return el(".cl-cover", "You have no cards.")
        return fan(cards, "Your hand")

    def controls(self) -> Child:
        if DRAW in self.legal:
            return self.move_button("Draw a card", DRAW, main=True)
        kinds = [self._kind_button(kind) for kind in range(len(KINDS))]
        me, players = self.view.seat or 0, self.game.players
        seats = [(me + step) % players for step in range(1, players)]
        first = next((seat for seat in seats if self.now.hands[seat]), None)
        asks = [self._ask_button(seat, first=seat == first) for seat in seats]
        return [
            group(".cl-rummage-choices", "What to ask for", kinds),
            group(".cl-rummage-choices", "Whom to ask", asks),
        ]

    def reminder(self) -> Child:
        latest = [el("li", self._recalled(each)) for each in self.now.answers[-_ANSWERS_KEPT:]]
        return [
            notes(("A pair", "is two cards that match in two of face, number and suit.")),
            bool(latest) and el("p.cl-fine", "The latest questions, newest first:"),
            bool(latest) and el("ul.cl-rummage-latest", latest[::-1]),
        ]

    def say(self, move: Move) -> str:
        if move.verb != "ask":
            return super().say(move)
        return f"Ask {self.whom(move.words[1])} for a {spoken(move.words[2])}"

    def tell(self, before: Search, seat: int, move: Move) -> Story:
        name = self.name(seat)
        if move == DRAW:
            story = Story(f"{name} could not ask, and drew a card.")
        elif move.verb == "pair":
            a, b = move.cards
            shared = next(each for each in questions(a) if b in MATCHES[each])
            story = Story(
                f"{name} set aside {a.label} and {b.label}.",
                f"{name} made a pair.",
                f"Each card is a {spoken(shared)}.",
            )
        else:
            story = self._answered(self.now.answers[-1])
        if not self.view.over:
            return story
        if not story.result:
            return Story(story.move, self._ending())
        return story._replace(why=f"{story.why} {self._ending()}")

    def _answered(self, answer: Answer) -> Story:
        asker, asked, question, card, drew = answer
        did = f"{self.name(asker)} asked {self.whom(asked)} for a {spoken(question)}."
        if card:
            return Story(did, f"{self.name(asked)} gave {self.whom(asker)} {card.label}.")
        then = "drew a card" if drew else "the stock was empty"
        why = f"{self.name(asker)} got no {spoken(question)}, and {then}."
        return Story(did, f"{self.name(asked)} said “Rummage!”", why)

    def _ending(self) -> str:
        if self.now.misses == self.game.most_misses:
            return f"That made {self.now.misses} misses in a row."
        return "No more pairs could be made."

    def _recalled(self, answer: Answer) -> Child:
        asker, asked, question, card, _ = answer
        start = f"{self.name(asker)} asked {self.whom(asked)} for a "
        return [start, el("b", spoken(question)), ": got it." if card else ": rummage."]

    # Building a move.

    @property
    def _picked(self) -> Card | None:
        return self.draft.get("card")

    @property
    def _question(self) -> str:
        kind: int | None = self.draft.get("kind")
        return questions(self._picked)[kind] if self._picked and kind is not None else ""

    @property
    def _asking(self) -> bool:
        return bool(self.legal) and self.legal[0].verb == "ask"

    @property
    def _newest(self) -> Card | None:
        """The card that the viewer has just been given or has just drawn."""
        if not self.view.history:
            return None
        seat, move = self.view.history[-1]
        last = self.now.answers[-1] if move.verb == "ask" else None
        gained = move == DRAW or (last and (last.card or last.drew))
        return self.view.hand[-1] if gained and seat == self.view.seat else None

    def _usable(self, card: Card) -> bool:
        if not self.now.pairing:
            return self._asking
        if self._picked:
            return card is self._picked or card in NEIGHBOURS[self._picked]
        return not NEIGHBOURS[card].isdisjoint(self.view.hand)

    def _pick(self, card: Card) -> None:
        if card is self._picked:
            self.draft.clear()
        elif self.now.pairing and self._picked:
            self.scene.play(f"pair {self._picked} {card}")
        elif self._usable(card):
            self.draft.clear()
            self.draft["card"] = card
        elif self.now.pairing:
            self.scene.refuse(f"No other card of yours matches {card.label} in two dimensions.")
        else:
            self.scene.play("ask")  # which says why not

    def _choose(self, kind: int) -> None:
        if not self._asking:
            self.scene.play("ask")
        elif not self._picked:
            self.scene.refuse("You ask about a card that you hold, so pick one first.")
        else:
            self.draft["kind"] = kind

    def _ask(self, seat: int) -> None:
        if not self._asking:
            self.scene.play("ask")
        elif not self._question:
            self.scene.refuse("First pick one of your cards, and two of its dimensions.")
        else:
            self.scene.play(f"ask {seat} {self._question}")

    def _kind_button(self, kind: int) -> Node:
        card = self._picked if self._asking else None
        wanted = spoken(questions(card)[kind]) if card else ""
        return el(
            "button.cl-button",
            el("span", wanted or "…"),
            el("small", KINDS[kind]),
            key=f"kind {kind} of {card}",
            type="button",
            on_click=partial(self._choose, kind),
            aria_label=f"{wanted} ({KINDS[kind]})" if card else KINDS[kind],
            aria_disabled=not card,
            aria_pressed=self.draft.get("kind") == kind,
            data_focus=bool(card) and kind == 0 and not self._question,
        )

    def _ask_button(self, seat: int, first: bool) -> Node:
        ready = f"ask {seat} {self._question}" in self.legal
        return button(
            f"Ask {self.whom(seat)}",
            partial(self._ask, seat),
            main=True,
            aria_disabled=not ready,
            data_focus=ready and first,
        )

    # The middle: the question being built, or else the last one asked.

    @property
    def _on_show(self) -> Answer | None:
        verbs = [turn.move.verb for turn in self.view.history if turn.move.verb != "pair"]
        building = self._asking and self._picked
        return self.now.answers[-1] if verbs[-1:] == ["ask"] and not building else None

    def _talk(self) -> Node:
        if last := self._on_show:
            lines = [
                _bubble(self.name(last.asker), f"Any {spoken(last.question)}?"),
                _bubble(self.name(last.asked), "Here you are." if last.card else "Rummage!"),
            ]
        else:
            wanted = spoken(self._question) if self._question else "… "
            lines = [_bubble(self.name(self.now.seat), f"Any {wanted}?")]
        return el(".cl-rummage-talk", lines)

    def _wanted(self) -> Node:
        """The three cards that the question fits, each with whatever is known of where it is."""
        last = self._on_show
        question = last.question if last else self._question
        places = [self._match(card) for card in CUBE if card in MATCHES.get(question, ())]
        empty = [spot(None, "\N{NO-BREAK SPACE}")] * 3
        label = "The cards that fit the question"
        return el(".cl-rummage-wanted.cl-small", places or empty, role="group", aria_label=label)

    def _match(self, card: Card) -> Node:
        paired = any(card in pile for pile in self.now.pairs)
        last = self._on_show
        if paired:
            where = "Paired"
        elif last and last.card is card:
            where = "Given"
        else:
            where = "Yours" if card in self.view.hand else "Unseen"
        picture = self.card(card, key=f"like {card}", came_from="nowhere", data_where=where)
        return spot(picture, where)


def _bubble(speaker: str, words: str) -> Node:
    return el("p", el("small", speaker), " ", el("b", words))
