import pickle
from itertools import product

import pytest

from emu.errors import InputError
from pyundercut.games import RPS, RPSLS, UNDERCUT, beats, find_game, shapes

ODD_COUNTS = range(3, 102, 2)


def test_undercut_has_the_margins_of_the_article():
    assert [[UNDERCUT.margin(row, column) for column in UNDERCUT.moves] for row in UNDERCUT.moves] == [
        [0, +3, -2, -3, -4],
        [-3, 0, +5, -2, -3],
        [+2, -5, 0, +7, -2],
        [+3, +2, -7, 0, +9],
        [+4, +3, +2, -9, 0],
    ]


@pytest.mark.parametrize(
    ("picks", "scores"), [((2, 5), (2, 5)), ((3, 3), (3, 3)), ((3, 4), (7, 0)), ((2, 1), (0, 3))]
)
def test_each_scores_its_pick_unless_they_are_neighbours(picks, scores):
    assert UNDERCUT.scores(*picks) == scores


def test_of_three_shapes_the_higher_wins_by_one_and_the_lower_by_two():
    assert [pair for pair in product(RPS.moves, repeat=2) if beats(*pair)] == [(0, 2), (1, 0), (2, 1)]
    assert [RPS.scores(0, other) for other in RPS.moves] == [(0, 0), (0, 1), (1, 0)]


def test_adding_a_constant_to_the_shapes_changes_nothing():
    for first, second, constant in product(RPS.moves, RPS.moves, range(-10, 11)):
        assert beats(first + constant, second + constant) == beats(first, second)


def test_a_shape_beats_another_when_their_difference_modulo_the_count_is_odd():
    for count in ODD_COUNTS:
        for first, second in product(range(count), repeat=2):
            assert beats(first, second) == ((first - second) % count % 2 == 1)


def test_each_shape_beats_exactly_half_of_the_others():
    for count in ODD_COUNTS:
        game = shapes(count)
        for shape in game.moves:
            margins = [game.margin(shape, other) for other in game.moves]
            assert margins.count(1) == margins.count(-1) == (count - 1) // 2


def test_five_shapes_give_the_usual_game_in_all_25_pairings():
    victims = {
        "rock": {"scissors", "lizard"},
        "paper": {"rock", "Spock"},
        "scissors": {"paper", "lizard"},
        "Spock": {"scissors", "rock"},
        "lizard": {"Spock", "paper"},
    }
    for first, second in product(victims, repeat=2):
        margin = (second in victims[first]) - (first in victims[second])
        assert RPSLS.margin(RPSLS.read_move(first), RPSLS.read_move(second)) == margin


@pytest.mark.parametrize(
    ("name", "reason"),
    [("rps4", "must be odd"), ("rps1", "from 3"), ("rps103", "to 101"), ("chess", "no game")],
)
def test_a_game_that_cannot_be_is_refused(name, reason):
    with pytest.raises(InputError, match=reason):
        find_game(name)


def test_games_are_found_by_name_and_survive_pickling():
    games = [UNDERCUT, RPS, RPSLS, shapes(7)]
    assert [find_game(name) for name in ("Undercut", "rps3", "rpsls", "rps7")] == games
    assert pickle.loads(pickle.dumps(games)) == games


def test_a_move_is_read_by_number_name_or_letter():
    assert [RPSLS.read_move(word) for word in ("3", "spock", "k", "S")] == [3, 3, 3, 2]


@pytest.mark.parametrize(
    ("game", "word"), [(RPS, "K"), (RPS, ""), (UNDERCUT, "0"), (UNDERCUT, "R"), (shapes(7), "R")]
)
def test_a_move_of_another_game_is_refused(game, word):
    with pytest.raises(InputError, match="is not a move"):
        game.read_move(word)
