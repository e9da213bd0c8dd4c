import re

import pytest

from pyundercut.cli import main
from pyundercut.duel.astronomers import ASTRONOMERS, GUTH
from pyundercut.duel.sitting import Sitting
from pyundercut.duel.terminal import Keyboard, rows
from tests.pyundercut.duel.scripted import play


def text(sitting, now):
    return re.sub(r"\x1b\[\d*m", "", "\n".join(rows(sitting, now)))


def test_one_press_of_space_stands_in_for_the_release():
    keyboard = Keyboard(sitting := Sitting(seed=1))
    keyboard.receive("\x1b[B\r", 0)
    assert "He shows" not in text(sitting, 0)
    keyboard.receive(" ", 1)
    assert "He shows ROCK" in text(sitting, 1)
    keyboard.receive("P", 1.3)
    assert "Your paper wraps his rock" in text(sitting, 1.3)
    assert re.search(r"Eddington +█{45}░{5}  900", text(sitting, 1.3))


def test_a_space_that_is_held_down_loses_one_round_and_not_the_fight():
    keyboard = Keyboard(sitting := Sitting())
    keyboard.receive("1 ", 0)
    for repeat in range(300):
        keyboard.receive(" ", 0.66 + repeat / 30)
    assert len(sitting.fight.rounds) == 1


def test_a_quick_player_need_not_wait_between_rounds():
    keyboard = Keyboard(sitting := Sitting())
    for step, key in enumerate("1 r s p"):
        keyboard.receive(key, step / 10)
    assert [played.hand for played in sitting.fight.rounds] == [0, 2, 1]


def test_ctrl_c_quits_in_mid_fight():
    Keyboard(sitting := Sitting()).receive("1 \x03", 0)
    assert sitting.finished


@pytest.mark.parametrize("astronomer", ASTRONOMERS, ids=lambda astronomer: astronomer.name)
def test_every_screen_fits_80_by_24(astronomer):
    sitting = Sitting()
    sitting.selected = astronomer
    menu = text(sitting, 0)
    assert astronomer.physics in " ".join(menu.split())
    sitting.start(astronomer)
    now = play(sitting, "d" * 30)
    for screen in (menu, text(sitting, now)):
        assert astronomer.rule in screen
        assert max(map(len, screen.splitlines())) <= 78
        assert len(screen.splitlines()) <= 23


def test_the_result_is_shown_at_the_end():
    sitting = Sitting()
    sitting.start(GUTH)
    assert "Guth beat you in 4 rounds" in text(sitting, play(sitting, "llll") + 2)


@pytest.mark.parametrize(
    ("arguments", "message"), [("--terminal", "needs a terminal"), ("--limit 9", "from 0.1 to 5 seconds")]
)
def test_a_duel_that_cannot_be_played_says_why(arguments, message, capsys):
    assert main(["duel", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
