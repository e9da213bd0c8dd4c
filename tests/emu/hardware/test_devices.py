"""The speaker, the paddles' timers, the floating bus and the lower-case adapter."""

from importlib.util import find_spec

import pytest

from emu import Machine
from emu.cpu import make_cpu
from emu.cpu.core import Registers, stop_at
from emu.hardware.bus import PADDLE_TRIGGER, Bus, Switches
from emu.hardware.scanner import scanned_address
from emu.hardware.text_page import row_address
from tests.support import run

CORES = ["py65", *["fast"] * bool(find_spec("numba"))]


def after_running(core, code, bus):
    bus.memory[0x300 : 0x300 + len(code)] = code
    cpu = make_cpu(bus, core)
    cpu.registers = Registers(0x300)
    cpu.run(bus.cycles + 1000, stop_at([0x300 + len(code)]))
    return cpu.registers


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize(
    ("code", "clicks"),
    [
        ("AD30C0", 1),  # LDA $C030
        ("8D30C0", 1),  # STA $C030
        ("BD30C0", 1),  # LDA $C030,X
        ("9D30C0", 2),  # STA $C030,X
        ("9930C0", 2),  # STA $C030,Y
        ("A2319DFFBF", 1),  # STA $BFFF,X first reads $BF30
    ],
)
def test_an_indexed_store_toggles_the_speaker_twice(core, code, clicks):
    bus = Bus()
    after_running(core, bytes.fromhex(code), bus)
    assert len(bus.clicks) == clicks


@pytest.mark.parametrize(("statement", "clicks"), [("X=PEEK(-16336)", 1), ("POKE -16336,0", 2)])
def test_peek_clicks_the_speaker_and_poke_takes_its_click_back(machine, statement, clicks):
    machine.bus.clicks.clear()
    run(machine, f"10 {statement}")
    assert len(machine.bus.clicks) == clicks


def test_a_running_timer_ignores_the_trigger_while_the_others_start_again():
    bus = Bus()
    bus.paddles[:2] = 200, 10
    bus.read(PADDLE_TRIGGER)
    bus.cycles += 1000
    bus.read(PADDLE_TRIGGER)
    assert (bus.timer_ends(0), bus.timer_ends(1)) == (2200, 1110)


@pytest.mark.parametrize(("row", "line"), [(0, 0), (7, 5), (8, 0), (19, 3), (23, 7)])
def test_the_video_fetches_each_row_in_the_last_40_cycles_of_its_line(row, line):
    def fetched(switches):
        return [scanned_address(65 * (8 * row + line) + 25 + column, switches.mode) for column in range(40)]

    text, dots = row_address(row), row_address(row, 0x2000) + 0x400 * line
    assert fetched(Switches()) == list(range(text, text + 40))
    assert fetched(Switches(text=False, hires=True, page2=True))[0] == dots + 0x2000
    assert fetched(Switches(text=False, hires=True, mixed=True))[0] == (text if row >= 20 else dots)


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("switch", [0x30, 0x51])
def test_a_switch_with_nothing_to_say_gives_the_byte_that_the_video_is_fetching(core, switch):
    bus = Bus()
    bus.memory[row_address(1) + 2], bus.cycles = 77, 65 * 8 + 25 + 2
    assert after_running(core, bytes([0xAD, switch, 0xC0]), bus).a == 77


def test_a_program_can_wait_for_the_video(machine):
    assert run(machine, "10 POKE 1024,1: WAIT -16303,1: PRINT 1", max_seconds=5).stop == "end"


def test_the_published_bytes_that_tell_the_model_need_no_rom(machine):
    assert (
        run(machine, '10 PRINT PEEK(64435)" "PEEK(64286)" "PEEK(-1088)" "PEEK(57344)').output
        == "234 173 234 76\n"
    )
    assert machine.take_notes() == []


def test_with_lower_case_listings_the_screen_and_the_keyboard_keep_small_letters(rom_or_none):
    machine = Machine(rom_or_none, lower_case=True)
    result = run(
        machine, '10 REMq\n20 print peek(2054);asc("~"): GET K$: INPUT "Who? ";N$: PRINT K$;N$', "xAda\n"
    )
    assert result.screen[:3] == ["113126", "Who? Ada", "xAda"]


def test_with_lower_case_a_typed_command_is_raised_but_its_text_is_not(rom_or_none):
    machine = Machine(rom_or_none, lower_case=True)
    machine.type('10 print "Hi":data ab:rem ok\n')
    machine.run()
    assert str(machine.program[0]) == '10 PRINT "Hi": DATA ab: REM ok'


def test_without_lower_case_keys_are_capitals(machine):
    assert run(machine, "10 GET K$: INPUT N$: PRINT K$;N$", "xada\n").screen[1] == "XADA"
