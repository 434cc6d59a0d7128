import cardlab as cl
from cardlab.bots import Odds
from cardlab_fifteen.casual import rule_of_thumb
from cardlab_fifteen.rules import LIMIT


class Expert(cl.Coach):
    assumes = "It assumes that both players then aim for totals of 3, 7, 11 and 15."
    effort = 3_000

    def imagine(self, now, rng):
        return cl.Move(rule_of_thumb(now.hands[now.seat], now.total))

    def reason(self, move):
        return f"It takes the total to {self.now.total + move.card.number}."

    def odds(self):
        safe = sum(self.now.total + card.number <= LIMIT for card in self.unseen)
        reason = f"{safe} of the {len(self.unseen)} unseen cards keep the total to {LIMIT} or less."
        yield Odds("An unseen card is safe to play now", safe / len(self.unseen), reason=reason)
