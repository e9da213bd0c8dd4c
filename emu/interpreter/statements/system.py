"""Statements that reach past BASIC: memory, machine code, slots and the cassette."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    ACCUMULATOR,
    AMPERSAND_JUMP,
    FREE_SPACE,
    HEAP,
    HIMEM,
    INPUT_HOOK,
    OUTPUT_HOOK,
    STACK_PAGE,
    VARIABLES,
    connect_slot,
    set_word,
    word,
)
from emu.applesoft.parser import CASSETTE_KEYWORDS
from emu.cpu.core import Registers
from emu.engine import Status
from emu.hardware.bus import KEYBOARD, KEYBOARD_STROBE, RAM_SIZE, is_floating
from emu.interpreter import console, machine_code, quirks
from emu.interpreter.costs import KEY_POLL, WAIT_LAP
from emu.interpreter.runtime import Runtime
from emu.interpreter.statements.compiler import Context, compiles, does
from emu.interpreter.steps import Run
from emu.peripherals import TAPE_READ, TAPE_WRITE

_AT_AN_AMPERSAND = Registers(AMPERSAND_JUMP, x=0xFF, y=0x5E)


@does("POKE")
def poke(rt: Runtime, address: int, value: int) -> None:
    if address < STACK_PAGE:
        rt.schedule(_poke_zero_page, address, value)
    elif address < RAM_SIZE:
        rt.ram[address] = value
        rt.wrote(address, address + 1)
    else:
        rt.bus.write_indexed(address, value)


def _poke_zero_page(rt: Runtime, address: int, value: int) -> None:
    """POKE the zero page, which can move the program, its variables, or the place that it has reached."""
    rt.ram[address] = value
    rt.memory_changed()
    rt.next_step = rt.code[rt.published_place()]


@does("WAIT")
def wait(rt: Runtime, address: int, mask: int, flipped: int = 0) -> None:
    quirks.leave_wait_masks(rt.state, mask, flipped)
    rt.schedule(watch, address, mask, flipped)


def watch(rt: Runtime, address: int, mask: int, flipped: int) -> Status | None:
    """Look at WAIT's address, as a task, until one of the bits that it waits for is set."""
    bus = rt.bus
    if (bus.read(address) ^ flipped) & mask:
        return None
    rt.schedule(watch, address, mask, flipped)
    if KEYBOARD <= address < KEYBOARD_STROBE and not bus.keyboard.has_key:
        return Status.WAITING
    if is_floating(address):
        bus.cycles += WAIT_LAP
    else:
        console.let_time_pass(rt, bus.cycles + KEY_POLL if bus.paddles_are_timing else rt.deadline)
    return None


@does("CALL")
def call(rt: Runtime, address: int) -> None:
    """CALL leaves the address in A and Y, which some of the ROM's routines take for their arguments."""
    high, low = divmod(address, 256)
    rt.schedule(
        machine_code.call_from_basic,
        Registers(address, high, ACCUMULATOR, low, p=machine_code.after_loading(0x30, low)),
    )


@compiles("&")
def ampersand(context: Context) -> Run:
    rt, position = context.rt, context.action.end
    return lambda: rt.schedule(
        machine_code.call_from_basic, machine_code.with_byte(_AT_AN_AMPERSAND, rt.ram[position])
    )


@does("HIMEM:")
def himem(rt: Runtime, address: int) -> None:
    if address < word(rt.ram, FREE_SPACE):
        raise BasicError(Error.OUT_OF_MEMORY)
    set_word(rt.ram, HIMEM, address)
    set_word(rt.ram, HEAP, address)


@does("LOMEM:")
def lomem(rt: Runtime, address: int) -> None:
    if not word(rt.ram, VARIABLES) <= address < word(rt.ram, HIMEM):
        raise BasicError(Error.OUT_OF_MEMORY)
    set_word(rt.ram, VARIABLES, address)
    rt.clear()


@does("PR#")
def print_to_slot(rt: Runtime, slot: int) -> None:
    connect_slot(rt.ram, OUTPUT_HOOK, slot)


@does("IN#")
def input_from_slot(rt: Runtime, slot: int) -> None:
    connect_slot(rt.ram, INPUT_HOOK, slot)


@compiles(*CASSETTE_KEYWORDS)
def cassette(context: Context) -> Run:
    """Each of these ends in one of the Monitor's routines for the tape, which say that there is none."""
    return lambda: call(context.rt, TAPE_WRITE if context.action.verb in ("SAVE", "STORE") else TAPE_READ)
