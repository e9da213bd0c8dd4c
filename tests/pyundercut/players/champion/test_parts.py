from math import inf
from random import Random

import numpy as np
import pytest

from pyundercut.games import RPS
from pyundercut.players.champion import precedents, regression
from pyundercut.players.champion.arrays import floats
from pyundercut.players.champion.hints import Hinter
from pyundercut.players.champion.mixture import Mixture
from pyundercut.players.champion.precedents import Precedents, fading, power_law, window
from pyundercut.players.champion.replies import OffsetTables, ReplyTables

MARGINS = floats([[RPS.margin(mine, theirs) for theirs in RPS.moves] for mine in RPS.moves])


def match_length(moves, place):
    """How many moves before a place are the same as the last ones."""
    length = 0
    while length < place and moves[place - 1 - length] == moves[-1 - length]:
        length += 1
    return length


@pytest.mark.parametrize("span", [1000, 25])
def test_precedents_agree_with_a_plain_search(span, monkeypatch):
    monkeypatch.setattr(precedents, "SPAN", span)
    patterns, period = [(0, 0), (1, 0), (1, 2)], 3
    weights = [lambda age: 0.5 ** ((age - 1) / 4), lambda age: age**-0.5, lambda age: age <= 5, lambda age: 1]
    counter = Precedents(3, patterns, [period], [fading(4), power_law(0.5), window(5), fading(inf)])
    rng, sides = Random(1), ([], [])
    for rounds in range(1, 60):
        for moves in sides:
            moves.append(rng.randrange(3))
        counter.add(sides[0][-1], sides[1][-1])
        lengths = {
            place: (
                mine := match_length(sides[0], place),
                theirs := match_length(sides[1], place),
                min(mine, theirs),
            )
            for place in range(max(0, rounds - span), rounds)
        }
        longest = np.max(list(lengths.values()), axis=0)
        expected = np.zeros((2, len(patterns) + 4, len(weights), 3))
        for place, length in lengths.items():
            age = rounds - place
            alike = [
                *(length[0] >= m and length[1] >= t for m, t in patterns),
                *(length == longest),
                age % period == 0,
            ]
            for side, moves in enumerate(sides):
                expected[side, :, :, moves[place]] += np.outer(alike, [weight(age) for weight in weights])
        np.testing.assert_allclose(counter.counts(), expected.reshape(2, -1, 3), rtol=1e-5)


def test_the_regression_agrees_with_a_kalman_filter_that_inverts_in_full():
    rng = np.random.default_rng(1)
    learner = regression.Regression(groups=1, features=6)
    weights, covariance = np.zeros(6), regression.FIRST_VARIANCE * np.eye(6)
    for _ in range(50):
        features = 4 * rng.normal(size=(6, 3))
        move = features[0].argmax()
        chances = np.exp(weights @ features) / np.exp(weights @ features).sum()
        np.testing.assert_allclose(learner.forecast(floats([features])), chances, atol=1e-4)
        learner.learn(move)
        information = features @ (np.diag(chances) - np.outer(chances, chances)) @ features.T
        covariance = np.linalg.inv(np.linalg.inv(covariance) + information)
        weights += covariance @ (features[:, move] - features @ chances)
        covariance += np.diag(regression.DRIFT + regression.GROWTH * weights**2)
    assert weights[0] > 3 * abs(weights[1:]).max()


def test_a_mixture_that_forgets_turns_to_the_lately_better_forecaster():
    mixture, forecasts = Mixture(2, [1, 0.8]), floats([[0.9, 0.1], [0.1, 0.9]])
    for move in [0] * 30 + [1] * 10:
        mixture.blend(forecasts)
        mixture.learn(move)
    np.testing.assert_allclose(mixture.blend(forecasts), forecasts, atol=0.01)


def hints_from(mine, theirs, last=(0, 0)):
    return Hinter(MARGINS, rows=1).hints(floats([[mine], [theirs]]), *last)


def test_a_row_hints_at_both_likeliest_moves_the_reply_to_mine_and_their_rarest():
    hints = hints_from([5, 0, 4], [1, 7, 1])
    assert hints.moves[:4].tolist() == [0, 1, 0, 0]  # against much rock and nearly as much scissors, rock
    assert hints.tied[:4].tolist() == [False, False, False, True]


def test_with_no_precedent_the_hint_is_the_last_move():
    assert hints_from([0, 0, 0], [0, 0, 0], last=(2, 1)).moves[:2].tolist() == [2, 1]


def test_the_leaders_beat_each_side():
    hinter, evidence = Hinter(MARGINS, rows=1), floats([[[1, 0, 0]], [[1, 0, 0]]])
    hinter.hints(evidence, 0, 0)
    hinter.learn(1, 2)
    assert hinter.hints(evidence, 1, 2).leaders.tolist() == [[2, 2], [0, 0]]


def test_offsets_carry_over_to_a_new_hint_and_tables_do_not():
    seen = hints_from([1, 0, 0], [1, 0, 0])
    new = seen._replace(moves=(seen.moves + 1) % 3)
    sources = len(seen.moves)
    offsets, tables = OffsetTables(sources, 3, [1]), ReplyTables(floats(np.ones((sources, 3, 3))), [1])
    for learner in (offsets, tables):
        for _ in range(20):
            learner.forecast(seen)
            learner.learn(1)
        assert learner.forecast(seen)[0, 1] > 0.9
    assert offsets.forecast(new)[0, 2] > 0.9
    assert tables.forecast(new)[0] == pytest.approx([1 / 3] * 3)
