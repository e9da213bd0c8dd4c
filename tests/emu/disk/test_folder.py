"""A folder as a disk."""

import os

import pytest

from emu import Machine
from emu.disk import forms, open_disk
from emu.disk.forms import parse_name, safe_name
from tests.emu.dos.typing_at import typed
from tests.support import run

needs_links = pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "hello.bas").write_bytes(b'10 print "hi"\r\n')
    (tmp_path / "secret.txt").write_bytes(b"SECRET\n")
    return tmp_path / "work"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_programs_are_loaded_from_text_and_saved_as_text(folder):
    machine = Machine(disk=folder)
    assert " A 002 HELLO " in typed(machine, "CATALOG\n")
    assert "\nHI\n" in typed(machine, "RUN HELLO\n")
    typed(machine, "20 END\nSAVE HELLO\nSAVE MY GAME\nSAVE OTHER.BAS\n")
    assert files(folder) == dict.fromkeys(
        ["hello.bas", "MY GAME.bas", "OTHER.BAS"], b'10 PRINT "HI"\n20 END\n'
    )
    assert "\nHI\n" in typed(machine, "NEW\nRUN HELLO.BAS\n")


def test_text_files_and_records_outlast_the_machine(folder):
    writing = """10 D$=CHR$(4): PRINT D$"OPEN R,L4": PRINT D$"WRITE R,R2"
20 PRINT "A"CHR$(10)"B"CHR$(0): PRINT D$"CLOSE": END"""
    run(Machine(disk=folder), writing)
    assert files(folder)["R.txt"] == bytes(8) + "A␊B␀\n".encode()
    reading = '10 D$=CHR$(4): PRINT D$"OPEN R,L4": PRINT D$"READ R,R2": INPUT A$: PRINT LEN(A$)'
    assert run(Machine(disk=folder), reading).output == "\x003\n"


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_text_file_from_an_editor_is_read_and_added_to(folder, encoding):
    (folder / "scores.csv").write_bytes("ANN,3\r\nBO,4".encode(encoding))
    listing = """10 D$=CHR$(4): F$="SCORES.CSV": PRINT D$"APPEND"F$: PRINT D$"WRITE"F$: PRINT "CY,5"
20 PRINT D$"OPEN"F$: PRINT D$"READ"F$: INPUT A$,A,B$,B,C$,C: PRINT D$"CLOSE": PRINT A$B$C$;A+B+C"""
    assert run(Machine(disk=folder), listing).text.endswith("ANNBOCY12\n")
    assert files(folder)["scores.csv"] == b"ANN,3\nBO,4\nCY,5\n"


def test_text_that_the_apple_cannot_hold_is_not_rewritten(folder):
    (folder / "notes.txt").write_bytes(before := "café\n".encode())
    listing = '10 D$=CHR$(4): PRINT D$"APPEND NOTES": PRINT D$"WRITE NOTES": PRINT 1: PRINT D$"CLOSE"'
    assert "FILE LOCKED" in run(Machine(disk=folder), listing).output
    assert files(folder)["notes.txt"] == before


def test_a_binary_file_keeps_its_address_in_its_name(folder):
    typed(Machine(disk=folder), "POKE 768,7\nBSAVE CODE,A8192,L9\nBSAVE CODE,A768,L2\n")
    assert {name: data for name, data in files(folder).items() if name != "hello.bas"} == {
        "CODE#060300": b"\7\0"
    }
    assert typed(Machine(disk=folder), "BLOAD CODE\nPRINT PEEK(768)\n").endswith("\n7\n\n]")


def test_renaming_and_locking_keep_a_file_as_it_was_written(folder):
    machine, before = Machine(disk=folder), files(folder)["hello.bas"]
    assert "FILE LOCKED" in typed(machine, "RENAME HELLO,GAME\nLOCK GAME\nDELETE GAME\n")
    assert files(folder) == {"GAME.bas": before}
    assert "*A 002 GAME" in typed(Machine(disk=folder), "CATALOG\n")
    typed(machine, "UNLOCK GAME\nDELETE GAME\n")
    assert files(folder) == {}


def test_neither_rename_nor_init_destroys_a_file(folder):
    machine = Machine(disk=folder)
    typed(machine, "SAVE OTHER\n")
    before = files(folder)
    typed(machine, "RENAME OTHER,HELLO\nINIT HELLO\n")
    assert files(folder) == before
    assert len(machine.take_notes()) == 2


@pytest.mark.parametrize(
    "name", ["A/../../OUT", "A\\..\\..\\OUT", "C:OUT", "CON", "NUL.X", "A.", "A%2FB", "A#060300"]
)
def test_any_name_is_one_plain_file_in_the_folder(folder, name):
    machine = Machine(disk=folder)
    typed(machine, f"10 PRINT 77\nSAVE {name}\n")
    assert len(files(folder)) == 2
    assert sorted(path.name for path in folder.parent.iterdir()) == ["secret.txt", "work"]
    assert not set(safe_name(name)) & set("/\\:")
    assert parse_name(f"{safe_name(name)}.bas")[0] == name
    assert "\n77\n" in typed(Machine(disk=folder), f"RUN {name}\n")


@needs_links
def test_a_link_is_neither_read_nor_written_through(folder):
    for name in ("LINK.txt", "PROGRAM.bas"):
        (folder / name).symlink_to(folder.parent / "secret.txt")
    (folder / "GONE.bas").symlink_to(folder.parent / "new.txt")
    machine = Machine(disk=folder)
    assert "LINK" not in typed(machine, "CATALOG\n")
    output = typed(machine, 'MON I\nEXEC LINK\n10 PRINT CHR$(4)"OPEN LINK"\nRUN\nSAVE PROGRAM\nSAVE GONE\n')
    assert (output.count("I/O ERROR"), "SECRET" in output) == (3, False)
    assert files(folder.parent) == {"secret.txt": b"SECRET\n"}


def test_a_file_edited_from_outside_is_loaded_as_it_is_now(folder):
    machine = Machine(disk=folder)
    typed(machine, "10 PRINT 1\nSAVE P\n")
    saved = machine.snapshot()
    (folder / "P.bas").write_bytes(b"10 PRINT 22\n")
    assert "\n22\n" in typed(machine, "RUN P\n")
    machine.restore(saved)
    machine.run()
    assert files(folder)["P.bas"] == b"10 PRINT 22\n"


def test_saving_over_an_edit_from_outside_keeps_both(folder):
    machine = Machine(disk=folder)
    typed(machine, "LOAD HELLO\n20 END\n")
    (folder / "hello.bas").write_bytes(b"10 REM THEIRS\n")
    typed(machine, "SAVE HELLO\n")
    assert files(folder) == {"hello.bas": b"10 REM THEIRS\n", "hello-2.bas": b'10 PRINT "HI"\n20 END\n'}
    assert "hello-2.bas" in machine.take_notes()[0]


def test_going_back_to_a_snapshot_puts_the_files_back(folder):
    machine, before = Machine(disk=folder), files(folder)
    snapshot = machine.snapshot()
    typed(machine, "SAVE NEW\nDELETE HELLO\n")
    assert list(files(folder)) == ["NEW.bas"]
    machine.restore(snapshot)
    machine.run()
    assert files(folder) == before


def test_without_write_back_the_host_is_untouched(folder):
    disk, before = open_disk(folder), files(folder)
    assert "A 002 NEW" in typed(Machine(disk=disk), "10 END\nSAVE NEW\nDELETE HELLO\nCATALOG\n")
    assert files(folder) == before
    assert disk.is_unsaved
    assert [entry.name for entry in open_disk(disk.to_bytes()).volume.entries()] == ["NEW"]


def test_a_folder_can_be_write_protected_and_can_fill_up(folder):
    assert "WRITE PROTECTED" in typed(Machine(disk=folder, write_protected=True), "SAVE NEW\n")
    listing = '10 D$=CHR$(4): PRINT D$"OPEN R,L9999": PRINT D$"WRITE R,R9999": PRINT 1'
    assert "DISK FULL" in run(Machine(disk=folder), listing).output


def test_an_edit_from_outside_survives_until_it_has_been_loaded(folder):
    machine = Machine(disk=folder)
    typed(machine, "LOAD HELLO\n")
    (folder / "hello.bas").write_bytes(theirs := b"10 REM THEIRS\n")
    machine.disks[0].volume.read(machine.disks[0].file_named("HELLO"))  # as the window does, to look
    output = typed(machine, "SAVE HELLO\nUNLOCK HELLO\nSAVE HELLO\nDELETE HELLO\n")
    assert (output.count("I/O ERROR"), files(folder)["hello.bas"]) == (3, theirs)
    typed(machine, "LOAD HELLO\n20 END\nSAVE HELLO\n")
    assert files(folder)["hello.bas"] == theirs + b"20 END\n"


def test_the_limit_on_files_is_the_same_for_binary_ones(folder, monkeypatch):
    monkeypatch.setattr("emu.disk.overlay.MOST_FILES_WRITTEN", 20)
    machine = Machine(disk=folder)
    result = run(machine, '10 FOR I=1 TO 30: PRINT CHR$(4)"BSAVE F"I",A768,L1": NEXT')
    assert ("DISK FULL" in result.output, machine.variable("I"), len(files(folder))) == (True, 21, 21)


@pytest.mark.parametrize(
    ("file_name", "name"), [("marks.csv", "MARKS.CSV"), ("notes.txt", "NOTES"), ("Log.dat", "LOG.DAT")]
)
@pytest.mark.parametrize("by_renaming", [False, True])
def test_a_file_that_is_deleted_and_written_again_keeps_its_name(folder, file_name, name, by_renaming):
    (folder / file_name).write_bytes(b"OLD\n")
    first = "TEMP" if by_renaming else name
    listing = f"""10 D$=CHR$(4): PRINT D$"DELETE {name}": PRINT D$"OPEN {first}": PRINT D$"WRITE {first}"
20 PRINT "NEW": PRINT D$"CLOSE": IF {int(by_renaming)} THEN PRINT D$"RENAME TEMP,{name}" """
    run(Machine(disk=folder), listing)
    assert (files(folder).keys(), files(folder)[file_name]) == ({"hello.bas", file_name}, b"NEW\n")


def test_text_with_the_high_bit_set_is_read_and_keeps_its_form(folder):
    (folder / "DATA#040000").write_bytes(b"\xc1\xce\xce\x8d")
    listing = """10 D$=CHR$(4): FOR I=1 TO 2: PRINT D$"APPEND DATA": PRINT D$"WRITE DATA": PRINT I: NEXT
20 PRINT D$"OPEN DATA": PRINT D$"READ DATA": INPUT A$,B$: PRINT D$"CLOSE": PRINT A$B$"""
    assert run(Machine(disk=folder), listing).text.endswith("ANN1\n")
    assert files(folder)["DATA#040000"] == b"\xc1\xce\xce\x8d\xb1\x8d\xb2\x8d"


def test_long_names_reach_their_own_files_or_are_refused(folder):
    stem = "my_very_long_program_name_version_"
    for number in (1, 2):
        (folder / f"{stem}{number}.bas").write_text(f"10 PRINT {number}")
    machine = Machine(disk=folder)
    assert "I/O ERROR" in typed(machine, f"DELETE {stem[:30]}\n")
    assert "could mean" in machine.take_notes()[0]
    typed(machine, f"DELETE {stem}2\nSAVE {stem}3\n")
    assert sorted(files(folder)) == [f"{stem.upper()}3.bas", "hello.bas", f"{stem}1.bas"]
    assert "\n1\n" in typed(machine, f"RUN {stem[:30]}ION_1\n")


def test_reading_says_what_the_apple_cannot_hold(folder):
    (folder / "a.bas").write_bytes('# My notes\n10 PRINT "Café"\n'.encode())
    (folder / "words.txt").write_bytes("tea\ncafé\n".encode())
    machine = Machine(disk=folder)
    typed(machine, 'LOAD A\nNEW\n10 PRINT CHR$(4)"OPEN WORDS"\nRUN\n')
    assert [note.split(":")[0] for note in machine.take_notes()] == ["a.bas", "a.bas", "words.txt"]


def test_an_append_writes_only_what_it_adds(folder, monkeypatch):
    listing = '10 D$=CHR$(4): PRINT D$"OPEN T": FOR I=1 TO 9: PRINT D$"APPEND T": PRINT D$"WRITE T"\n'
    converted, convert = [], forms.text_for_host
    monkeypatch.setattr(
        forms, "text_for_host", lambda data, like: converted.append(data) or convert(data, like)
    )
    run(Machine(disk=folder), listing + '20 PRINT I: PRINT D$"CLOSE": NEXT')
    assert (files(folder)["T.txt"], len(b"".join(converted))) == (b"1\n2\n3\n4\n5\n6\n7\n8\n9\n", 18)
