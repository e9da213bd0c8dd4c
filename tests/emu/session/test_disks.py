from pathlib import Path

import pytest

from emu import Machine
from emu.disk import blank_disk, open_disk
from emu.ui.sitting import sitting
from tests.emu.ui.desk import Desk

GAME = Path("game.dsk")


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    """A disk whose greeting runs another program, which writes to the disk when a key is pressed."""
    monkeypatch.chdir(tmp_path)
    maker = Machine(disk=(disk := blank_disk()))
    maker.type('10 PRINT "READY": GET K$: PRINT: PRINT CHR$(4)"BSAVE SCORE,A768,L1"\nSAVE PLAY\n')
    maker.type('10 PRINT CHR$(4)"RUN PLAY"\nSAVE HELLO\n')
    maker.advance(10**7)
    GAME.write_bytes(disk.to_bytes())
    return disk.to_bytes()


def names_on(path):
    return {entry.name for entry in open_disk(path).catalog()[0]}


def playing(machine):
    desk = Desk(machine)
    desk.session.open(GAME)
    desk.wait(1)
    assert "READY" in desk.screen
    return desk


def test_a_dropped_disk_starts_and_its_programs_need_no_saving(machine, recovery_folder):
    desk = playing(machine)
    assert desk.session.view().title == "game.dsk"
    assert not list(recovery_folder.glob("*.json"))
    desk.type("Ctrl-Q")
    assert desk.session.over


def test_a_disk_that_was_written_to_is_unchanged_and_a_copy_is_offered(machine, game):
    desk = playing(machine)
    desk.type("x", "", "")
    assert "only in memory" in desk.message
    desk.type("Ctrl-Q")
    assert desk.card.startswith("Keep a copy of the disk?")
    desk.type("y", "\r")
    assert desk.session.over
    assert (GAME.read_bytes(), names_on("game-copy.dsk")) == (game, {"HELLO", "PLAY", "SCORE"})


def test_a_copy_is_offered_before_the_disk_comes_out_and_not_again_once_it_is_made():
    desk = playing(Machine())
    desk.type("x", "F3", "game.dsk\r", "s")
    assert desk.card.startswith("Keep a copy of the disk?")
    desk.type("\x1b", "Ctrl-O", "k", "\r", "Ctrl-Q")
    assert desk.session.over


def test_a_second_disk_can_go_in_without_stopping_the_program():
    machine = Machine()
    desk = playing(machine)
    Path("data.dsk").write_bytes(blank_disk().to_bytes())
    desk.type("F3", "data.dsk\r", "2")
    assert ([disk.name for disk in machine.disks], machine.engine.position().line) == (
        ["game.dsk", "data.dsk"],
        10,
    )


def test_a_copy_is_made_unasked_if_the_sitting_is_cut_short():
    desk = playing(Machine())
    with sitting(desk.session):
        desk.type("x")
    assert "SCORE" in names_on("game-copy-1.dsk")


@pytest.mark.parametrize("inspect", [False, True])
def test_a_blank_disk_is_a_file_and_a_program_saved_on_it_is_safe(machine, inspect):
    desk = Desk(machine, inspect=inspect)
    desk.type("10 ?1\r", "Ctrl-O", "b", "\r", "save mine\r", "")
    assert names_on("disk-1.dsk") == {"MINE"}
    desk.type("Ctrl-Q")
    assert desk.session.over


def test_a_program_saved_only_on_a_disk_in_memory_keeps_its_recovery_copy(recovery_folder):
    desk = playing(Machine())
    desk.type("F12", "20 ?2\r", "", "save mine\r", "")
    assert len(list(recovery_folder.glob("*.json"))) == 1


def test_leaving_does_not_obey_a_command_that_lacks_its_return(game):
    desk = Desk(Machine(disk=GAME))
    written = GAME.stat().st_ino, GAME.stat().st_mtime_ns
    desk.type("delete play", "Ctrl-Q")
    assert (GAME.read_bytes(), (GAME.stat().st_ino, GAME.stat().st_mtime_ns)) == (game, written)


def test_a_disk_that_cannot_be_read_says_why_and_leaves_the_program_alone():
    Path("bad.dsk").write_bytes(bytes(143360))
    machine = Machine()
    desk = Desk(machine, "10 END")
    desk.session.open(Path("bad.dsk"))
    assert desk.message.startswith("bad.dsk: ")
    assert len(machine.program) == 1


@pytest.mark.parametrize("then", ["x", "F9", "F12", "Ctrl-Q"])
@pytest.mark.parametrize("path", [GAME, Path("folder")], ids=str)
def test_rewinding_takes_no_file_off_a_disk(rom_or_none, path, then):
    Path("folder").mkdir()
    desk = Desk(Machine(rom_or_none, disk=path), inspect=True)
    desk.type("10 ?1\r", "save mine\r", "")
    desk.session.inspector.press("Home")
    desk.wait()
    assert ("MINE" in names_on(path), desk.message) == (True, "")
    desk.type(then)
    desk.session.finish()
    assert "MINE" in names_on(path)


def test_a_key_in_a_past_with_an_open_file_goes_to_the_present():
    machine = Machine(disk=GAME)
    writes = '10 D$=CHR$(4): ?D$"OPEN T": ?D$"WRITE T"\n20 ?"A"\n30 ?D$"CLOSE": ?D$"SAVE MINE"'
    desk = Desk(machine, writes, inspect=True)
    desk.wait(1)
    while getattr(machine.engine.position(), "line", None) != 20:
        desk.session.inspector.press("F7")
    desk.type("x")
    assert "back in the present" in desk.message
    assert (machine.is_running, names_on(GAME) > {"T", "MINE"}) == (False, True)


def test_a_copy_has_the_format_that_its_name_says():
    desk = playing(Machine())
    desk.type("Ctrl-O", "k", "mine.po\r", "Ctrl-O", "b", "blank.2mg\r")
    assert Path("mine.po").read_bytes() == open_disk(GAME).to_bytes("any.po") != GAME.read_bytes()
    assert Path("blank.2mg").read_bytes().startswith(b"2IMG")
