"""Words: a text box that lights up the cards it uses."""

from cardlab.engine import Move, Pile
from cardlab.games._spelling import GIVE_UP, Letter, capital, cards_used, letters_of, matched
from cardlab.games._spelling_layout import SpellingLayout, spelt, tile_key
from cardlab.games._wordlist import RAREST, WORDS
from cardlab.games.words.rules import DEALS, Spelling, as_words, easiest
from cardlab.screens.table.layout import Story
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import fan, tag

_LONGEST = 40


class WordsLayout(SpellingLayout[Spelling]):
    cover = "F U N"
    colour = "#6b4226"
    style = "layout.css"

    def status(self) -> str:
        return f"Hand {self.now.deal} of {DEALS}"

    def score(self, seat: int) -> str:
        answer = self._answer(seat)
        return "" if not answer else "gave up" if answer == GIVE_UP else f"“{answer}”"

    def say(self, move: Move) -> str:
        return "Give up" if move == GIVE_UP else listed(f"“{word}”" for word in move.split())

    def held(self, seat: int) -> Child:
        cards = [self.card(card, came_from="middle") for card in self.now.hands[seat]]
        return fan(cards, f"{self.whose(seat, first=True)} cards", "small")

    def middle(self) -> Child:
        letters = self._letters()
        if not letters:
            return self.scene.active and el("p.cl-words-empty", "Words appear here as you type.")
        hand = letters_of(self.view.hand)
        unused = [capital(letter) for letter in hand if letter not in cards_used(letters)]
        missing = [capital(letter.text) for letter in letters if letter.source == "missing"]
        notes = [
            tag(f"Still to use: {listed(unused)}" if unused else "All four cards used"),
            bool(missing) and tag(f"No card for {listed(list(dict.fromkeys(missing))[:4], 'or')}"),
        ]
        return [el(".cl-words-typed", spelt(letters)), el(".cl-row", notes, role="status")]

    def prompt(self) -> str:
        if self.legal == (GIVE_UP,):
            return "Bad luck: no words in the list fit these cards. You will have to give up."
        task = "Type one or two words that use all four of your cards. Vowels are free."
        return f"Spell this hand and you win! {task}" if GIVE_UP in self.now.answers else task

    def hand(self) -> Child:
        used, cards = cards_used(self._letters()), []
        for card in self.view.hand:
            lit = letters_of([card]) in used
            cards.append(self.card(card, badge="used" * lit, came_from="middle", data_lit=lit))
        return fan(cards, "Your cards")

    def controls(self) -> Child:
        active = self.scene.active
        box = el(
            "input",
            key=f"words {self.now.deal} {self.view.seat}",
            type="text",
            name="words",
            value=self._typed(),
            on_input=self._type if active else None,
            readonly=not active,
            maxlength=_LONGEST,
            placeholder="One or two words",
            aria_label="Your words",
            autocomplete="off",
            autocapitalize="none",
            autocorrect="off",
            spellcheck="false",
            data_focus=active,
        )
        send = el("button.cl-button.cl-main", "Play", type="submit", aria_disabled=not active)
        form = el("form.cl-words-form", box, send, key="answer", on_submit=self._submit)
        return [form, self.move_button("Give up", GIVE_UP)]

    def reminder(self) -> Child:
        return tile_key(Letter("h", "card"), Letter("a", "free"), Letter("t", "missing"))

    def _won_by_last_move(self) -> bool:
        return True

    def tell(self, before: Spelling, seat: int, move: Move) -> Story:
        did = f"{self.name(seat)} {'gave up.' if move == GIVE_UP else f'spelled “{move}”.'}"
        if seat == 0:
            return Story(did)
        answers = (*before.answers, move)
        rows = [self._summary(each, before.hands[each], answers[each]) for each in (0, 1)]
        return Story(did, *self._outcome(answers), el(".cl-words-summary", rows))

    def _outcome(self, answers: tuple[str, ...]) -> tuple[str, str]:
        if answers == (GIVE_UP, GIVE_UP):
            return "Both players gave up.", "So nobody lost."
        if GIVE_UP in answers:
            loser = answers.index(GIVE_UP)
            return f"{self.name(loser)} gave up.", f"{self.name(1 - loser)} found words."
        after = f"That was the last of the {DEALS}." if self.view.over else "New cards were dealt."
        return "Both hands were spelled.", after

    def _summary(self, seat: int, hand: Pile, answer: str) -> Node:
        def tiles(words: str) -> Node:
            return spelt(matched(words, letters_of(hand)))

        if answer != GIVE_UP:
            return el("div", el("p", el("b", self.name(seat)), " spelled"), tiles(answer))
        missed = easiest(hand)
        if missed and all(WORDS[word] <= RAREST for word in missed.words):
            note = el("p", el("b", self.name(seat)), " could have spelled")
            return el("div", note, tiles(missed))
        note = el("p", el("b", self.name(seat)), " had no everyday words for")
        return el("div", note, tiles(" ".join(letters_of(hand))))

    def _answer(self, seat: int) -> str:
        return self.now.answers[seat] if seat < len(self.now.answers) else ""

    def _typed(self) -> str:
        """What is in the box: words being typed, or those already played."""
        played = "" if self.view.seat is None else self._answer(self.view.seat)
        return str(self.draft.get("text", "" if played == GIVE_UP else played))

    def _letters(self) -> list[Letter]:
        return matched(self.game.parse(self._typed()), letters_of(self.view.hand))

    def _type(self, text: str) -> None:
        self.draft["text"] = text[:_LONGEST]

    def _submit(self, fields: dict[str, str]) -> None:
        if self.scene.active:
            self._type(fields.get("words", ""))
        move = self.game.parse(self._typed())
        # The box only ever spells, so that nobody loses by trying the words "give" and "up".
        if move == GIVE_UP and self.scene.active and self.view.why_not(as_words(move)):
            self.scene.refuse("Your cards do not spell that. To give up, press the Give up button.")
        else:
            self.scene.play(as_words(move))
