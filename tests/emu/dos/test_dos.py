"""What DOS does beyond the recordings: starting, two drives, snapshots, and what it does not offer."""

import pickle

import pytest

from emu import Machine
from emu.disk import blank_disk, open_disk
from emu.errors import InputError
from tests.emu.disk.making import apple_text, dos_disk, offset, patched
from tests.emu.dos.typing_at import typed
from tests.support import run

PRINTS_A = ("B", bytes.fromhex("a9c1 20edfd 60"), 768)
SPINS = ("B", bytes.fromhex("4c0003"), 768)
RECORDS = """10 D$=CHR$(4): PRINT D$"OPEN R,L30": FOR I=0 TO 20: PRINT D$"WRITE R,R"I*9: PRINT "ITEM "I: NEXT
20 FOR I=0 TO 20: PRINT D$"READ R,R"I*9: INPUT A$: PRINT A$: NEXT: PRINT D$"CLOSE": PRINT D$"CATALOG"
"""


def booted(machine, files, greeting="", file=None, seed=None):
    machine.insert(open_disk(dos_disk(files, greeting), "game.dsk"))
    machine.boot(file, seed)
    return machine.run(5)


def names(disk):
    return [entry.name for entry in disk.volume.entries()]


def test_a_disk_starts_with_the_greeting_that_it_names(machine):
    result = booted(machine, {"HELLO": "10 PRINT 1", "MENU": '10 PRINT CHR$(4)"OPEN F": PRINT 2'}, "MENU")
    assert (result.stop, result.output, result.screen[0]) == ("end", "2\n", "2")


def test_a_named_file_is_found_in_any_case_and_takes_a_seed(machine):
    listing = "10 PRINT RND(1)"
    assert (
        booted(machine, {"DICE": listing}, file="dice", seed=5).output
        == run(Machine(), listing, seed=5).output
    )


@pytest.mark.parametrize(
    ("greeting", "output"), [(PRINTS_A, "A"), (("T", apple_text("PRINT 6*7\n")), "\n]\n42\n")]
)
def test_a_greeting_may_be_machine_code_or_keys(machine, greeting, output):
    result = booted(machine, {"GO": greeting}, "GO")
    assert (result.stop, result.output) == ("end", output)


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"P": "10 END"}, "no greeting"), ({"P": "10 END", "HELLO": ("I", b"\5\1\0\x51\1")}, "Integer BASIC")],
)
def test_with_no_greeting_to_run_the_catalog_is_shown(machine, files, cause):
    result = booted(machine, files)
    assert (result.stop, result.screen[2], result.screen[4]) == ("end", "DISK VOLUME 254", " A 002 P")
    assert cause in machine.take_notes()[0]


def test_a_damaged_greeting_gives_the_catalog_and_the_cause(machine):
    machine.insert(open_disk(patched(dos_disk({"HELLO": "10 END"}), offset(18, 15) + 12, [99])))
    machine.boot()
    assert " A 002 HELLO" in machine.run().screen
    assert "out of range" in machine.take_notes()[0]


def test_the_user_is_told_of_a_file_that_was_written_and_left_open(apple):
    run(apple, '10 D$=CHR$(4): PRINT D$"OPEN F": PRINT D$"WRITE F": PRINT 1: PRINT D$')
    assert "F is still open" in apple.take_notes()[0]


def test_a_file_that_cannot_be_started_is_refused_with_those_that_can(machine):
    with pytest.raises(InputError, match=r"no file named Q; .* programs: P"):
        booted(machine, {"P": "10 END"}, file="Q")


@pytest.mark.parametrize("keys", ["PR#6\n", "CALL -14848\n"])
def test_slot_6_starts_the_disk_again(machine, keys):
    booted(machine, {"HELLO": "10 PRINT PEEK(116)"})
    assert "\n150\n" in typed(machine, f"NEW\nMAXFILES 9\n{keys}")


def test_starting_stops_machine_code_that_a_command_began(machine):
    assert booted(machine, {"HELLO": SPINS, "P": "10 PRINT 7"}).stop == "limit"
    machine.boot("P")
    assert machine.run().output == "7\n"


def test_reset_leaves_dos_connected_and_ends_an_exec_file(machine):
    assert booted(machine, {"HELLO": ("T", apple_text("EXEC HELLO\n"))}).stop == "limit"
    machine.reset()
    assert "T 002 HELLO" in typed(machine, "CATALOG\n")


def test_a_disk_can_come_to_a_running_machine_which_keeps_its_program(machine):
    run(machine, "10 GOTO 10", max_seconds=0.1)
    before, disk = machine.snapshot(), blank_disk()
    machine.insert(disk)
    assert typed(machine, "SAVE KEPT\nPRINT PEEK(116)\n").endswith("150\n\n]")
    assert names(disk) == ["KEPT"]
    after = machine.snapshot()
    machine.restore(before)
    assert (machine.disks, names(disk)) == ([], [])
    assert run(machine, '10 PRINT CHR$(4)"CATALOG"').output == "\4CATALOG\n"
    machine.restore(after)
    assert "KEPT" in typed(machine, "CATALOG\n")


def test_swapping_disks_leaves_the_program_running_and_can_be_undone(apple):
    first, second = apple.disks[0], blank_disk()
    run(apple, '10 PRINT CHR$(4)"SAVE A": INPUT A$: PRINT CHR$(4)"SAVE B"')
    before = apple.snapshot()
    apple.insert(second)
    typed(apple, "\n")
    assert (names(first), names(second)) == (["A"], ["B"])
    apple.restore(before)
    typed(apple, "\n")
    assert (names(first), names(second)) == (["A", "B"], [])


def test_a_file_is_copied_between_two_drives(apple):
    apple.insert(open_disk(dos_disk({"F": ("T", apple_text("ONE\n"))})), drive=2)
    listing = """10 D$=CHR$(4): PRINT D$"OPEN F,D2": PRINT D$"OPEN G,D1": PRINT D$"READ F": INPUT A$
    20 PRINT D$"WRITE G": PRINT A$A$: PRINT D$"CLOSE"
    """
    run(apple, listing.replace("    ", ""))
    volume = apple.disks[0].volume
    assert volume.read(volume.find("G")).data == apple_text("ONEONE\n")


def test_no_result_depends_on_where_a_run_is_cut_and_restored(apple):
    fresh = apple.snapshot()
    whole = run(apple, RECORDS)
    image, ram = apple.disks[0].to_bytes(), apple.ram
    apple.restore(fresh)
    result = run(apple, RECORDS, max_seconds=0.004)
    output = result.output
    while result.stop == "limit":
        snapshot = pickle.dumps(apple.snapshot())
        apple.run(0.01)
        apple.restore(pickle.loads(snapshot))
        result = apple.run(0.004)
        output += result.output
    assert "ITEM 20" in output
    assert (output, result.cycles, apple.disks[0].to_bytes()) == (whole.output, whole.cycles, image)
    assert apple.ram[0x200:] == ram[0x200:]


def test_a_call_into_dos_that_is_not_offered_is_named(apple):
    assert run(apple, "10 CALL 44000").stop == "error"
    assert "$ABE0 (CALL 44000)" in apple.take_notes()[0]
    assert "DISK VOLUME" in typed(apple, "CATALOG\n")


def test_a_program_may_put_its_own_code_where_dos_would_be(apple):
    assert (
        run(apple, "10 POKE 44000,230: POKE 44001,6: POKE 44002,96: CALL 44000: PRINT PEEK(6)").output
        == "1\n"
    )


def test_a_damaged_catalog_is_listed_as_far_as_it_goes(machine):
    image = dos_disk({f"P{number}": "10 END" for number in range(7)})
    machine.insert(open_disk(patched(image, offset(17, 15) + 1, [17, 15])))
    output = typed(machine, "CATALOG\n")
    assert output.count("A 002 P6") == 1
    assert output.endswith("I/O ERROR\n\n]")
    assert "circle" in machine.take_notes()[0]


def test_a_program_too_large_for_dos_is_refused_and_kept():
    machine = Machine()
    listing = "".join(f"{number} REM{'X' * 200}\n" for number in range(190))
    machine.load(listing)
    with pytest.raises(InputError, match="too large"):
        machine.insert(blank_disk())
    assert (len(machine.program), machine.disks) == (190, [])
    with pytest.raises(InputError, match="too large"):
        Machine(disk=blank_disk()).load(listing)


def test_the_printer_is_a_true_handler_behind_dos(tmp_path):
    machine = Machine(disk=blank_disk(), printer=tmp_path / "paper.txt")
    result = run(
        machine, '10 D$=CHR$(4): PRINT D$"PR#1": PRINT "A": PRINT D$"CATALOG": PRINT D$"PR#0": PRINT "B"'
    )
    assert result.output == "B\n"
    assert (tmp_path / "paper.txt").read_text(encoding="ascii") == "A\n\n\nDISK VOLUME 254\n\n"


@pytest.mark.parametrize(
    "keys", ["CATALOG\n", "RUN GAME\n", "BLOAD PIC\n", 'PRINT CHR$(4)"CATALOG"\n', "SAVE P\n"]
)
def test_with_no_disk_a_disk_command_gets_advice(machine, keys):
    typed(machine, keys)
    assert "--disk" in machine.take_notes()[0]


def test_with_no_disk_a_variable_named_like_a_command_gets_none(machine):
    typed(machine, "LOCKED = 1\nRUN 10\n")
    assert machine.take_notes() == []


def test_load_closes_the_open_files(apple):
    typed(apple, '10 PRINT CHR$(4)"OPEN F": PRINT CHR$(4)"WRITE F": PRINT "KEPT"\nSAVE P\nRUN\nLOAD P\n')
    volume = apple.disks[0].volume
    file = next(each for each in volume.entries() if each.name == "F")
    assert volume.read(file).data.startswith(apple_text("KEPT\n"))


def test_run_relinks_a_program_that_loads_at_another_address(machine):
    moves = '10 POKE 104,64: POKE 16384,0: PRINT CHR$(4)"RUN HIGH"'
    result = booted(machine, {"HELLO": moves, "HIGH": "10 GOTO 30\n20 END\n30 PRINT 30"}, "HELLO")
    assert (result.stop, result.output.split()) == ("end", ["30"])
