"""Crossword Solitaire: pick a card, then a square, and see which words that makes."""

from functools import cached_property, partial

from cardlab.cards import Card
from cardlab.engine import Move
from cardlab.games._spelling import GIVE_UP, Letter, capital, letters_of, word_for
from cardlab.games._spelling_layout import SpellingLayout, spelt, spoken, tile_key
from cardlab.games._wordlist import RAREST
from cardlab.games.crossword_solitaire._grid import Grid, Square, neighbours, runs
from cardlab.games.crossword_solitaire.rules import Crossword, move_for, placings, plays
from cardlab.screens.table.layout import Story
from cardlab.text.wording import counted, listed
from cardlab.ui.nodes import Child, Node, button, el
from cardlab.ui.pieces import fan

_FEWEST_SQUARES = 9
_MOST_ON_A_PHONE = (10, 11)  # rows and columns
_FIRST_SQUARE = (0, 0)


class CrosswordSolitaireLayout(SpellingLayout[Crossword]):
    cover = "W I N"
    colour = "#3a3d44"
    style = "layout.css"

    @cached_property
    def grid(self) -> Grid:
        return self.now.grid

    @property
    def placed(self) -> dict[Square, str]:
        """The cards put down this turn, which can still be taken back."""
        placed: dict[Square, str] = self.draft.setdefault("placed", {})
        return placed

    @property
    def _zoomed(self) -> bool:
        return bool(self.draft.get("zoomed"))

    def status(self) -> str:
        return f"{counted(len(self.now.stock + self.now.under), 'card')} in the stock"

    def score(self, seat: int) -> str:
        return f"{self.view.scores[seat]} of {len(self.game.deck)} laid"

    def middle(self) -> Child:
        rows, columns = self._span(0), self._span(1)
        cursor = self._cursor()
        squares = [
            self._square((row, column), (row - rows[0] + 1, column - columns[0] + 1), cursor)
            for row in rows
            for column in columns
        ]
        board = el(
            ".cl-crossword",
            squares,
            role="group",
            aria_label="The grid. Move with the arrow keys.",
            style=f"--rows:{len(rows)};--columns:{len(columns)}",
            data_arrows=True,
            data_zoomed=self._zoomed,
        )
        return el(".cl-crossword-frame", board, data_pans=True)

    def prompt(self) -> str:
        if self.legal == (GIVE_UP,):
            return "These cards fit nowhere, so the crossword ends here. Press Give up."
        if picked := self.draft.get("picked"):
            return f"Choose a square for {capital(picked)}."
        if self._ready:
            return "That works! Press Lay cards."
        if self.placed:
            return "Pick another card, or choose one on the grid to take it back."
        held = len(self.view.hand)
        how = ", joining the crossword" if self.grid else ". Pick a card, then a square"
        last = f"your last {counted(held, 'card')}" if held > 1 else "your last card"
        cards = "three or four cards" if len(self.now.may_lay) > 1 else last
        return f"Lay {cards} in one line{how}."

    def held(self, seat: int) -> Child:
        return fan(map(self.card, self.now.hands[seat]), f"{self.whose(seat, first=True)} cards")

    def hand(self) -> Child:
        if self.view.over:
            return bool(self.view.hand) and self.held(0)
        formed = [_formed(run) for run in runs({**self.grid, **self.placed}, self.placed)]
        hint = el("span", "The words you make appear here.")
        return [
            el(".cl-crossword-formed", formed or hint, role="status"),
            fan(map(self._in_hand, self.view.hand), "Your cards"),
        ]

    def controls(self) -> Child:
        all_down, ready = len(self.placed) == len(self.view.hand), self._ready
        return [
            button("Lay cards", self._lay, main=True, aria_disabled=not ready, data_focus=all_down),
            button("Take back", self.placed.clear, aria_disabled=not self.placed),
            button("Bigger squares", self._zoom, aria_pressed=self._zoomed),
            self.move_button("Give up", GIVE_UP),
        ]

    def reminder(self) -> Child:
        words = [word for run in runs(self.grid, self.grid) if (word := word_for(run))]
        stock, under = (capital(letters_of(pile)) for pile in (self.view.unseen, self.now.under))
        return el(
            ".cl-crossword-notes",
            tile_key(Letter("h", "card"), Letter("a", "free")),
            bool(words) and el("p", el("b", "Words:"), [spelt(word.letters) for word in words]),
            stock and el("p", el("b", "To come, in some order:"), " ".join(stock)),
            under and el("p", el("b", "Under the stock, in this order:"), " ".join(under)),
        )

    def _won_by_last_move(self) -> bool:
        return True

    def tell(self, before: Crossword, seat: int, move: Move) -> Story:
        if move == GIVE_UP:
            did = f"{self.name(seat)} gave up."
            missed = self.game.moves(before)[0]
            if missed == GIVE_UP:
                return Story(did, "No move was left.", "Those cards fitted nowhere.")
            if plays(before)[missed] > RAREST:
                return Story(did)
            new = placings(missed)
            words = _words(before.grid | new, new)
            return Story(did, "There was a move left.", f"{_letters(new)} could have made {words}.")
        new = placings(move)
        kept = [card.letter for card in before.hands[0] if card not in self.now.laid]
        return Story(
            f"{self.name(seat)} laid {_letters(new)}.",
            f"That made {_words(self.grid, new)}.",
            f"The {listed(kept)} went under the stock." if kept else "",
        )

    def say(self, move: Move) -> str:
        if move == GIVE_UP:
            return "Give up"
        new = placings(move)
        way = "" if len(new) == 1 else " across" if len({row for row, _ in new}) == 1 else " down"
        touched = [self.grid[near] for at in new for near in neighbours(at) if near in self.grid]
        return f"{_letters(new)}{way}" + (f", next to {capital(touched[0])}" if touched else "")

    def hint_label(self, move: Move) -> str:
        return "End the game" if move == GIVE_UP else "Try"

    def follow_hint(self, move: Move) -> None:
        """A place is easier to see than to describe, so the cards go down but are not yet laid."""
        if move == GIVE_UP:
            self.scene.play(move)
        else:
            self.draft.pop("picked", None)
            self.draft["placed"] = placings(move)

    def verdict(self) -> str:
        if self.view.winners:
            return f"{self.name(0)} laid all {len(self.game.deck)} cards and won!"
        return f"{self.name(0)} laid {self.view.scores[0]} of the {len(self.game.deck)} cards."

    # The grid and the hand.

    def _span(self, axis: int) -> range:
        """The rows (axis 0) or columns to show. In play there is room beside any card."""
        laid = [square[axis] for square in self.grid or [_FIRST_SQUARE]]
        used = max(laid) - min(laid) + 1
        if self.view.over:
            return range(min(laid), max(laid) + 1)
        count = max(_FEWEST_SQUARES, min(used + 4, _MOST_ON_A_PHONE[axis]), used + 2)
        first = min(laid) - (count - used) // 2
        wanted = [near[axis] for square in self.placed for near in neighbours(square)]
        return range(min([first, *wanted]), max([first + count - 1, *wanted]) + 1)

    def _cursor(self) -> Square:
        """Where the keyboard enters the grid: at the card put down last."""
        return [_FIRST_SQUARE, *self.grid, *self.placed][-1]

    def _square(self, square: Square, shown_at: Square, cursor: Square) -> Node:
        letter = self.grid.get(square) or self.placed.get(square, "")
        kind = "laid" if square in self.grid else "placed" if letter else "empty"
        holds = f"{spoken(letter)}, {kind}" if letter else "Empty"
        return el(
            "button",
            capital(letter),
            key=f"square {square[0]},{square[1]}",
            type="button",
            on_click=partial(self._choose, square),
            aria_label=f"{holds}, row {shown_at[0]}, column {shown_at[1]}",
            aria_disabled=kind == "laid" or not self.scene.active,
            tabindex=0 if square == cursor else -1,
            data_kind=kind,
            data_focus=square == cursor and "picked" in self.draft,
        )

    def _in_hand(self, card: Card) -> Node:
        letter, down = letters_of([card]), list(self.placed.values())
        waiting = [each for each in letters_of(self.view.hand) if each not in down]
        return self.card(
            card,
            on_click=partial(self._pick, letter),
            picked=letter == self.draft.get("picked"),
            badge="on grid" if letter in down else "",
            came_from="middle",
            data_placed=letter in down,
            data_focus="picked" not in self.draft and letter in waiting[:1],
        )

    # What a click does.

    @cached_property
    def _ready(self) -> bool:
        return bool(self.placed) and not self.view.why_not(move_for(self.placed))

    def _pick(self, letter: str) -> None:
        self.draft["placed"] = {at: each for at, each in self.placed.items() if each != letter}
        if self.draft.pop("picked", None) != letter:
            self.draft["picked"] = letter

    def _choose(self, square: Square) -> None:
        if not self.scene.active:
            self.scene.refuse("The game is over." if self.view.over else "Wait for your turn.")
        elif square in self.grid:
            self.scene.refuse("A card from an earlier turn stays put. Choose an empty square.")
        elif "picked" in self.draft:
            self.placed[square] = self.draft.pop("picked")
        elif not self.placed.pop(square, None):
            self.scene.refuse("Pick one of your cards first, and then a square for it.")

    def _zoom(self) -> None:
        self.draft["zoomed"] = not self._zoomed

    def _lay(self) -> None:
        if self.placed:
            self.scene.play(move_for(self.placed))
        else:
            self.scene.refuse("Put your cards on the grid first: pick a card, then a square.")


def _formed(run: str) -> Node:
    if word := word_for(run):
        return el("span", "✓", spelt(word.letters))
    return el("span", f"✗ {'-'.join(capital(run))} is no word", data_wrong=True)


def _words(grid: Grid, new: Grid) -> str:
    """What these cards spell. A word banned since it was played is shown as its cards."""
    return listed(
        f"“{word.text}”" if (word := word_for(run)) else "-".join(capital(run))
        for run in runs(grid, new)
    )


def _letters(new: Grid) -> str:
    return listed(map(capital, new.values()))
