import pytest

from pyundercut.duel.astronomers import CHANDRASEKHAR, EDDINGTON, GUTH, HAWKING, SUNYAEV
from pyundercut.duel.fight import Phase
from pyundercut.duel.sitting import Sitting
from tests.pyundercut.duel.scripted import play


def after(keys, seed=1):
    sitting = Sitting(seed=seed)
    for key in keys.split():
        sitting.press(key, 0)
    return sitting


@pytest.mark.parametrize(
    ("keys", "astronomer"),
    [("return", SUNYAEV), ("4", GUTH), ("right right space", CHANDRASEKHAR), ("left return", HAWKING)],
)
def test_an_astronomer_is_chosen_by_number_or_by_arrows(keys, astronomer):
    assert after(keys).fight.astronomer is astronomer


@pytest.mark.parametrize(("keys", "limit"), [("", 0.4), ("+ = -", 0.5), ("- " * 9, 0.1), ("+ " * 99, 5)])
def test_the_limit_is_adjustable_within_bounds(keys, limit):
    assert after(f"{keys} return").fight.limit == limit


@pytest.mark.parametrize(("keys", "hand"), [("1 r left", 0), ("2 p down up", 1), ("3 s right", 2)])
def test_each_hand_has_its_keys_and_other_keys_are_ignored(keys, hand):
    for key in keys.split():
        sitting = after("1 space")
        sitting.let_go("space", 0)
        for pressed in ("4", "x", "return", "n", "space", key):
            sitting.press(pressed, 0.1)
        assert [played.hand for played in sitting.fight.rounds] == [hand]


def test_only_the_key_that_holds_can_release():
    sitting = after("1 space mouse 2")
    sitting.let_go("2", 0)
    sitting.let_go("mouse", 0)
    assert sitting.fight.phase is Phase.HOLDING


def test_escape_leaves_the_fight_and_then_the_menu():
    sitting = after("1 escape")
    assert (sitting.fight, sitting.finished) == (None, False)
    assert after("1 escape escape").finished


@pytest.mark.parametrize(("key", "astronomer"), [("return", SUNYAEV), ("n", EDDINGTON)])
def test_another_fight_starts_only_once_the_result_is_shown(key, astronomer):
    sitting = after("1")
    now = play(sitting, "w" * 10)
    sitting.press(key, now)
    sitting.press("space", now + 2)  # out of habit
    assert sitting.fight.won
    sitting.press(key, now + 2)
    assert (sitting.fight.astronomer, sitting.fight.rounds) == (astronomer, [])
    assert sitting.has_beaten(SUNYAEV)
    assert not sitting.has_beaten(EDDINGTON)


def test_the_astronomer_reads_a_habit_as_yis_bot_does():
    sitting = after("1")
    while sitting.fight.phase is not Phase.OVER and len(sitting.fight.rounds) < 20:
        sitting.press("space", 0)
        sitting.let_go("space", 0)
        sitting.press("r", 0)
    assert sitting.fight.health.player == 0
    assert len(sitting.fight.rounds) <= 12
