from pathlib import Path

import pytest

from emu import Machine, shipped
from emu.session.dialogs import NAMED_KEYS
from emu.video.frame import FLASHING_CODES
from tests.emu.ui.desk import Desk


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_arrows_go_round_the_menu_and_return_chooses():
    desk = Desk(Machine())
    desk.type("\x0f", NAMED_KEYS["up"], NAMED_KEYS["up"], NAMED_KEYS["down"], "\r")
    assert desk.session.over


def test_the_menu_says_how_a_setting_stands():
    desk = Desk(Machine())
    desk.type("Ctrl-O", "m", "Ctrl-O", "t", "Ctrl-O")
    assert {"Monitor: white", "Turbo: on"} < {choice.label for choice in desk.session.overlay.card.choices}


def test_a_held_return_answers_only_one_card():
    desk = Desk(Machine())
    desk.type("Ctrl-O", "\r")
    desk.session.key("\r", repeated=True)
    assert desk.card == "Demos"


def test_a_demo_runs_once_the_program_has_been_offered_for_saving(machine):
    desk = Desk(machine)
    desk.type("10 ?1\r", "Ctrl-O", "d")
    assert len(desk.session.overlay.card.choices) == len(shipped.demos()) > 4
    desk.choose("Sunset", "No")
    desk.wait(1)
    assert (desk.session.view().title, desk.session.view().frame.graphics_rows) == ("Sunset", 20)


@pytest.mark.parametrize("before", ["", "print 1", "10 get a$\rrun\r"])
def test_opening_a_file_leaves_one_cursor(machine, before):
    Path("a.bas").write_text("10 END\n")
    desk = Desk(machine)
    desk.type(before, "F3", "a.bas\r", "n" * ("run" in before), "")
    assert sum(code in FLASHING_CODES for code in machine.text_page) == 1


def test_the_list_of_files_has_folders_first_and_no_pictures():
    Path("z").mkdir()
    for name in ("B.bas", "a.txt", ".hidden", "shot.png", "z/inner.bas"):
        Path(name).write_text("10 END\n")
    desk = Desk(Machine())
    desk.type("F3")
    assert [choice.label for choice in desk.session.overlay.card.choices[1:]] == ["..", "z", "a.txt", "B.bas"]
    desk.choose("z", "..", "z")
    desk.type("inner.bas\r")
    assert desk.session.view().title == "inner.bas"


def test_with_lower_case_on_typed_pasted_opened_and_saved_text_keeps_its_case(machine):
    Path("a.bas").write_text('10 PRINT "Opened"\n')
    desk = Desk(machine)
    desk.type("Ctrl-O", "w", "F3", "a.bas\r", '20 print "Typed"\r')
    desk.session.paste('30 print "Pasted"\nrun\n')
    desk.wait(1)
    assert {"Opened", "Typed", "Pasted"} < set(machine.screen)
    desk.type("F2", "b.bas\r")
    other = Machine()
    other.load(Path("b.bas"))
    assert other.program == machine.program


@pytest.mark.parametrize(("key", "reason"), [("F6", "works in the inspector"), ("F11", "Only a window")])
def test_a_key_that_cannot_act_says_why(key, reason):
    desk = Desk(Machine())
    desk.session.key(key)
    assert reason in desk.message
