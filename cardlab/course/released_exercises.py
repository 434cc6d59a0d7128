"""Each lesson's exercises in the first release, by id and in order. Never change a row.

Its class files and seeds go by these places. An exercise may leave a lesson's `EXERCISES`, but its
function stays in the lesson's exercises.py and asks what it asked.
"""

_ROWS = {
    "probability-1-outcomes": (
        "some_letters not_that one_or_the_other neither find_the_overlap pets"
    ),
    "probability-2-long-run": ("estimate how_many_times due sharper streak last_slice"),
    "probability-3-counting": ("arrange lay_a_row choose_a_hand exactly short_poker both_picked"),
    "probability-4-conditional": (
        "in_the_gap a_peek from_a_tally one_then_another two_piles late_for_school"
    ),
    "probability-5-independence": (
        "put_back kept_out are_they at_least_one count_the_cards traffic_lights"
    ),
    "probability-6-expectation": ("one_card score_sheet spread house_rules many_rounds raffle"),
    "probability-7-sums": (
        "two_dice one_more_card high_total bell_curve roll_again late_for_school"
    ),
    "probability-8-distributions": (
        "which_one first_success exactly_so_many in_a_hand still_stuck guessing"
    ),
    "probability-9-bayes": (
        "from_a_tally any_claim is_it_a_bluff fewer_jacks trick_coin screening"
    ),
    "probability-10-evidence": (
        "call_or_fold luck_alone read_the_interval enough_games someone_is_lucky fair_test"
    ),
    "ordering-1-rankings": (
        "who_wins tied_pairs cards_above chance_of_a_tie near_enough medal_table"
    ),
    "ordering-2-circles": ("top_it fix_the_draw circles_in_a_hand chance_of_a_circle league"),
    "ordering-3-majority": ("who_wins duels_won close_the_circle enough_for_a_circle class_trip"),
    "ordering-4-partial": ("two_melds top_colour lines_in_a_diagram cannot_be_compared shortlist"),
}
RELEASED_EXERCISES = {lesson: row.split() for lesson, row in _ROWS.items()}

# How many exercises each lesson had in release 0.2. Work that was begun then stays out of that
# many, so they stay first in `EXERCISES`.
RELEASED_COUNTS = {lesson: len(ids) for lesson, ids in RELEASED_EXERCISES.items()} | {
    "probability-10-evidence": 5,
    "probability-11-waiting": 5,
    "probability-12-samples": 5,
    "probability-13-could-it-be-chance": 5,
    "ordering-5-dice": 5,
}

# Exercises that a fixed guess could pass, with those that are set in their places. Whoever had
# begun one keeps it, and is marked on it.
REPLACED = {
    "probability-7-sums": {"late_for_school": "running_late"},
    "probability-10-evidence": {"stronger_evidence": "two_records"},
    "probability-12-samples": {"call_it": "call_the_poll"},
    "probability-13-could-it-be-chance": {"the_verdict": "the_conclusion"},
    "ordering-1-rankings": {"who_wins": "win_or_tie", "tied_pairs": "tied_duels"},
    "ordering-2-circles": {"circles_in_a_hand": "count_the_circles"},
    "ordering-3-majority": {"who_wins": "win_the_vote", "duels_won": "cards_beaten"},
    "ordering-4-partial": {
        "two_melds": "higher_meld",
        "lines_in_a_diagram": "count_the_lines",
        "cannot_be_compared": "neither_wins",
        "shortlist": "speakers_left",
    },
    "ordering-5-dice": {"choose_second": "pick_second", "lie_in_wait": "best_reply"},
}
