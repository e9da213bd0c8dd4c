"""What is said of the Prices' program as a player. test_original.py holds the port to recordings."""

from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from pyundercut import make_player
from pyundercut.games import UNDERCUT
from pyundercut.original import weight
from pyundercut.prices.listing import ListingError, ListingPlayer
from tests.pyundercut.recorded_games import edited, picks_against

EACH_PROGRAM = pytest.mark.parametrize("name", ["original", "variant"])
REPLIES = {1: 4, 2: 1, 3: 2, 4: 3, 5: 4}


def test_the_first_eight_picks_are_uniform():
    counts = Counter(
        pick for seed in range(1, 1001) for pick in picks_against(make_player("original", seed=seed), [1] * 8)
    )
    assert counts == pytest.approx(dict.fromkeys(UNDERCUT.moves, 1600), abs=4 * 36)  # 36 is one deviation


@EACH_PROGRAM
def test_from_round_9_each_prediction_has_its_reply_and_none_is_5(name):
    for predicted, reply in REPLIES.items():
        assert set(picks_against(make_player(name, seed=1), [predicted] * 200)[8:]) == {reply}


@EACH_PROGRAM
def test_a_tie_goes_to_the_lowest_pick(name):
    for lower, higher in combinations(UNDERCUT.moves, 2):
        player = make_player(name, seed=1)
        picks_against(player, [5] * 8)
        for pick in (lower, higher):
            player.px[(*player.pattern(9), pick)] = 100.0
        assert player.choose() == REPLIES[lower]


def test_the_weights_differ_from_doubles_by_up_to_9_parts_in_a_billion():
    assert round(1e9 * max(abs(weight(r) / 1.05**r - 1) for r in range(2, 201))) == 9


@pytest.mark.parametrize(("pick", "fatal_round"), [(5, 2), (4, 15), (3, 23), (2, 29), (1, 33)])
def test_the_misprinted_variant_learns_nothing_and_stops_once_a_subscript_reaches_6(pick, fatal_round):
    apple = ListingPlayer(edited(("P1(R)) + 1.05 ^ R", "P1(R) + 1.05 ^ R)"), variant=True))
    picks_against(apple, [pick] * (fatal_round - 1))
    assert not any(apple.machine.array("PX").data)
    with pytest.raises(ListingError, match="BAD SUBSCRIPT ERROR IN 300"):
        picks_against(apple, [pick])


@pytest.mark.parametrize(("name", "known"), [("original", 970), ("variant", 969)])
def test_one_who_is_told_the_program_makes_about_970(name, known):
    def margin(seed):
        program, total = make_player(name, seed=seed), 0
        for number in range(1, UNDERCUT.rounds + 1):
            pick = program.choose()
            # The first eight picks are random, and 4 is the best reply to that.
            reply = 4 if number <= 8 else max(UNDERCUT.moves, key=lambda move: UNDERCUT.margin(move, pick))
            program.observe(pick, reply)
            total += UNDERCUT.margin(reply, pick)
        return total

    assert mean(map(margin, range(1, 201))) == pytest.approx(known, abs=5)
