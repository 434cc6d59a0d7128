"""Each lesson's question and picture, for the home page."""

from typing import NamedTuple


class Cover(NamedTuple):
    question: str
    picture: str  # cube cards by name, faces of a die such as 6, and sides of a coin: H or T


COVERS = {
    "probability-1-outcomes": Cover("How likely is a King or a 3?", "K1R J3P K3S"),
    "probability-2-long-run": Cover("After a bad run, are you due a win?", "T T T"),
    "probability-3-counting": Cover("How do you count what you cannot list?", "J3R Q1P K2P"),
    "probability-4-conditional": Cover("How much does a clue change a chance?", "2 4 6"),
    "probability-5-independence": Cover("Do cards remember? Do coins?", "Q1R Q2P Q3S"),
    "probability-6-expectation": Cover("Is the game worth its price?", "Q2R Q2P Q2S"),
    "probability-7-sums": Cover("Why is 7 the total to bet on?", "3 4"),
    "probability-8-distributions": Cover("How many wins in nine tries?", "H T H"),
    "probability-9-bayes": Cover("They say “Jack”. Is it a bluff?", "J2R Q1S J3P"),
    "probability-10-evidence": Cover("Were you good, or just lucky?", "H H H"),
    "probability-11-waiting": Cover("How long until you roll a six?", "2 5 6"),
    "probability-12-samples": Cover("Can a hundred people speak for a city?", "J3R Q2P K3S"),
    "probability-13-could-it-be-chance": Cover("Is the difference real? Shuffle and see.", "H T"),
    "ordering-1-rankings": Cover("Can every card have its own place?", "J1R J2R J3R"),
    "ordering-2-circles": Cover("Which is best: Rock, Paper or Scissors?", "K1R K1P K1S"),
    "ordering-3-majority": Cover("Can sensible people vote for nonsense?", "J3P K2R Q1S"),
    "ordering-4-partial": Cover("What if neither one is better?", "K1P J3S"),
    "ordering-5-dice": Cover("Why should you never choose first?", "4 1 3"),
}
