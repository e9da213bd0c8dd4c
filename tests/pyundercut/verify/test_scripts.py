from itertools import accumulate, product

import pytest

from pyundercut.games import UNDERCUT
from pyundercut.original import PICKS, Original, Variant
from pyundercut.prices.screen import MOVE_KEYS, ScreenGame
from pyundercut.verify.scripts import IGNORED_KEYS, make_script
from tests.pyundercut.recorded_games import GAMES

EACH_SERIES = pytest.mark.parametrize(("seed", "variant"), list(product([None, 1, 2, 3], [False, True])))


def played(index, seed, variant):
    script = make_script(index, seed, variant)
    game = ScreenGame((Variant if variant else Original)(script.seed))
    for key in script.keys:
        game.press(key)
    return game


@EACH_SERIES
def test_the_first_game_alone_has_every_pair_of_picks_a_level_score_and_every_ignored_key(seed, variant):
    picks = played(0, seed, variant).picks
    assert set(picks) == set(product(PICKS, PICKS))
    assert set(accumulate(UNDERCUT.margin(*both) for both in picks)) >= {-1, 0, 1}
    assert set(make_script(0, seed, variant).keys) == MOVE_KEYS | set(IGNORED_KEYS)


@EACH_SERIES
def test_each_side_reaches_four_figures_in_the_first_four_games(seed, variant):
    scores = [played(index, seed, variant).scores for index in range(4)]
    assert min(map(max, zip(*scores, strict=True))) >= 1000


def test_every_game_is_whole_and_no_two_are_alike():
    assert all(played(index, None, False).over for index in range(30))
    assert len({make_script(index, seed, False) for index in range(30) for seed in (None, 1)}) == 60


def test_the_second_game_keeps_the_seed_as_given():
    assert [make_script(1, seed, False).seed for seed in (None, 77)] == [None, 77]


@pytest.mark.parametrize("form", ["original", "variant"])
@pytest.mark.parametrize(("index", "tie"), [(4, 73), (5, 101)])
def test_the_fifth_and_sixth_games_open_with_recorded_near_ties(form, index, tie):
    (case,) = (case for case in GAMES if case.get("name") == f"near-tie/{form}-round-{tie}")
    picks = played(index, 123, form == "variant").picks
    assert "".join(str(human) for human, _ in picks).startswith(case["moves"])
    assert "".join(str(computer) for _, computer in picks).startswith(case["computer"])
