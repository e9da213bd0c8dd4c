"""The ROM engine on a toy ROM of our own, which passes the same landmarks as Apple's.

Its prompt echoes a line, and runs if the line ended in N. Its "program" is 6502 code at $300.
"""

from random import Random

import pytest

from difftest.pokes import assemble
from emu import InputError, Machine
from emu.engine import Position, Status
from emu.hardware.bus import ROM_START

COUT, PRINT, READ_KEY, WAIT, CTRL_C_CHECK = "JSR $FDED", "JSR $DB5C", "JSR $FD21", "JSR $E797", "JSR $D858"
END, ERROR, BREAK, NEXT_STATEMENT = "JMP $D43C", "JMP $D419", "JMP $D431", "JMP $D805"
JAM = "2"  # an undocumented opcode

TOY_ROM = {
    0xD000: f"LDX #$F8; TXS; {END}",  # RESET
    0xD0FF: "NOP",  # BRK
    0xD100: f"LDA #$AA; STA $33; {COUT}; {READ_KEY}; JMP $D107",  # a Monitor that only listens
    0xD200: f"{READ_KEY}; CMP #$8D; BNE $D210; LDA $06; CMP #$CE; BEQ $D218; {END}",
    0xD210: f"STA $06; {COUT}; JMP $D200",
    0xD218: NEXT_STATEMENT,
    0xD419: BREAK,
    0xD431: END,
    0xD43C: f"LDA #$00; STA $06; STA $07; LDA #$DD; STA $33; {COUT}; JMP $D200",
    0xD805: "LDA $07; BEQ $D80C; JMP $0300; INC $07; JMP $D912",  # the first statement is RUN itself
    0xD858: "LDA $C000; RTS",
    0xD912: f"LDA #$00; STA $24; LDA #$0A; STA $75; LDA #$08; STA $B9; {NEXT_STATEMENT}",
    0xDB5C: "ORA $F3; JMP $FDED",
    0xE797: "LDA ($50,X); AND #$80; CMP $08; BNE $E797; RTS",  # until bit 7 is as in location 8
    0xFD21: "LDA $C000; BPL $FD21; STA $C010; RTS",
    0xFDED: "LDY $24; STA $0400,Y; INC $24; RTS",
}


@pytest.fixture(scope="module")
def toy_rom(tmp_path_factory):
    image = bytearray(0x3000)
    for address, source in TOY_ROM.items():
        code = assemble(source, address)
        image[address - ROM_START : address - ROM_START + len(code)] = code
    image[-4:] = b"\x00\xd0\xff\xd0"
    path = tmp_path_factory.mktemp("rom") / "toy.rom"
    path.write_bytes(image)
    return path


@pytest.fixture(params=["py65", "fast"])
def started(request, toy_rom):
    """Makes a machine that is about to run some statements of 6502 code."""
    if request.param == "fast":
        pytest.importorskip("numba")

    def start(*statements, keys=""):
        machine = Machine(toy_rom, request.param)
        assert "not a ROM that we know" in machine.take_notes()[0]
        code = assemble("; ".join(statements), 0x300)
        machine.bus.memory[0x300 : 0x300 + len(code)] = code
        machine.type(keys)
        machine.start()
        return machine

    return start


def wait_on(address, bit):
    pokes = {0x50: address & 255, 0x51: address >> 8, 0x08: bit}
    return "".join(f"LDA #${value:02X}; STA ${at:02X}; " for at, value in pokes.items()) + f"LDX #$00; {WAIT}"


def test_output_reaches_the_transcript_and_the_screen(started):
    result = started("LDA #$C8", COUT, "LDA #$C9", COUT, END).run()
    assert (result.stop, result.output, result.screen[0][:2]) == ("end", "HI", "HI")


def test_output_is_recorded_before_flash_alters_it(started):
    assert started("LDA #$40", "STA $F3", "LDA #$B1", PRINT, COUT, END).run().output == "1q"


@pytest.mark.parametrize(("ending", "stop"), [(END, "end"), (ERROR, "error"), (BREAK, "break")])
def test_a_stop_is_reported_once_before_the_prompt(started, ending, stop):
    machine = started(ending)
    assert [machine.run()[:2] for _ in range(3)] == [(stop, ""), ("input", "]"), ("input", "")]


def test_an_empty_line_at_the_prompt_is_no_stop(started):
    machine = started(END)
    machine.run()
    machine.type("\n\n")
    assert machine.run()[:2] == ("input", "]]]")


def test_keys_queued_before_the_start_are_left_for_the_program(started):
    machine = started(READ_KEY, COUT, "JMP $0300", keys="AB")
    assert machine.run()[:2] == ("input", "AB")
    machine.press("C")
    assert machine.run()[:2] == ("input", "C")


def test_the_ctrl_c_check_draws_no_scripted_key(started):
    machine = started(CTRL_C_CHECK, "STA $09", END, keys="A")
    machine.run()
    assert (machine.ram[9], machine.bus.keyboard.typed) == (13, 0)


def test_wait_on_the_keyboard_wants_a_key_and_leaves_it(started):
    machine = started(wait_on(0xC000, 0x80), READ_KEY, COUT, END)
    first = machine.run()
    assert first.stop == "input" and machine.run() == first
    machine.type("K")
    assert machine.run()[:2] == ("end", "K")


def test_wait_for_no_key_is_over_at_once(started):
    assert started(wait_on(0xC000, 0), END).run().stop == "end"


def test_wait_on_anything_else_runs_to_the_limit_or_until_it_changes(started):
    machine = started(wait_on(0xC061, 0x80), END)
    assert machine.run(0.01).stop == "limit"
    machine.bus.buttons[0] = True
    assert machine.run(0.01).stop == "end"


def test_idling_counts_laps_however_it_is_sliced(started):
    whole, sliced = started(READ_KEY), started(READ_KEY)
    start = whole.run().cycles
    sliced.run()
    deadline = whole.bus.cycles + 15 * 1000 + 4 * 3
    whole.engine.idle(deadline)
    for moment in [*range(sliced.bus.cycles, deadline, 97), deadline]:
        sliced.engine.idle(moment)
    assert whole.snapshot() == sliced.snapshot()
    assert (whole.cycles - start, whole.ram[78:80]) == (15_012, (1000).to_bytes(2, "little"))


def test_no_result_depends_on_slicing_stepping_or_restoring(started):
    program = "INC $09", "LDA $09", PRINT, "CMP #$64", "BEQ $030E", NEXT_STATEMENT, ERROR
    plain, sliced = started(*program), started(*program)
    expected = plain.run()
    random, status = Random(1), Status.RUNNING
    while status is Status.RUNNING:
        sliced.restore(sliced.snapshot())
        go = random.choice([sliced.engine.run, sliced.engine.step])
        status = go(sliced.bus.cycles + random.randrange(9))
    assert (status, sliced.bus.transcript.take_output()[0]) == (Status.ERROR, expected.output)
    assert sliced.snapshot() == plain.snapshot()


def test_step_stops_once_at_each_statement(started):
    machine = started("INC $09", NEXT_STATEMENT)
    counts = []
    for _ in range(4):
        machine.restore(machine.snapshot())
        assert machine.engine.step(10**6) is Status.RUNNING
        counts.append(machine.ram[9])
    assert counts == [0, 1, 2, 3]
    assert machine.engine.position() == Position(10, 0x801)


def test_an_observer_sees_each_visit_to_its_address(started):
    machine, seen = started("LDX #3", "DEX", "BNE *-1", END), []
    machine.engine.watch(0x302, lambda registers: seen.append(registers.x))
    assert (machine.run().stop, seen) == ("end", [3, 2, 1])


def test_reset_and_start_both_stop_a_program(started):
    machine = started("JMP $0300")
    machine.run(0.001)
    machine.start()
    assert machine.run(0.001).stop == "limit"
    machine.reset()
    assert (machine.engine.position(), machine.run().stop) == (None, "input")


def test_an_undocumented_opcode_is_an_error_and_then_a_reset(started):
    machine = started("NOP", JAM)
    assert machine.run().stop == "error"
    assert "opcode $02 at $0301" in machine.take_notes()[0]
    assert machine.run()[:2] == ("input", "]")


def test_a_crash_into_the_monitor_is_an_error(started):
    machine = started("NOP", "BRK")
    assert machine.run().stop == "error"
    assert "BRK at $0301" in machine.take_notes()[0]
    assert machine.run()[:2] == ("input", "*")


def test_entering_the_monitor_on_purpose_is_only_noted(started):
    machine = started("JMP $D100")
    assert machine.run().stop == "input"
    assert "entered the Monitor" in machine.take_notes()[0]


@pytest.mark.parametrize("filler", [0x00, 0xFF, 0x4C], ids=["brk", "undocumented", "jump"])
def test_an_image_that_never_prompts_is_refused(tmp_path, monkeypatch, filler):
    monkeypatch.setattr("emu.engine._PATIENCE", 10_000)
    (tmp_path / "dud.rom").write_bytes(bytes([filler]) * 0x3000)
    with pytest.raises(InputError, match="did not reach Applesoft's prompt"):
        Machine(tmp_path / "dud.rom")
