"""Each claim of Yi Shu-Xu's slides, and of our completion of them, checked in every case."""

from collections import Counter
from itertools import cycle, islice, product
from random import Random

import pytest

from pyundercut import make_player
from pyundercut.games import RPS
from pyundercut.players.yi import STRATEGIES, Yi, next_hand, safe_hand

ROCK, PAPER, SCISSORS = HANDS = RPS.moves
WIN, DRAW, LOSS = 1, 0, -1
SAME, UP, DOWN = 0, 1, 2
STARTS = list(product(STRATEGIES, HANDS, HANDS))  # the opponent's strategy, the bot's hand, the opponent's


class YiWithoutCycles(Yi):
    def cycle_prediction(self):
        return None


def opening_with(hand, kind=Yi):
    return next(bot for seed in range(99) if (bot := kind(Random(seed))).choose() == hand)


def follow(bot, first_hand, strategies):
    """The hands of each round, the bot's first, against one who takes the strategies in turn."""
    rounds = [(bot.choose(), first_hand)]
    for strategy in strategies:
        mine, theirs = rounds[-1]
        bot.observe(mine, theirs)
        rounds.append((bot.choose(), next_hand(strategy, theirs, mine)))
    return rounds


def outcomes(rounds):
    return [RPS.margin(*hands) for hands in rounds]


def candidates(mine, theirs, their_next):
    return [strategy for strategy in STRATEGIES if next_hand(strategy, theirs, mine) == their_next]


def test_the_six_strategies_are_those_of_the_slides():
    for own, other in product(HANDS, repeat=2):
        expected = [own + SAME, other + UP, own + DOWN, other + SAME, own + UP, other + DOWN]
        assert [next_hand(strategy, own, other) for strategy in STRATEGIES] == [hand % 3 for hand in expected]


@pytest.mark.parametrize(("step", "outcome"), [(1, WIN), (3, DRAW)])
def test_the_next_strategy_always_wins_and_the_third_next_always_draws(step, outcome):
    margins = [
        RPS.margin(next_hand((strategy + step) % 6, mine, theirs), next_hand(strategy, theirs, mine))
        for strategy, mine, theirs in STARTS
    ]
    assert margins == [outcome] * 54


def test_each_of_the_81_histories_leaves_one_even_and_one_odd_strategy_and_one_safe_hand():
    for mine, theirs, my_second, their_second in product(HANDS, repeat=4):
        left = candidates(mine, theirs, their_second)
        assert sorted(strategy % 2 for strategy in left) == [0, 1]
        threats = [next_hand(strategy, their_second, my_second) for strategy in left]
        margins = {hand: {RPS.margin(hand, threat) for threat in threats} for hand in HANDS}
        assert [hand for hand in HANDS if WIN in margins[hand] and LOSS not in margins[hand]] == [
            safe_hand(threats)
        ]


def test_the_third_round_is_lost_only_to_one_who_changes_strategy():
    lost = {
        (second, third)
        for (second, mine, theirs), third in product(STARTS, STRATEGIES)
        if outcomes(follow(opening_with(mine), theirs, [second, third]))[2] == LOSS
    }
    assert lost
    assert all(second != third for second, third in lost)


def test_in_the_worked_example_a_drawn_second_round_makes_s2_safe_and_s3_unsafe():
    left = candidates(ROCK, SCISSORS, PAPER)
    assert left == [1, 2]
    threats = [next_hand(strategy, PAPER, PAPER) for strategy in left]
    assert next_hand(2, PAPER, PAPER) == safe_hand(threats)
    assert LOSS in [RPS.margin(next_hand(3, PAPER, PAPER), threat) for threat in threats]


# By the results of rounds 1 and 2: the candidates, round 3's hand, and what to adopt if it wins or draws.
OPENING_TABLE = {
    (WIN, WIN): ({0, 5}, SAME, {WIN: 0}),  # to keep the hand is S0
    (WIN, DRAW): ({3, 4}, UP, {WIN: 4, DRAW: 5}),
    (WIN, LOSS): ({1, 2}, UP, {WIN: 3, DRAW: 2}),
    (DRAW, WIN): ({2, 5}, DOWN, {WIN: 3, DRAW: 0}),
    (DRAW, DRAW): ({0, 3}, UP, None),
    (DRAW, LOSS): ({1, 4}, DOWN, {WIN: 2, DRAW: 5}),
    (LOSS, WIN): ({4, 5}, SAME, {WIN: 0, DRAW: 5}),
    (LOSS, DRAW): ({2, 3}, SAME, {WIN: 3, DRAW: 4}),
    (LOSS, LOSS): ({0, 1}, DOWN, None),
}
AFTER_ROUND_4 = {(DRAW, DRAW): {WIN: 1, DRAW: 4}, (LOSS, LOSS): {WIN: 2, DRAW: 1}}


def test_the_bot_plays_by_the_opening_table():
    rows_seen = Counter()
    for strategy, mine, theirs in STARTS:
        rounds = follow(opening_with(mine), theirs, [strategy] * 6)
        results = outcomes(rounds)
        row = results[0], results[1]
        rows_seen[row] += 1
        left, third_hand, adopt = OPENING_TABLE[row]
        assert set(candidates(mine, theirs, rounds[1][1])) == left
        assert [hand for hand, _ in rounds[:3]] == [mine, mine, (mine + third_hand) % 3]
        if adopt:
            adopted, settled = adopt[results[2]], 3
        else:
            assert (results[2], rounds[3][0]) == (WIN, (mine + UP) % 3)
            adopted, settled = AFTER_ROUND_4[row][results[3]], 4
        for index in range(settled, len(rounds)):
            assert rounds[index][0] == next_hand(adopted, *rounds[index - 1])
    assert rows_seen == dict.fromkeys(OPENING_TABLE, 6)


def test_read_as_the_opponents_results_only_the_draw_draw_row_is_right():
    right = [row for row in OPENING_TABLE if OPENING_TABLE[-row[0], -row[1]][0] == OPENING_TABLE[row][0]]
    assert right == [(DRAW, DRAW)]


@pytest.mark.parametrize("kind", [Yi, YiWithoutCycles])
def test_a_fixed_strategy_never_wins_from_round_3_and_always_loses_from_round_5(kind):
    for strategy, mine, theirs in STARTS:
        results = outcomes(follow(opening_with(mine, kind), theirs, [strategy] * 59))
        assert LOSS not in results[2:]
        assert set(results[4:]) == {WIN}


def results_after_a_change_in_round_21(kind):
    return [
        outcomes(follow(opening_with(mine, kind), theirs, [first] * 19 + [second] * 40))[20:]
        for (first, mine, theirs), second in product(STARTS, STRATEGIES)
        if second != first
    ]


def test_a_change_of_strategy_in_round_21_is_beaten_from_round_25():
    assert [set(results[4:]) for results in results_after_a_change_in_round_21(Yi)] == [{WIN}] * 270


def test_without_the_cycle_detector_78_changes_are_never_noticed():
    stuck = [
        results
        for results in results_after_a_change_in_round_21(YiWithoutCycles)
        if set(results[-12:]) != {WIN}
    ]
    assert not any(LOSS in results for results in stuck)
    endings = Counter(frozenset(results[-12:]) for results in stuck)
    assert endings == {frozenset({DRAW}): 48, frozenset({WIN, DRAW}): 30}


def against(bot, hands):
    results = []
    for theirs in hands:
        results.append(RPS.margin(bot.choose(), theirs))
        bot.observe(bot.choose(), theirs)
    return results


@pytest.mark.parametrize("first_hand", HANDS)
def test_rock_rock_scissors_paper_is_beaten_from_round_11_only_by_the_cycle_detector(first_hand):
    hands = [ROCK, ROCK, SCISSORS, PAPER] * 25
    assert set(against(opening_with(first_hand), hands)[10:]) == {WIN}
    assert against(opening_with(first_hand, YiWithoutCycles), hands)[20:].count(DRAW) == 20


@pytest.mark.parametrize("period", range(2, 11))
def test_a_cycle_of_up_to_ten_hands_is_beaten_once_it_has_come_round(period):
    hands = islice(cycle([ROCK] * (period // 2) + [PAPER] * (period - period // 2)), 80)
    assert set(against(opening_with(ROCK), hands)[period + max(period, 6) :]) == {WIN}


def test_only_the_first_hand_is_random():
    hands = Random(1).choices(HANDS, k=50)
    games = {tuple(against(make_player("yi", "rps", seed), hands)) for seed in range(40)}
    assert len(games) == 3


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_strategy_is_a_player(strategy):
    player = make_player(f"s{strategy}", "rps", seed=1)
    for own, other in product(HANDS, repeat=2):
        player.observe(own, other)
        assert player.choose() == next_hand(strategy, own, other)
