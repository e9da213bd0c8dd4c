"""ProDOS's commands. The catalog's layout and the errors are as BASIC.SYSTEM was seen to give them."""

import pytest

from emu.disk import blank_disk, open_disk
from tests.emu.dos.samples import PRODOS
from tests.emu.dos.typing_at import typed
from tests.support import run


@pytest.fixture
def prodos(machine):
    machine.insert(open_disk(PRODOS))
    return machine


def output_of(machine, statements, keys=""):
    return run(machine, f"1 D$=CHR$(4)\n10 {statements}", keys).output


def test_a_disk_starts_with_startup_which_runs_a_path(prodos):
    prodos.boot()
    assert prodos.run().output == "FIRST\n\nTEN\nTWENTY\n"


def test_a_program_in_a_folder_finds_its_own_files_there(prodos):
    prodos.boot("games/local")
    assert prodos.run().output == "\nTWENTY\n"


def test_cat_and_catalog_are_laid_out_as_prodos_has_them(prodos):
    assert [row.rstrip() for row in output_of(prodos, 'PRINT D$"CAT GAMES/DEEP"').split("\n")] == [
        *["", "DEEP", "", " NAME           TYPE  BLOCKS  MODIFIED", ""],
        *[" LAST            BAS       1   9-FEB-84", ""],
        *["BLOCKS FREE:  250     BLOCKS USED:   30", "", ""],
    ]
    rows = output_of(prodos, 'PRINT D$"CATALOG"').split("\n")
    assert " CODE            BIN       1   9-FEB-84 13:05  <NO DATE>              6 A=$0300" in rows


@pytest.mark.parametrize(
    ("statements", "output"),
    [
        ('PRINT D$"PREFIX": INPUT P$: PRINT P$', "/TEST/\n"),
        ('PRINT D$"PREFIX GAMES": PRINT D$"PREFIX": INPUT P$: PRINT P$', "/TEST/GAMES/\n"),
        ('PRINT D$"PREFIX GAMES": PRINT D$"-/TEST/CODE"', "A"),
        ('PRINT D$"OPEN NOTES": PRINT D$"READ NOTES,F1": INPUT A$: PRINT D$"CLOSE": PRINT A$', "two\n"),
        ('PRINT D$"OPEN NOTES": PRINT D$"READ NOTES": GET A$: PRINT A$: GET A$: PRINT D$"CLOSE"', "O\n"),
        (
            'PRINT D$"OPEN RECORDS": PRINT D$"READ RECORDS,R2": INPUT A$,B$: PRINT D$"CLOSE": PRINT A$B$',
            "BC\n",
        ),
        ('PRINT D$"BLOAD CODE,A8192,B1,L1": PRINT PEEK(8192)" "PEEK(8193)" "PEEK(48840)', "193 0 1\n"),
        ('PRINT D$"BLOAD NOTES,TTXT,A$2000": PRINT CHR$(PEEK(8192))', "O\n"),
        (
            'PRINT D$"OPEN GAMES,TDIR": PRINT D$"READ GAMES": INPUT A$,A$,A$,A$: PRINT LEFT$(A$,5);LEN(A$)',
            " DICE79\n",
        ),
        ('POKE 768,96: PRINT D$"PR#A$300": PRINT "LOST": PRINT D$"PR#0": PRINT "SEEN"', "SEEN\n"),
        ('PRINT D$"FRE": PRINT PEEK(48896)', "76\n"),
    ],
)
def test_a_command_works(prodos, statements, output):
    assert output_of(prodos, statements) == output


@pytest.mark.parametrize(
    ("statements", "output"),
    [
        ('PRINT "A";: PRINT D$"-CODE"', "AA"),
        ('GET K$: PRINT D$"-CODE"', "A"),
        ('IF 1 THEN PRINT D$+"-"+"CODE"', "A"),
        ('PRINT CHR$(13)+D$"-CODE"', "\n\4-CODE\n"),
        ('PRINT CHR$(13);D$;"-CODE"', "\n\4-CODE\n"),
    ],
)
def test_ctrl_d_counts_only_as_the_first_thing_that_a_print_prints(prodos, statements, output):
    assert output_of(prodos, statements, "K") == output


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("LOAD NONE", 6),
        ("LOAD /OTHER/STARTUP", 6),
        ("CAT,D2", 3),
        ("LOAD STARTUP,A1", 11),
        ("BLOAD STARTUP", 13),
        ("MAXFILES 1", 16),
        ("READ NOTES", 18),
        ("SAVE NOTES", 13),
    ],
)
def test_an_error_has_prodos_code(prodos, command, code):
    assert output_of(prodos, f'ONERR GOTO 20\n15 PRINT D$"{command}"\n20 PRINT PEEK(222)') == f"{code}\n"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("BYE\n", "only ends the program"),
        ("-TOOL.SYSTEM\n", "real ProDOS"),
        ("CALL 48896\n", "machine language interface"),
    ],
)
def test_what_is_not_offered_is_said_plainly(prodos, keys, said):
    typed(prodos, keys)
    assert said in prodos.take_notes()[0]


def test_a_typed_goto_counts_as_a_running_program(prodos):
    assert typed(prodos, '10 PRINT CHR$(4)"OPEN NOTES": PRINT "OK"\nGOTO 10\n').endswith("\nOK\n\n]")


@pytest.mark.parametrize("command", ["APPEND", "OPEN"])
def test_a_command_for_text_refuses_a_binary_file(prodos, command):
    statements = f'ONERR GOTO 20\n15 PRINT D$"{command} CODE": END\n20 PRINT PEEK (222)'
    assert output_of(prodos, statements).split() == ["13"]


def test_the_prefix_can_be_read_while_a_dos_disk_is_the_current_one(prodos):
    prodos.insert(blank_disk(), 2)
    assert output_of(prodos, 'PRINT D$"SAVE P,D2": PRINT D$"PREFIX": INPUT P$: PRINT P$') == "/DOS/\n"


def test_a_program_that_an_exec_file_starts_can_delete_that_file(prodos):
    writing = 'PRINT D$"APPEND GO": PRINT "RUN 20": PRINT D$"CLOSE": PRINT D$"EXEC GO": END'
    assert "GONE" in output_of(prodos, f'{writing}\n20 PRINT CHR$(4)"DELETE GO": PRINT "GONE"')
