import json
from pathlib import Path

import pytest

from emu import Machine
from emu.ui.recovery import RecoveryFolder
from emu.ui.sitting import sitting
from tests.emu.ui.desk import Desk


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def copies(folder):
    return sorted(json.loads(path.read_bytes())["program"] for path in folder.glob("*.json"))


def leave_a_copy(folder, name, **fields):
    folder.mkdir(exist_ok=True)
    stored = {"version": 1, "name": f"{name}.bas", "program": f'10 PRINT "{name}"\n'} | fields
    (folder / f"{name}.json").write_text(json.dumps(stored))


def test_the_copy_follows_the_typing_and_goes_when_the_program_is_saved(machine, recovery_folder):
    desk = Desk(machine)
    desk.type("10 ?1\r", "", "20 ?2\r", "")
    assert copies(recovery_folder) == ["10 PRINT 1\n20 PRINT 2\n"]
    desk.type("F2", "\r", "")
    assert list(recovery_folder.iterdir()) == []


def test_a_user_who_chooses_not_to_save_leaves_no_copy(recovery_folder):
    desk = Desk(Machine())
    with sitting(desk.session):
        desk.type("10 ?1\r", "", "Ctrl-Q", "n")
    assert list(recovery_folder.iterdir()) == []


def test_two_windows_keep_their_own_copies_and_are_not_offered_each_others(recovery_folder):
    first = Desk(Machine())
    first.type("10 ?1\r", "")
    second = Desk(Machine())
    assert "Ctrl-R" not in second.session.commands
    with sitting(second.session):
        second.type("10 ?2\r", "")
        assert copies(recovery_folder) == ["10 PRINT 1\n", "10 PRINT 2\n"]
        second.type("Ctrl-Q", "n")
    assert copies(recovery_folder) == ["10 PRINT 1\n"]


def test_a_recovered_program_is_still_unsaved_and_has_a_copy_of_its_own(machine, recovery_folder):
    leave_a_copy(recovery_folder, "OLD")
    desk = Desk(machine)
    assert "Press Ctrl-R to recover it" in desk.message
    desk.type("Ctrl-R")
    assert '10 PRINT "OLD"' in desk.card
    desk.choose("Recover")
    assert (copies(recovery_folder), RecoveryFolder().abandoned()) == (['10 PRINT "OLD"\n'], [])
    desk.type("Ctrl-Q", "y\r")
    assert Path("OLD.bas").read_text() == '10 PRINT "OLD"\n'


def test_a_copy_stays_on_offer_until_it_is_recovered_or_deleted(recovery_folder):
    leave_a_copy(recovery_folder, "A")
    leave_a_copy(recovery_folder, "B")
    desk = Desk(Machine())
    with sitting(desk.session):
        desk.type("Ctrl-R")
        desk.choose("1.", "Delete")
        desk.type("Ctrl-R", "\x1b", "Ctrl-Q")
    assert len(RecoveryFolder().abandoned()) == 1


@pytest.mark.parametrize("text", ['{"version": 2, "name": "a", "program": "10 END"}', "[]", '{"vers', "{}"])
def test_a_damaged_copy_or_one_from_a_later_release_is_left_alone(recovery_folder, text):
    recovery_folder.mkdir()
    (recovery_folder / "odd.json").write_text(text)
    assert RecoveryFolder().abandoned() == []
    assert (recovery_folder / "odd.json").read_text() == text


def test_a_folder_that_cannot_be_written_is_reported_and_the_sitting_goes_on(recovery_folder):
    recovery_folder.write_text("a file is in the way")
    desk = Desk(Machine())
    desk.type("10 ?6*7\r", "", "run\r")
    assert "No recovery copy can be kept" in desk.message
    assert "42" in desk.screen
