"""Pass Pass: the trick with its running sums, coloured backs, and each seat's progress."""

from collections import Counter
from functools import partial

from cardlab.cards import Card, Hidden
from cardlab.cards.art import pass_pass as art
from cardlab.cards.pass_pass import COLOURS
from cardlab.engine import Move, Pile, given
from cardlab.games._layouts import GameLayout, group, note
from cardlab.games.pass_pass import rules
from cardlab.games.pass_pass.rules import PASSES_TO_WIN, colour_sums, full_sets, points, ranked
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import fan, sheet, spot

_ICON = "0 0 24 24"


class PassPassLayout(GameLayout[rules.Colours]):
    cover = "P2 Y7 G12 B5"
    colour = "#43364f"
    style = ("../_few_buttons.css", "layout.css")
    _folds_seats = False

    @classmethod
    def art(cls, card: Card) -> str:
        return art.back(card.back) if isinstance(card, Hidden) else super().art(card)

    def label(self, card: Card) -> str:
        if isinstance(card, Hidden):
            return card.label
        return f"{card.label}, {counted(card.diamonds, 'diamond')}"

    def status(self) -> str:
        now = self.now
        finished = rules.HAND_SIZE - max(map(len, now.hands))
        trick = finished if self._full else finished + 1
        rounds = "" if self.game.rounds == 1 else f"Round {now.round + 1} of {rules.ROUNDS} · "
        return f"{rounds}Trick {trick} of {rules.HAND_SIZE}"

    def held(self, seat: int) -> Child:
        backs = sorted(self.now.hands[seat], key=lambda card: COLOURS.index(card.back))
        counts = listed(f"{n} {colour}" for colour, n in Counter(c.back for c in backs).items())
        label = f"{self.whose(seat, first=True)} hand: {counts or 'no cards'}"
        return self._backs(backs, label)

    def beside(self, seat: int) -> Child:
        cards, passes = self.now.collected[seat], rules.pass_passes(self.now, seat)
        counts = Counter(card.colour for card in cards)
        needed = [colour for colour in COLOURS if counts[colour] == full_sets(cards)]
        label = (
            f"{self.whose(seat, first=True)} collection: "
            f"{listed(f'{counts[colour]} {colour}' for colour in COLOURS)}, "
            f"worth {counted(points(cards), 'point')}. {passes} of {PASSES_TO_WIN} pass passes. "
            f"The next needs {listed(needed)}."
        )
        icons = {each: art.missing_icon if each in needed else art.icon for each in COLOURS}
        chips = [el("span", picture(icons[each](each), _ICON), counts[each]) for each in COLOURS]
        medals = [picture(art.medal(won < passes), _ICON) for won in range(PASSES_TO_WIN)]
        gain = el("span", f"+{points(cards)}", el("span.cl-pass-when", "this round"))
        return el(
            ".cl-pass-progress",
            el(".cl-pass-chips", chips),
            el(".cl-pass-medals", medals, gain),
            role="img",
            aria_label=label,
        )

    def middle(self) -> Child:
        now, players = self.now, self.game.players
        leader, played = now.leader, now.trick
        if now.last and self._full:
            leader, played, _ = now.last
        best = ranked(played)[:2]
        places = []
        for turn in range(players):
            card = played[turn] if turn < len(played) else None
            badge = ("1st", "2nd")[best.index(card)] if card in best else ""
            name = self.name((leader + turn) % players)
            places.append(spot(card and self._in_trick(card, badge), name))
        trick = group(".cl-pass-trick", "Trick", places)
        trick.attributes["data-crowded"] = str(players > 4).lower()
        return el(".cl-pass-middle", trick, _sums(played))

    def prompt(self) -> str:
        if self.now.to_take == 1:
            return "You came first. Take any one card from the trick."
        if "first" in self.draft:
            return "Now pick the other card to take."
        if self.now.to_take == 2:
            return "You came second. Pick the two lowest cards in the trick."
        return "Play any card." if self.now.trick else "Lead any card."

    def hand(self) -> Child:
        cards = sorted(self.view.hand, key=lambda card: (COLOURS.index(card.colour), card.number))
        shown = fan([self.card(card, move=card.name) for card in cards], "Your hand")
        return not self.view.over and shown

    def controls(self) -> Child:
        return None

    def reminder(self) -> Child:
        return [
            note(
                "1st ",
                "is the highest card of the colour with the biggest sum. It takes any one card. ",
                el("b", "2nd "),
                "is the next best. It takes the two lowest left, and leads.",
            ),
            note(
                "Pass pass: ",
                "collect all four colours to fill a wheel. Hollow shapes show what you still need. "
                "Three wheels win at once.",
            ),
            note("Points: ", "1 for each card that you collect, and 1 for each ◆."),
        ]

    def plays_itself(self, move: Move) -> bool:
        return True

    def _won_by_last_move(self) -> bool:
        return rules.pass_passes(self.now, self.view.winners[0]) >= PASSES_TO_WIN

    def tell(self, before: rules.Colours, seat: int, move: Move) -> Story:
        cards = listed(card.label for card in move.cards)
        if before.to_take:
            return self._tell_take(before, seat, move.cards, f"{self.name(seat)} took {cards}.")
        did = f"{self.name(seat)} {'played' if before.trick else 'led'} {cards}."
        if not self.now.to_take:
            return Story(did)
        trick, sums = self.now.trick, colour_sums(self.now.trick)
        top = ranked(trick)[0].colour
        tied = list(sums.values()).count(sums[top]) > 1
        first, second = self.name(self.now.seat), self.whom(self.now.leader)
        return Story(
            did,
            f"{top.capitalize()} was top with {sums[top]}.",
            f"{_tie_break(trick) if tied else ''}{first} came first and {second} second.",
        )

    def _tell_take(self, before: rules.Colours, seat: int, cards: Pile, did: str) -> Story:
        collected = given(before.collected, seat, cards)
        passes = before.earlier_passes[seat] + full_sets(collected[seat])
        made = passes > rules.pass_passes(before, seat)
        name = self.name(seat)
        if passes >= PASSES_TO_WIN:
            why = "That wins at once, whatever the points."
            return Story(did, f"{name} made a third pass pass!", why)
        result = f"{name} made a pass pass!" if made else ""
        if before.to_take == 1:
            return Story(did, result, f"{cards[0].label} completed the set." if made else "")
        other, (first,) = self.view.history[-2].seat, self.view.history[-2].move.cards
        shares = (
            f"{self.name(other)} got {first.label}, and {self.whom(seat)} got "
            f"{listed(card.label for card in cards)}."
        )
        if before.hands[seat]:
            return Story(did, result or f"{name} won the lead.", shares)
        ended = f"{result} Round {before.round + 1} ended.".strip()
        return Story(did, ended, shares, self._round_sheet(before, collected))

    def _round_sheet(self, before: rules.Colours, collected: tuple[Pile, ...]) -> Node:
        rows: list[list[Child]] = [
            [
                self.name(seat),
                len(cards),
                points(cards) - len(cards),
                f"+{points(cards)}",
                el("b", self.now.scores[seat]),
                rules.pass_passes(self.now, seat),
            ]
            for seat, cards in enumerate(collected)
        ]
        diamonds = el("span", "◆", role="img", aria_label="Diamonds")
        heads: list[Child] = ["", "Cards", diamonds, "Round", "Total", "Pass passes"]
        return el(".cl-pass-sheet", sheet(f"End of round {before.round + 1}", heads, rows))

    @property
    def _full(self) -> bool:
        """Whether the last full trick is on show. It stays until the next lead."""
        now = self.now
        return now.last is not None and len(set(map(len, now.hands))) == 1

    def _in_trick(self, card: Card, badge: str) -> Node:
        now = self.now
        if any(card in cards for cards in now.collected):
            faded = self.card(card, badge=badge, key=f"taken {card}", came_from="in place")
            return el(".cl-pass-taken", faded, el("span", "taken"))
        goes_to = f"seat-{now.player}" if now.to_take else None
        if not (now.to_take and self.scene.active):
            return self.card(card, badge=badge, goes_to=goes_to)
        first = self.draft.get("first")
        allowed = any(card in m.cards and first in (None, *m.cards) for m in self.legal)
        return self.card(
            card,
            on_click=partial(self._pick, card),
            allowed=allowed,
            picked=card is first if now.to_take == 2 else None,
            badge=badge,
            goes_to=goes_to,
            data_focus=card is self.legal[0].card,
        )

    def _pick(self, card: Card) -> None:
        first = self.draft.get("first")
        if self.now.to_take == 1:
            self.scene.play(f"take {card}")
        elif first is card:
            del self.draft["first"]
        elif first:
            self.scene.play(f"take {first} {card}")
        elif any(card in move.cards for move in self.legal):
            self.draft["first"] = card
        else:
            self.scene.play(f"take {self.legal[0].card} {card}")  # which names the rule


def _sums(played: Pile) -> Node:
    """A bar for each colour, with the top colour marked."""
    sums = colour_sums(played)
    top = ranked(played)[0].colour if played else None
    most = max(sums.values(), default=1)
    bars = [
        el(
            "li",
            picture(art.icon(colour), _ICON),
            el("span.cl-unseen", f"{colour}: "),
            el("b", sums.get(colour, 0)),
            el("span.cl-pass-bar", style=f"--share:{sums.get(colour, 0) / most:.2f}"),
            el("span.cl-pass-top", colour == top and " top"),
            data_top=colour == top,
        )
        for colour in COLOURS
    ]
    return el("ul.cl-pass-sums", bars, aria_label="Sums by colour")


def _tie_break(trick: Pile) -> str:
    best, *others = ranked(trick)
    rival = next(card for card in others if card.colour != best.colour)
    how = "being higher" if best.number > rival.number else "being played earlier"
    return f"{best.label} broke the tie with {rival.colour} by {how}. "
