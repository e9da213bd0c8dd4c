import json
from fractions import Fraction

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emu.errors import InputError
from pyundercut.cli import main
from pyundercut.games import RPS, UNDERCUT, Game, shapes
from pyundercut.solve import best_replies, equilibrium, mean_margin, mean_scores, read_mix, uniform


def test_the_equilibrium_of_undercut_is_in_66ths():
    assert [66 * share for share in equilibrium(UNDERCUT).values()] == [10, 26, 13, 16, 1]


def test_every_pick_breaks_even_against_the_equilibrium():
    assert {mean_margin(UNDERCUT, move, equilibrium(UNDERCUT)) for move in UNDERCUT.moves} == {0}


def test_the_matrix_has_rank_4_so_there_is_no_other_equilibrium():
    matrix = [[UNDERCUT.margin(row, column) for column in UNDERCUT.moves] for row in UNDERCUT.moves]
    assert numpy.linalg.matrix_rank(matrix) == 4


@pytest.mark.parametrize("count", [3, 5, 7, 31])
def test_the_equilibrium_of_shapes_is_uniform(count):
    assert equilibrium(shapes(count)) == uniform(shapes(count))


@given(st.integers(1, 6), st.lists(st.integers(0, 4), min_size=36, max_size=36))
def test_no_move_gains_against_the_equilibrium_of_any_game(size, points):
    game = Game("any", tuple(range(size)), (), 1, lambda mine, theirs: points[6 * mine + theirs])
    mix = equilibrium(game)
    assert sum(mix.values()) == 1
    assert min(mix.values()) >= 0
    assert max(mean_margin(game, move, mix) for move in game.moves) == 0


def test_always_4_is_the_best_reply_to_random_play_and_makes_280():
    mix = uniform(UNDERCUT)
    assert [float(mean_margin(UNDERCUT, move, mix)) for move in UNDERCUT.moves] == [-1.2, -0.6, 0.4, 1.4, 0]
    assert best_replies(UNDERCUT, mix) == [4]
    assert mean_scores(UNDERCUT, 4, mix) == (Fraction("4.2"), Fraction("2.8"))
    assert mean_margin(UNDERCUT, 4, mix) * UNDERCUT.rounds == 280


def test_5_is_a_better_reply_to_1_than_the_programs_4():
    assert best_replies(UNDERCUT, read_mix(UNDERCUT, "1")) == [5]


@pytest.mark.parametrize("text", ["2,1,1", "0.5 .25 1/4", "50, 25, 25"])
def test_weights_are_scaled_to_add_up_to_one(text):
    assert read_mix(RPS, text) == {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}


@pytest.mark.parametrize(
    "text", ["", "1,2", "0,0,0", "1,-1,1", "1,1/0,1", "1,nan,1", "1,1e999999999,1", "lizard"]
)
def test_what_is_not_a_mix_is_refused(text):
    with pytest.raises(InputError):
        read_mix(RPS, text)


def test_the_command_answers_the_articles_question(capsys):
    assert main(["solve"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "you play 2 -3 0 +5 -2 -3" in lines
    assert "share 10/66 26/66 13/66 16/66 1/66" in lines
    assert "4 4.2 2.8 +1.4 +280" in lines
    assert lines[-2:] == ["Playing 4 gains 3 against 1, 2 against 2, 9 against 5.", "It loses 7 against 3."]


def test_the_command_gives_exact_fractions_as_json(capsys):
    assert main(["solve", "--game", "rps", "--against", "2,1,0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "game": "rps",
        "moves": [0, 1, 2],
        "matrix": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]],
        "equilibrium": ["1/3", "1/3", "1/3"],
        "against": ["2/3", "1/3", "0"],
        "margins": ["-1/3", "2/3", "-1/3"],
        "best_replies": [1],
    }
