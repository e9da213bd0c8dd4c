from random import Random

import pytest

from pyundercut.match.habits import Tally, foreseen, predictability, strongest_habit


def against_chance(moves, seed=0):
    rng = Random(f"computer {seed}")
    return [(int(move), rng.randint(1, 5)) for move in moves]


@pytest.mark.parametrize(
    ("moves", "habit"),
    [
        ("5" * 20, "you picked 5 (20 times out of 20)."),
        ("345" * 7, "after your 3 you picked 4 (7 times out of 7)."),
        ("111222333444555", "you repeated your last pick (10 times out of 14)."),
        ("1213", "you picked 1 (2 times out of 4). That may be chance."),
    ],
)
def test_the_strongest_habit_is_the_one_that_luck_explains_worst(moves, habit):
    assert strongest_habit(against_chance(moves)) == f"Your strongest habit: {habit}"


def test_a_habit_may_follow_the_computers_pick():
    theirs = Random(1).choices(range(1, 6), k=40)
    picks = list(zip([1, *theirs], theirs, strict=False))
    assert "you copied the computer's last pick (39 times out of 39)" in strongest_habit(picks)
    assert "very predictable" in predictability(picks)


def test_random_players_are_foreseen_one_time_in_five_and_seldom_accused():
    games = [against_chance(Random(seed).choices("12345", k=100), seed) for seed in range(40)]
    assert sum(foreseen(picks).hits for picks in games) / (40 * 99) == pytest.approx(0.2, abs=0.02)
    assert sum("hard to predict" in predictability(picks) for picks in games) >= 35
    assert sum("may be chance" in strongest_habit(picks) for picks in games) >= 35


def test_one_round_tells_nothing():
    assert "too short" in predictability([(3, 4)])
    assert strongest_habit([(3, 4)]) == "No habit showed."


def test_the_chance_is_that_of_so_many_hits_or_more():
    assert Tally(2, 3).chance == pytest.approx(3 * 0.04 * 0.8 + 0.008)
