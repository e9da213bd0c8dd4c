import signal
from pathlib import Path

import pytest

from emu import Machine
from emu.session.saving import typed_program
from emu.ui.sitting import sitting
from tests.emu.ui.desk import Desk


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def desk():
    """With one line typed and not saved."""
    desk = Desk(Machine())
    desk.type("10 ?1\r")
    return desk


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_a_saved_program_opens_again_to_the_same_bytes(machine):
    desk = Desk(machine)
    desk.type('20 rem  two spaces \r10 ?"\x07a":data 1, b\r', "F2", "mine.bas\r")
    program = machine.program
    desk.type("new\r", "F3", "mine.bas\r")
    assert (machine.program, len(program)) == (program, 2)
    assert desk.session.view().title == "mine.bas"
    desk.type("run\r")
    assert "A" in desk.screen


def test_leaving_asks_nothing_if_nothing_has_changed(machine):
    desk = Desk(machine, "10 PRINT 1")
    desk.type("print 2\r", "run", "Ctrl-Q")
    assert desk.session.over


@pytest.mark.parametrize(
    ("answers", "over", "saved"),
    [
        ("y\r", True, True),
        ("n", True, False),
        ("\x1b", False, False),
        ("y\x1b", False, False),
        ("x\r", False, False),
    ],
)
def test_leaving_offers_to_save_new_typing(desk, answers, over, saved):
    desk.type("Ctrl-Q")
    assert "Save your program" in desk.card
    desk.type(answers)
    assert desk.session.over == over
    assert files() == ({"program.bas": "10 PRINT 1\n"} if saved else {})


def test_a_line_that_lacks_its_return_is_saved_too_and_can_still_be_finished(machine):
    desk = Desk(machine)
    desk.type("10 ?1\r20 ?2", "F2", "\r")
    assert files() == {"program.bas": "10 PRINT 1\n20 PRINT 2\n"}
    assert "line 20" in desk.message
    desk.type("3\r")
    assert str(machine.program[1]) == "20 PRINT 23"


@pytest.mark.parametrize("unfinished", ["", "NEW", "10", "DEL 10,10", "RUN", "FOR I=0 TO 1 STEP 0: NEXT"])
def test_a_command_that_lacks_its_return_is_neither_obeyed_nor_saved(machine, unfinished):
    Desk(machine).type("10 GOTO 10\r" + unfinished)
    before = machine.ram, machine.cycles
    assert typed_program(machine) == (machine.program, None)
    assert (machine.ram, machine.cycles) == before


def test_a_paste_that_is_still_going_in_is_saved_whole(machine):
    desk, text = Desk(machine), "".join(f"{number} PRINT {number}\n" for number in range(1, 60))
    desk.session.paste(text)
    desk.type("F2", "\r")
    assert files() == {"program.bas": text}


def test_a_program_moved_above_hi_res_is_saved(machine):
    Desk(machine).type("poke 104,64:poke 16384,0:new\r", "10 ?1\r", "F2", "\r")
    assert files() == {"program.bas": "10 PRINT 1\n"}


def test_only_a_file_that_we_saved_is_replaced_unasked(desk):
    Path("old.bas").write_text("notes")
    desk.type("F2", "old.bas\r")
    assert "already a file named old.bas" in desk.card
    desk.type("n", "new.bas\r", "20 end\r", "F2", "\r")
    assert files() == {"old.bas": "notes", "new.bas": "10 PRINT 1\n20 END\n"}


def test_a_save_that_fails_says_why_and_does_not_leave(desk):
    desk.type("Ctrl-Q", "y", "nowhere/a.bas\r")
    assert "there is no folder nowhere" in desk.message
    assert not desk.session.over


def test_there_must_be_a_program_to_save():
    desk = Desk(Machine())
    desk.type("F2")
    assert (desk.message, files()) == ("There is no program to save.", {})


def test_opening_offers_to_save_first(desk):
    Path("other.bas").write_text("5 END\n")
    desk.type("F3", "other.bas\r", "y", "\r", "list\r")
    assert files()["program.bas"] == "10 PRINT 1\n"
    assert "5  END" in desk.screen


def test_a_file_that_cannot_be_opened_leaves_the_program_alone(desk):
    desk.type("F3", "missing.bas\r")
    assert "cannot read missing.bas" in desk.message
    desk.type("list\r")
    assert "10  PRINT 1" in desk.screen


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_a_signal_rescues_unsaved_typing(desk, ending, capsys):
    if not hasattr(signal, ending):
        pytest.skip(f"there is no {ending} here")
    with pytest.raises(SystemExit), sitting(desk.session):
        signal.raise_signal(getattr(signal, ending))
    assert files() == {"unsaved-1.bas": "10 PRINT 1\n"}
    assert "unsaved-1.bas" in capsys.readouterr().err


def test_a_fault_in_the_engine_rescues_unsaved_typing(desk, monkeypatch):
    monkeypatch.setattr(Machine, "advance", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError), sitting(desk.session):
        desk.wait()
    assert files() == {"unsaved-1.bas": "10 PRINT 1\n"}


def test_nothing_is_rescued_once_the_user_has_said_no(desk):
    with sitting(desk.session):
        desk.type("Ctrl-Q", "n")
    assert files() == {}
