import random
import re
import subprocess
import sys

import pytest

from emu import Machine
from emu.applesoft.memory import ARRAYS, FREE_SPACE, PROGRAM, VARIABLES, set_word
from emu.applesoft.tokens import tokenize
from emu.inspector.board import HELP, Board
from emu.inspector.layout import FULL
from emu.inspector.panel import Bar, Panel
from emu.inspector.processor import COPIED_FROM_ROM, instructions
from emu.inspector.sheet import Ink, Meter, width_of
from tests.emu.inspector.programs import BUSY, cell_of, inked, play, play_until, press, started, text, text_of
from tests.support import ROOT, recordings

LONG = "\n".join(f"{number} A = {number}" for number in range(1, 101)) + "\n200 GET K$"


def stepped(machine, listing, steps, panel=None):
    """A board with so many statements done, each looked at."""
    board = Board(started(machine, listing), panel)
    for _ in range(steps + 1):
        board.press("F8")
        play_until(lambda: board.transport.paused, board.transport)
        board.look()
    return board


def click(board, words, right=False):
    board.click(*cell_of(board.look(), words), right=right)
    board.release()
    return text(board.look())


def view(board):
    return [text_of(row) for row in board.look()[-1].rows if row]


def assert_fits(sheet):
    for block in sheet:
        for row in block.rows:
            assert width_of(row) <= block.width, text_of(row)


def test_the_logic_needs_no_pygame():
    code = "import sys, emu.inspector.board; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_the_help_fits_one_page():
    assert len(HELP.split("\n")) <= 19
    assert max(map(len, HELP.split("\n"))) <= 40


@pytest.mark.parametrize(
    ("steps", "lit"), [(0, 'A$="X:Y"'), (1, "IF 1 THEN B=2"), (2, "REM A:B"), (3, "PRINT TAB(3);-1")]
)
def test_the_coming_statement_is_lit(machine, steps, lit):
    board = stepped(machine, '10 A$ = "X:Y": IF 1 THEN B = 2: REM A:B\n20 PRINT TAB( 3); - 1', steps)
    assert inked(board.look(), Ink.LIT) == [lit]


def test_the_listing_on_show_says_what_the_program_does():
    machine = Machine()
    machine.load(ROOT / "basic" / "undercut.bas")
    board, rows = Board(machine), []
    for _ in range(200):
        block = board.look()[3]
        rows.append(block.rows[0])
        board.scroll(block.column, block.top, 1)
        if block.shown[1] == 1:
            break
    shown = "".join(map(text_of, [*rows, *block.rows[1:]]))
    assert shown.replace(" ", "") == "".join(map(str, machine.program)).replace(" ", "")


def test_the_listing_follows_the_program_until_it_is_scrolled(machine):
    board = Board(started(machine, LONG))
    play(board.transport, 1)
    sheet = board.look()
    assert inked(sheet, Ink.LIT) == ["GET K$"]
    assert "Line 200 is waiting for a key" in text(sheet)
    board.scroll(*cell_of(sheet, "GET K$"), -500)
    for _ in range(200):
        assert "  1 A=1\n" in text(board.look())
    board.press("F7")
    assert inked(board.look(), Ink.LIT) == ["GET K$"]


def test_a_click_on_a_line_sets_a_breakpoint(machine):
    board = Board(started(machine, LONG))
    click(board, "A=7")
    assert inked(board.look(), Ink.BREAKPOINT) == ["7"]
    play(board.transport, 0.2)
    assert "Paused in line 7" in text(board.look())
    assert machine.variable("A") == 6


def test_the_buttons_do_what_their_keys_do(machine):
    board = stepped(machine, LONG, 3)
    assert "Paused in line 5" in click(board, "F8 Step")
    assert "Paused in line 4" in click(board, "F7 Back")
    assert "Paused in line 1" in click(board, "-1s")
    assert "Replaying" in click(board, "F5 Go on")
    assert "F6 2/s" in click(board, "F6 Slow")


def test_dragging_along_the_history_bar_moves_through_time(machine):
    board = stepped(machine, LONG, 40)
    left, row = cell_of(board.look(), "####")
    board.click(left + 13, row)
    assert 15 < machine.variable("A") < 25
    board.drag(-9)
    assert machine.variable("A") == 0
    board.drag(999)
    assert machine.variable("A") == 40
    board.release()
    assert not board.drag(0)


def test_only_what_the_last_step_changed_is_lit_in_either_direction(machine):
    board = stepped(machine, '10 A = 1:B% = - 2:C$ = "HI": DIM D(2,3):D(1,2) = .5:A = 7: END', 3)
    assert inked(board.look(), Ink.CHANGED) == ['C$="HI"']
    assert "B%=-2" in text(board.look())
    for key, changed in [("F8", "D(2,3)"), ("F8", "D(1,2)=.5"), ("F8", "A=7"), ("F7", "A=1")]:
        board.press(key)
        assert inked(board.look(), Ink.CHANGED) == [changed]


def test_all_that_a_long_statement_changed_is_lit_when_it_ends(machine):
    board = stepped(machine, "10 GET A$,B$: END", 0)
    board.press("F8")
    for key in "XY":
        press(board.transport, key)
        play(board.transport, 0.2)
        board.look()
    assert inked(board.look(), Ink.CHANGED) == ['A$="X"B$="Y"']


def test_a_string_that_is_only_moved_has_not_changed(machine):
    board = stepped(machine, '10 A$ = "A" + "B":A$ = A$ + "C":X = FRE (0) * 0: END', 3)
    assert inked(board.look(), Ink.CHANGED) == ["X=0"]


def test_an_array_opens_at_the_element_that_changed(machine):
    board = stepped(machine, "10 DIM P(5,5,5):P(3,4,5) = 1.5: END", 2)
    click(board, "Array")
    assert view(board)[0] == "DIM P(5,5,5) takes 1080 bytes"
    assert "P(3,4,4)=0         P(3,4,5)=1.5" in view(board)
    click(board, "P(3,4,4)=0")
    assert view(board)[0].startswith("P(3,4,4)=0 at $")


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        ("-1.23456789E-20", "-1..E-20"),
        ("1/3", ".333333.."),
        ("-123456789", "-1..E+08"),
        ("123456789", "123456789"),
    ],
)
def test_a_number_too_long_for_its_place_loses_digits_and_not_its_size(machine, number, shown):
    board = stepped(machine, f"10 DIM P(1,1,1):P(0,0,0) = {number}: END", 2)
    click(board, "Array")
    assert view(board)[1].split()[0] == f"P(0,0,0)={shown}"


def test_a_breakpoint_lights_what_changed_on_the_way_to_it(machine):
    board = Board(started(machine, "10 A = 1: GET K$:B = 2:C = 3\n20 END"))
    board.transport.toggle_breakpoint(20)
    for _ in range(60):
        play(board.transport, 1 / 60)
        board.look()
    press(board.transport, "K")
    play_until(lambda: board.look() and board.transport.paused, board.transport, 500)
    assert inked(board.look(), Ink.CHANGED) == ['K$="K"B=2C=3']


def test_open_loops_and_gosubs_are_listed_outermost_first(machine):
    board = stepped(machine, "10 FOR I = 1 TO 3: GOSUB 20\n20 FOR J = 9 TO 0 STEP - 2.5: NEXT", 4)
    assert view(board)[1:] == [
        "   10 FOR I=1 TO 3",
        "      I is now 1. It counts to 3.",
        "   10 GOSUB, waiting for its RETURN",
        "   20 FOR J=9 TO 0 STEP -2.5",
        "      J is now 6.5. It counts to 0,",
        "      in steps of -2.5.",
    ]
    assert "FOR I > GOSUB > FOR J" in text(board.look())


def test_a_loop_is_shown_by_its_own_for_statement_among_several_in_a_line(machine):
    board = stepped(machine, "10 N = 2: FOR Q = 7 TO 7: NEXT : FOR Q = 1 TO N * 2: NEXT : END", 7)
    assert view(board)[1:] == ["   10 FOR Q=1 TO N*2", "      Q is now 4. It counts to 4."]


def test_step_over_runs_a_whole_subroutine_unless_it_has_a_breakpoint(machine):
    listing = (
        "10 GOSUB 30\n20 GOSUB 30: END\n30 GOSUB 40: RETURN\n40 FOR I = 1 TO 99:N = N + 1: NEXT : RETURN"
    )
    board = stepped(machine, listing, 0)
    click(board, "Step over")
    play_until(lambda: board.transport.paused, board.transport)
    assert (machine.engine.position().line, machine.variable("N")) == (20, 99)
    board.transport.toggle_breakpoint(40)
    board.press("Ctrl-F7")
    assert "Paused in line 40" in text(board.look())
    board.press("Ctrl-F7")
    assert inked(board.look(), Ink.LIT) == ["N=N+1"]


def variable_names(board):
    return re.findall(r"([A-Z]\w?\$?)[=(]", text(board.look()[5:6]))


def test_the_variables_of_the_game_come_before_those_that_its_title_left(machine):
    started(machine, ROOT / "basic" / "undercut.bas", " 1234512345").run()
    names = variable_names(Board(machine))
    assert names[:12] == ["A$", "X", "R", "A", "S1", "S2", "LM", "HM", "B", "P1", "P2", "PX"]
    assert "B$" in names[12:]


def test_a_variable_keeps_its_place_for_a_second_after_its_last_use(machine):
    board = stepped(machine, '10 OLD = 1\n20 K$ = "OL": GET K$: GOTO 20: REM OLD', 2)
    assert variable_names(board) == ["OL", "K$"]
    board.press("F5")
    play(board.transport, 1.5)
    press(board.transport, "A")
    play(board.transport, 0.1)
    assert variable_names(board) == ["K$", "OL"]


@pytest.mark.parametrize("address", ["1025", "$401", "0401", "0x401", "-64511", "10x\b25"])
def test_an_address_can_be_typed_to_see_its_byte(machine, address):
    board = stepped(machine, "10 POKE 1025,193: END", 1)
    assert not board.type("1")
    click(board, "RAM")
    click(board, "Go to address")
    assert all(map(board.type, f"{address}\r"))
    assert view(board)[0].startswith("PEEK(1025) is 193")
    assert view(board)[1].startswith("0400 A0 C1")
    assert "C1" in inked(board.look(), Ink.PRESSED)
    assert not board.type("1")


@pytest.mark.parametrize(
    ("address", "complaint"),
    [("hello", "not an address"), ("-16384", "0 to 49151"), ("9" * 99, "0 to 49151")],
)
def test_a_bad_address_is_asked_for_again_until_esc(machine, address, complaint):
    board = stepped(machine, "10 END", 0)
    board.press("Ctrl-F6")
    assert all(map(board.type, f"{address}\r"))
    assert complaint in text(board.look())
    assert board.type("\x1b")
    assert view(board)[0].startswith("Loops")


def test_the_projector_shows_only_the_panel_or_else_the_variables(machine):
    panel = Panel("Mind", lambda reveal: ["Words that are too long for one row", Bar("1", 0.5, "2.5")])
    board = stepped(machine, "10 N = 7: END", 1, panel)
    assert "N=7" not in click(board, "Projector")
    assert view(board) == ["Words that are too", "long for one row", f"1 {'#' * 16} 2.5"]
    assert "N=7" in click(board, "Projector")
    plain = Board(machine)
    click(plain, "Projector")
    assert view(plain) == ["N=7"]


def test_a_right_click_shows_the_bytes_of_a_line(machine):
    board = stepped(machine, "10 END\n300 PRINT 1+A", 0)
    click(board, "PRINT", right=True)
    assert tokenize(b"PRINT 1+A").hex(" ") == "ba 31 c8 41"
    assert [row.split() for row in view(board)] == [
        ["Line", "300:", "9", "bytes", "at", "$0807"],
        ["10", "08", "2C", "01", "BA", "31", "C8", "41", "00"],
        ["next:$0810", "300", "PRINT", "1", "+", "A", "end"],
    ]
    assert not board.transport.breakpoints


def test_scrolling_a_long_lines_bytes_keeps_each_over_its_meaning(machine):
    board = stepped(machine, f'10 PRINT "{"Z" * 200}"', 0)
    click(board, "Bytes")
    for rows in 1, 2, 3, 99:
        board.scroll(*cell_of(board.look(), "Line 10"), rows)
        assert view(board)[1].split()[-1] == "5A"
    assert view(board)[-1].endswith("end")


@pytest.mark.parametrize(
    ("statement", "entry", "facts"),
    [
        ("X = - .1", "X=", ["58 00 7D CC CC CC CD", "sign: -", "2^(125-128)", "-0.10000000000582076609"]),
        ("X = 0", "X=", ["means zero"]),
        ("N% = - 2", "N%=", ["CE 80 FF FE", "255 x 256 + 254 - 65536 = -2"]),
        ('S$ = "HI"', "S$=", ["length:2 at:$0809", "in the program", "48 49 H I"]),
        ('S$ = "H" + "I"', "S$=", ["length:2 at:$BFFE", "in string space"]),
        ("DEF FN F(Q) = Q", "FN F", ["formula parameter"]),
    ],
)
def test_a_click_on_a_variable_explains_its_bytes(machine, statement, entry, facts):
    board = stepped(machine, f"10 {statement}\n20 END", 1)
    board.click(*cell_of(board.look()[5:], entry))
    words = " ".join(" ".join(view(board)).split())
    assert [fact for fact in facts if fact not in words] == []
    board.press("F7")
    assert "does not exist" in view(board)[0]


def test_the_latch_shows_wait_and_get_at_work(machine):
    board = stepped(machine, "10 WAIT - 16384,128: GET A$: END", 0)
    assert "No key is waiting" in click(board, "Keys")
    press(board.transport, "3")
    board.press("F8")
    assert view(board)[1:3] == [" 1    0 1 1 0 0 1 1  = 179 = $B3", "128 + 51, the code of 3"]
    board.press("F8")
    assert view(board)[1] == " 0    0 1 1 0 0 1 1  = 51 = $33"


def test_looking_at_the_latch_draws_no_key_from_the_script(machine):
    board = stepped(machine, "10 END", 0)
    machine.type("A\n")
    assert "Typed ahead: A Return" in click(board, "Keys")
    assert machine.bus.keyboard.latch < 128


def test_the_map_gives_each_parts_size_and_leads_to_its_bytes(machine):
    board = stepped(machine, '10 A$ = "H" + "I": DIM B(9): PRINT "APPLE": END', 3)
    click(board, "RAM")
    sizes = {row[6:15].strip(): int(row[15:21]) for row in view(board)[1:]}
    assert (sizes["Variables"], sizes["Arrays"], sizes["Strings"]) == (7, 57, 2)
    assert sum(sizes.values()) == 0xC000 - 1  # all but the zero before the program
    click(board, "Text page")
    assert view(board)[1] == "0400 C1 D0 D0 CC C5 A0 A0 A0 APPLE"


@pytest.mark.parametrize(("extent", "name"), [(10, "Hi-res"), (2000, "OVERLAP!")])
def test_the_map_warns_when_the_hi_res_page_lies_over_the_programs_data(machine, extent, name):
    board = stepped(machine, f"10 DIM A({extent}): POKE 230,32: END", 2)
    click(board, "RAM")
    assert view(board)[-1].startswith(f"$2000 {name}")


def test_the_monitors_prompt_is_named_and_no_statement_is_lit_there(machine):
    board = Board(started(machine, "10 CALL - 151"))
    play(board.transport, 0.5)
    assert "Waiting at the Monitor's * prompt" in text(board.look())
    assert inked(board.look(), Ink.LIT) == []
    board.transport.apply(lambda machine: machine.type("300:4C 00 03\n300G\n"))
    play(board.transport, 0.5)
    assert "machine code" in text(board.look())
    board.transport.apply(Machine.reset)
    play(board.transport, 0.5)
    assert "Waiting at BASIC's ] prompt" in text(board.look())


def test_the_programs_machine_code_is_disassembled(machine):
    board = stepped(machine, "10 POKE 768,169: POKE 769,200: POKE 770,96: CALL 768", 3)
    click(board, "6502")
    click(board, "One instruction")
    board.press("Ctrl-F8")
    assert view(board)[1].startswith("PC=0302  A=C8")
    assert view(board)[3:5] == ["0300  A9 C8     LDA #$C8", "0302  60        RTS"]
    assert "RTS" in inked(board.look(), Ink.LIT)
    assert any(flags.startswith("N") for flags in inked(board.look(), Ink.PRESSED))


@pytest.mark.parametrize("start", [0xA0, 0xB1, 0xB7, 0xBFF0, 0xD000, 0xFFFF])
def test_disassembly_never_reaches_the_rom_or_its_copy_in_the_zero_page(start):
    found = [at + n for at, data, _ in instructions(b"\xad" * 0x10000, start) for n in range(len(data))]
    assert bool(found) == (start in (0xA0, 0xBFF0))
    assert not [at for at in found if at >= 0xC000 or at in COPIED_FROM_ROM]


def test_no_view_shows_a_byte_of_the_rom(rom):
    machine = Machine(rom)
    board = stepped(machine, '10 A$ = "ABCD":V = PEEK (105) + 256 * PEEK (106): POKE V + 4,224: END', 3)
    assert "code in the ROM" in click(board, "6502")
    board.click(*cell_of(board.look()[5:], "A$="))
    assert view(board)[-2] == "00 00 00 00"
    click(board, "RAM")
    click(board, "Zero page")
    board.scroll(*cell_of(board.look(), "Go to"), COPIED_FROM_ROM.start // 8)
    assert view(board)[2].startswith("00B8 -- -- -- -- -- -- -- --")
    board.scroll(*cell_of(board.look(), "Go to"), 99999)
    assert view(board)[-1].startswith("BFF8")


def test_a_panel_is_the_first_view_and_draws_text_and_bars(machine):
    panel = Panel("Mind", lambda reveal: ["told" if reveal else "kept", Bar("1", 0.25, "2.5", lit=True)])
    board = stepped(machine, "10 END", 0, panel)
    assert view(board) == ["kept", f"1 {'#' * 31} 2.5"]
    assert board.look()[-1].rows[1][2] == Meter(31, 0, 0.25, Ink.LIT)
    click(board, "Reveal")
    assert view(board)[0] == "told"


def test_a_secret_shows_nowhere_until_it_is_revealed(machine):
    listing = "10 P(1) = 700 + 77:W$ = CHR$ (81) + CHR$ (81): FOR A = 700 + 77 TO 900\n20 END"
    beginning = started(machine, listing).snapshot()

    def everything(reveal):
        machine.restore(beginning)
        board = stepped(machine, listing, 3, Panel("Mind", lambda reveal: [], ["A", "P", "W$"]))
        if reveal:
            board.press("Shift-F6")
        seen = [click(board, tab) for tab in ("Loops", "Array")]
        board.click(*cell_of(board.look()[5:], "A="))
        seen.append(text(board.look()))
        for region in "Variables", "Arrays", "Strings":
            click(board, "RAM")
            seen.append(click(board, region))
        return " ".join("".join(seen).split())

    kept, told = everything(reveal=False), everything(reveal=True)
    for sign in "A=777", "P(1)=777", "8A 42 40", "QQ", "51 51":
        assert sign in told
        assert sign not in kept


def test_every_view_fits_the_grid_for_recorded_programs():
    machine = Machine()
    for case in recordings("language")[::6]:
        board = Board(started(machine, case["listing"], case.get("keys", "")))
        for _ in range(6):
            play(board.transport, 0.05)
            board.press("Tab")
            assert_fits(board.look())
        board.press("Shift-F5")
        assert_fits(board.look())
        machine = Machine()


@pytest.mark.parametrize("seed", range(8))
def test_memory_full_of_rubbish_can_still_be_looked_at_and_clicked(seed):
    chance = random.Random(seed)
    machine = started(Machine(), BUSY)
    machine.run()
    board = Board(machine)
    memory = machine.bus.memory
    memory[0x800:0xC000] = bytes(chance.choice([0, 1, 2, byte, byte]) for byte in chance.randbytes(0xB800))
    for pointer in PROGRAM, VARIABLES, ARRAYS, FREE_SPACE:
        set_word(memory, pointer, chance.choice([0x800, 0xBF00, 0xFF00]) + chance.randrange(256))
    if seed % 2:
        for pointer, address in (VARIABLES, 0x900), (ARRAYS, 0xA00), (FREE_SPACE, 0xC000):
            set_word(memory, pointer, address)
    for _ in range(25):
        assert_fits(board.look())
        board.click(
            chance.uniform(0, FULL.columns), chance.uniform(3, FULL.rows), right=chance.random() < 0.5
        )
        board.scroll(chance.uniform(0, FULL.columns), chance.uniform(0, FULL.rows), chance.randint(-9, 9))
