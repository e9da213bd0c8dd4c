"""The printer, and the cards and cassette that the machine lacks."""

import pytest

from emu import InputError, Machine
from tests.support import run


@pytest.fixture
def paper(tmp_path):
    return tmp_path / "paper.txt"


@pytest.fixture
def printing(rom_or_none, paper):
    return Machine(rom_or_none, printer=paper)


def test_what_is_printed_to_slot_1_goes_to_the_file_and_not_the_screen(printing, paper):
    result = run(printing, '10 PR#1: PRINT "TO THE PAPER": PR#0: PRINT "BACK ON SCREEN"')
    assert (result.output, result.screen[0]) == ("BACK ON SCREEN\n", "BACK ON SCREEN")
    assert paper.read_bytes() == b"TO THE PAPER\n"


def test_a_page_is_laid_out_as_the_screen_is_but_may_be_wider(printing, paper):
    run(
        printing, '10 PR#1: PRINT CHR$(9)"80N";: PRINT 1,2: PRINT "A";TAB(50);"B": INVERSE: PRINT "1?";: PR#0'
    )
    assert paper.read_text().split("\n") == ["1".ljust(16) + "2", "A".ljust(49) + "B", "1?"]


def test_a_listing_on_paper_loads_again(printing, paper):
    printing.load('10 PRINT "THE QUICK BROWN FOX": PRINT "JUMPS OVER THE LAZY DOG"\n20 GOTO 10')
    program = printing.program
    printing.type("PR#1: LIST: PR#0\n")
    assert printing.run().stop == "end"
    printing.load(paper)
    assert printing.program == program


def test_going_back_to_a_snapshot_takes_back_what_was_printed(printing, paper):
    run(printing, '10 PR#1: PRINT "ONE": GET K$: PRINT K$')
    before = printing.snapshot()
    for key in "AB":
        printing.restore(before)
        printing.type(key)
        printing.run()
        assert paper.read_text() == f"ONE\n{key}\n"


def test_an_old_file_is_replaced_only_once_the_machine_runs(paper):
    paper.write_text("OLD")
    machine = Machine(printer=str(paper))
    assert paper.read_text() == "OLD"
    run(machine, "10 END")
    assert paper.read_text() == ""


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot write .*missing"):
        run(Machine(printer=tmp_path / "missing" / "paper.txt"), "10 PR#1: PRINT")


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ('PR#1: PRINT "A"', "--printer"),
        ('PR#3: PRINT "A"', "80-column card"),
        ("IN#2: GET A$", "card in slot 2"),
        ("CALL -14848", "--disk"),
        *((word, "no tape") for word in ("SAVE", "LOAD", "SHLOAD", "DIM A(1): STORE A")),
    ],
)
def test_what_is_not_plugged_in_stops_the_program_and_is_named(machine, statements, words):
    result = run(machine, f"10 ONERR GOTO 30\n20 {statements}\n30 END")
    assert (result.stop, result.output) == ("error", "")
    (note,) = machine.take_notes()
    assert note.startswith("in line 20, the program needs")
    assert words in note
    machine.type("PRINT 6*7\n")
    assert "42" in machine.run().output
