"""What both cores must do."""

import os
from pathlib import Path

import pytest

from emu.cpu import make_cpu
from emu.cpu.core import NO_STOPS, Halt, Registers, stop_at
from emu.hardware.bus import ROM_START, Bus

ORIGIN = 0x300
JAM = "02"


def load(core, code, rom=None, onlookers=()):
    bus = Bus(rom)
    program = bytes.fromhex(code)
    bus.memory[ORIGIN : ORIGIN + len(program)] = program
    cpu = make_cpu(bus, core, onlookers)
    cpu.registers = Registers(pc=ORIGIN)
    return bus, cpu


def run_to_the_jam(cpu):
    assert cpu.run(10**6, NO_STOPS) is Halt.UNDOCUMENTED
    return cpu.registers


def test_dec_absolute_takes_six_cycles(core):
    bus, cpu = load(core, "CE 00 20")
    assert cpu.step()
    assert (bus.cycles, bus.memory[0x2000]) == (6, 255)


def test_an_undocumented_opcode_halts_without_running(core):
    bus, cpu = load(core, "EA" + JAM)
    assert run_to_the_jam(cpu).pc == ORIGIN + 1
    assert not cpu.step()
    assert (cpu.registers.pc, bus.cycles) == (ORIGIN + 1, 2)


def test_a_run_ends_with_the_instruction_that_reaches_the_deadline(core):
    bus, cpu = load(core, "4C 00 03")  # JMP to itself
    assert cpu.run(100, NO_STOPS) is Halt.DEADLINE
    assert bus.cycles == 102


def test_a_stop_holds_until_it_is_stepped_over(core):
    bus, cpu = load(core, "E8 E8 E8" + JAM)  # INX
    stops = stop_at([ORIGIN + 1])
    assert cpu.run(100, stops) is cpu.run(100, stops) is Halt.STOP_ADDRESS
    assert cpu.run(bus.cycles, stops) is Halt.DEADLINE
    assert cpu.registers.x == 1
    cpu.step()
    assert cpu.run(100, stops) is Halt.UNDOCUMENTED


def test_a_polling_loop_takes_each_scripted_key_in_turn(core):
    # wait: LDA $C000, BPL wait, STA $C010, STA $2000,X, INX, BNE wait
    bus, cpu = load(core, "AD 00 C0 10 FB 8D 10 C0 9D 00 20 E8 D0 F2")
    bus.keyboard.queue(b"ABC")
    cpu.run(1000, NO_STOPS)
    bus.keyboard.press(ord("D"))
    cpu.run(2000, NO_STOPS)
    assert bus.memory[0x2000:0x2005] == b"\xc1\xc2\xc3\xc4\0"


def test_an_onlooker_sees_a_pressed_key_but_draws_none_from_the_script(core):
    bus, cpu = load(core, "AD 00 C0 AE 00 C0 AC 00 C0" + JAM, onlookers=[ORIGIN, ORIGIN + 6])  # LDA, LDX, LDY
    bus.keyboard.queue(b"AB")
    assert run_to_the_jam(cpu)[1:4] == (0, 0xC1, 0xC1)


def test_the_keyboard_is_polled_in_every_run_that_reads_it(core, monkeypatch):
    bus, cpu = load(core, "AD 00 C0 4C 00 03")
    polls = set()
    monkeypatch.setattr(bus.keyboard, "poll", lambda: polls.add(bus.cycles // 700) or 0)
    for deadline in (700, 1400, 2100):
        cpu.run(deadline, NO_STOPS)
    assert polls == {0, 1, 2}


def test_every_click_is_stamped_with_its_cycle(core):
    bus, cpu = load(core, "AD 30 C0 8D 30 C0 4C 00 03")  # LDA, STA, JMP
    cpu.run(11 * 5000, NO_STOPS)
    assert list(bus.clicks) == [11 * lap + offset for lap in range(5000) for offset in (0, 4)]
    assert bus.memory[0xC030] == 0


def test_inc_on_the_speaker_leaves_it_toggled(core):
    bus, cpu = load(core, "EE 30 C0")
    cpu.step()
    assert len(bus.clicks) == 3


@pytest.mark.parametrize("turn", [0, 1, 127, 254])
def test_an_eleven_cycle_loop_counts_a_paddle(core, turn):
    # LDA $C070, LDY #255, NOP, then: INY, LDA $C065, BMI back, with NOPs to make eleven
    bus, cpu = load(core, "AD 70 C0 A0 FF C8 EA AD 65 C0 30 F9" + JAM)
    bus.paddles[1] = turn
    assert run_to_the_jam(cpu).y == turn


def test_a_button_is_seen_in_the_next_run(core):
    bus, cpu = load(core, "AD 62 C0 10 FB" + JAM)
    assert cpu.run(500, NO_STOPS) is Halt.DEADLINE
    bus.buttons[1] = True
    assert cpu.run(1000, NO_STOPS) is Halt.UNDOCUMENTED


def test_an_index_that_carries_out_of_ram_reaches_a_soft_switch(core):
    bus, cpu = load(core, "A2 51 BD FF BF" + JAM)  # LDA $BFFF,X
    run_to_the_jam(cpu)
    assert not bus.switches.text


def test_the_rom_can_be_read_and_not_written(core):
    bus, cpu = load(core, "8D 00 D0 EE 00 D0 AE 00 D0" + JAM, rom=b"\7" * 0x3000)
    assert run_to_the_jam(cpu).x == 7
    assert bus.transcript.take_notes() == []


def test_reading_a_missing_rom_leaves_a_note(core):
    bus, cpu = load(core, "AD 34 F2" + JAM)
    run_to_the_jam(cpu)
    assert "$F234" in bus.transcript.take_notes()[0]


def test_an_instruction_at_the_top_of_memory_takes_its_operand_from_the_bottom(core):
    bus, cpu = load(core, "2A", rom=bytes(0x2FFF) + b"\xad")
    bus.memory[0:2] = ORIGIN.to_bytes(2, "little")
    cpu.registers = Registers(pc=0xFFFF)
    cpu.step()
    assert cpu.registers[:2] == (2, 0x2A)


def test_klaus_dormanns_functional_test_passes(core):
    """A failure is a jump to itself, and so is success, at a known address after a known time."""
    if not os.environ.get("KLAUS_6502_TEST"):
        pytest.skip("set KLAUS_6502_TEST to the path of 6502_functional_test.bin")
    image = Path(os.environ["KLAUS_6502_TEST"]).read_bytes()
    start, success = 0x400, 0x3469
    bus = Bus(image[ROM_START:])
    bus.memory[:0xC000] = image[:0xC000]
    cpu = make_cpu(bus, core)
    cpu.registers = Registers(pc=start)
    cpu.run(100_000_000, stop_at([success]))
    assert (cpu.registers.pc, bus.cycles) == (success, 96_241_364)
