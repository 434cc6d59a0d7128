"""Pairings, standings and the picture of luck, with no server."""

from collections import Counter
from itertools import combinations
from math import comb
from random import Random

import pytest

from cardlab.classroom.tournament.luck import sentence, spreads
from cardlab.classroom.tournament.rounds import pair
from cardlab.classroom.tournament.standings import Meeting, Standing, standings


def tournament(students, size, rounds, rng, winners=None):
    played = []
    for _ in range(rounds):
        tables = pair(range(students), size, played, rng)
        win = winners or (lambda seats: [rng.randrange(size)])
        played.append([Meeting(seats, 0, win(seats)) for seats in tables])
    return played


def meetings(played):
    return [meeting for tables in played for meeting in tables]


def people(meeting):
    return sorted(student for student in meeting.seats if student is not None)


@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_everyone_has_one_seat_and_bots_are_few_and_spread_out(size):
    for students in range(1, 15):
        for tables in tournament(students, size, 2, Random(students)):
            assert sorted(s for each in tables for s in people(each)) == list(range(students))
            assert {len(each.seats) for each in tables} == {size}
            bots = [each.seats.count(None) for each in tables]
            assert sum(bots) < size
            assert max(bots) - min(bots) <= 1


@pytest.mark.parametrize(
    ("students", "size", "rounds"),
    [(4, 2, 3), (5, 2, 3), (8, 2, 5), (35, 2, 7), (35, 3, 4), (35, 4, 3), (500, 4, 5)],
)
def test_nobody_meets_twice_or_has_a_second_bot(students, size, rounds):
    for seed in range(1 if students > 100 else 5):
        played = meetings(tournament(students, size, rounds, Random(seed)))
        assert max(Counter(two for m in played for two in combinations(people(m), 2)).values()) == 1
        with_bots = [student for m in played if None in m.seats for student in people(m)]
        assert len(with_bots) == len(set(with_bots))


def test_winners_meet_winners_and_the_first_move_is_shared_out():
    for seed in range(10):
        played = tournament(32, 2, 4, Random(seed))
        before = standings(played[:2], range(32))
        assert all(len({before[s].points for s in each.seats}) == 1 for each in played[2])
        firsts = Counter(each.seats[0] for each in meetings(played))
        assert {firsts[student] for student in range(32)} <= {1, 2, 3}


def test_the_first_move_is_counted_where_it_really_fell():
    earlier = [[Meeting([1, 2], first=1, winners=[])]]
    assert all(pair([1, 2], 2, earlier, Random(seed)) == [[1, 2]] for seed in range(10))


def test_points_and_shared_places():
    first = [Meeting([1, 2, 3], 0, [0]), Meeting([4, 5, None], 0, [0, 2])]
    second = [Meeting([1, 4, 9], 0, [0, 1, 2]), Meeting([2, 5, None], 0, [1]), Meeting([3, 6, 7])]
    assert standings([first, second], [1, 2, 3, 4, 5, 6, 8]) == {
        1: Standing(3, 1, False),
        4: Standing(2, 2, True),
        5: Standing(2, 2, True),
        **dict.fromkeys([2, 3, 6], Standing(0, 4, True)),
    }
    assert [first[1].result(seat) for seat in (0, 1)] == ["shared win", "loss"]
    assert (second[0].result(0), second[2].result(0)) == ("draw", "unfinished")


def test_with_no_draws_luck_is_tossing_a_coin():
    room, luck = spreads(tournament(32, 2, 4, Random(1)), range(32))
    assert luck == {2 * wins: 32 * comb(4, wins) / 16 for wins in range(5)}
    assert sentence(room, luck) == "2 of you reached 8 points. By luck alone, about 2 would."


def test_a_score_that_luck_seldom_gives_is_said_to_be_rare():
    said = sentence({6: 1, 0: 3}, {0: 3.8, 6: 0.15, 8: 0.05})
    assert said.endswith("someone would do as well about once in 5 tournaments.")


@pytest.mark.parametrize("size", [2, 3])
def test_luck_agrees_with_replaying_the_tournament_by_chance(size):
    """Paired afresh each round, with bots, draws, a latecomer and a student who was removed."""
    rng, counted, replays = Random(size), range(1, 13), 300
    present = [range(12), range(13), range(13)]
    real = []
    for here in present:
        tables = pair(here, size, real, rng)
        real.append([Meeting(t, 0, rng.choice([[0], [0], [1], [0, 1]])) for t in tables])
    seen = Counter()
    for _ in range(replays):
        replay = []
        for here, tables in zip(present, real, strict=True):
            results = rng.sample([len(each.winners) for each in tables], len(tables))
            drawn = zip(pair(here, size, replay, rng), results, strict=True)
            replay.append([Meeting(t, 0, rng.sample(range(size), n)) for t, n in drawn])
        seen.update(each.points for each in standings(replay, counted).values())
    luck = spreads(real, counted)[1]
    assert {n: seen[n] / replays for n in luck} == pytest.approx(luck, abs=0.25)


def test_pure_skill_spreads_the_points_as_luck_does_which_is_what_the_picture_says():
    played = tournament(32, 2, 3, Random(1), winners=lambda seats: [seats.index(max(seats))])
    room, luck = spreads(played, range(32))
    assert room == luck
