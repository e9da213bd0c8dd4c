"""The Monitor: the `*` prompt, for memory and machine code. docs/reference/monitor.md is its guide.

A line is a series of commands, each a number in hexadecimal and then one character. What the Monitor
remembers from one command to the next is in the zero page, where Apple's reference manual puts it.
"""

from collections.abc import Callable

from emu.applesoft.memory import (
    INPUT_BUFFER,
    INPUT_HOOK,
    MONITOR_MODE,
    MONITOR_PC,
    MOVE_DESTINATION,
    MOVE_END,
    MOVE_START,
    OUTPUT_HOOK,
    PROMPT,
    SAVED_REGISTERS,
    STORE_POINTER,
    connect_slot,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.engine import Status, note_the_monitor
from emu.errors import Note, NoteKind, Remedy
from emu.hardware.bus import RAM_SIZE
from emu.interpreter import console, machine_code, power_on
from emu.interpreter.costs import CYCLES
from emu.interpreter.runtime import Runtime
from emu.interpreter.state import Mode
from emu.peripherals import TAPE_READ, TAPE_WRITE

_PROMPT_CHARACTER = ord("*") | 0x80
SET_INVERSE, SET_NORMAL = 0xFE80, 0xFE84
_USERS_COMMAND = 0x3F8  # where Ctrl-Y goes
_FLAGS_OF_A_COMMAND = 0x33
_INSTRUCTIONS_LISTED = 20
_RETURN, _STORING = "\r", ":"
_DIGITS = "0123456789ABCDEF"


def enter(rt: Runtime, brk: int | None = None) -> None:
    """Go to the prompt. `brk` is the address of the BRK that led here, if one did."""
    _say(rt, _RETURN)
    rt.schedule(_arrive, brk)


def _arrive(rt: Runtime, brk: int | None) -> Status | None:
    was_running, rt.state.mode = rt.state.mode is Mode.RUNNING, Mode.MONITOR
    rt.ram[PROMPT] = _PROMPT_CHARACTER
    rt.schedule(console.read_line)
    rt.schedule(obey_line)
    return note_the_monitor(rt.bus, brk) if was_running else None


def after_brk(rt: Runtime) -> None:
    """Show where a BRK happened and what the registers held, and go to the prompt."""
    following = word(rt.ram, MONITOR_PC)
    _say(rt, f"\r{following:04X}-   {_registers_text(rt)}\a")
    enter(rt, following - 2 & 0xFFFF)


def obey_line(rt: Runtime) -> None:
    """Carry out the commands in the input buffer, whether they were typed or POKEd there."""
    rt.ram[MONITOR_MODE] = 0
    _obey_from(rt, 0)


def _character(rt: Runtime, index: int) -> str:
    """Return a character of the line. One without its top bit is no command, and comes back as a `?`."""
    code = rt.ram[INPUT_BUFFER + index % 256]
    return chr(code & 0x7F) if code >= 0x80 else "?"


def read_number(rt: Runtime, start: int) -> int:
    """Read hexadecimal digits of the line into the zero page, and return the place after them."""
    ram, end, number = rt.ram, start, 0
    while _character(rt, end) in _DIGITS and end < start + 256:
        number, end = (number << 4 | _DIGITS.index(_character(rt, end))) & 0xFFFF, end + 1
    rt.bus.cycles += (end + 1 - start) * CYCLES["character printed"]
    set_word(ram, MOVE_END, number)
    if end > start and not ram[MONITOR_MODE]:
        set_word(ram, MOVE_START, number)
        set_word(ram, STORE_POINTER, number)
    return end


def _obey_from(rt: Runtime, start: int) -> None:
    ram, end = rt.ram, read_number(rt, start)
    command, has_number, pending = _character(rt, end), end > start, chr(ram[MONITOR_MODE] & 0x7F)
    if command == _RETURN and end == 0:
        set_word(ram, MOVE_END, word(ram, MOVE_START) | 7)
        examine(rt, is_labelled=False)
    elif command in (" ", _RETURN):
        if has_number:
            _finish(rt, pending)
    elif command in ":.+-":
        ram[MONITOR_MODE] = ord(command) | 0x80
    elif command in _COMMANDS:
        ram[MONITOR_MODE] = 0
        if has_number and command in "GL":
            set_word(ram, MONITOR_PC, word(ram, MOVE_START))
        _COMMANDS[command](rt)
    else:
        _say(rt, "\a")
        command = _RETURN
    rt.memory_may_have_changed = True
    if command == _RETURN:
        enter(rt)
    else:
        rt.schedule(_obey_from, (end + 1) % 256)


def _finish(rt: Runtime, pending: str) -> None:
    """Use a number as the character before it asked: store it, add it, subtract it, or show memory."""
    ram = rt.ram
    if pending == _STORING:
        address = word(ram, STORE_POINTER)
        rt.bus.write_indexed(address, ram[MOVE_END])
        set_word(ram, STORE_POINTER, word(ram, STORE_POINTER) + 1)
        return
    ram[MONITOR_MODE] = 0
    if pending in "+-":
        _say(rt, f"={ram[MOVE_START] + (ram[MOVE_END] if pending == '+' else -ram[MOVE_END]) & 0xFF:02X}")
    else:
        examine(rt)


def _say(rt: Runtime, text: str) -> None:
    for character in text:
        console.send(rt, ord(character) | 0x80)


def step_on(ram: bytearray, *pointers: int) -> bool:
    """Add one to MOVE_START and to any other pointers, and say whether the range goes on."""
    goes_on = word(ram, MOVE_START) < word(ram, MOVE_END)
    for pointer in (MOVE_START, *pointers):
        set_word(ram, pointer, word(ram, pointer) + 1)
    return goes_on


def examine(rt: Runtime, is_labelled: bool = True) -> None:
    """Show one byte of the range, and schedule the rest. Each row ends at a multiple of eight."""
    address = word(rt.ram, MOVE_START)
    label = f"\r{address:04X}-" if is_labelled or address % 8 == 0 else ""
    _say(rt, f"{label} {rt.bus.read(address):02X}")
    if step_on(rt.ram):
        rt.schedule(examine, False)


def move(rt: Runtime, offset: int = 0) -> None:
    """Copy the range byte by byte upwards, so that an overlapping move repeats a pattern."""
    ram, bus = rt.ram, rt.bus
    source, destination = word(ram, MOVE_START), word(ram, MOVE_DESTINATION)
    count = max(word(ram, MOVE_END) - source, 0) + 1
    for index in range(offset, offset + count):
        bus.write_indexed((destination + index) & 0xFFFF, bus.read((source + index) & 0xFFFF))
    bus.cycles += count * CYCLES["byte copied by the Monitor"]
    set_word(ram, MOVE_START, source + count)
    set_word(ram, MOVE_DESTINATION, destination + count)
    rt.memory_changed()


def verify(rt: Runtime) -> None:
    """Compare one byte of the range with its copy, and schedule the rest."""
    address = word(rt.ram, MOVE_START)
    byte, copy = rt.bus.read(address), rt.bus.read(word(rt.ram, MOVE_DESTINATION))
    rt.bus.cycles += CYCLES["byte copied by the Monitor"]
    if byte != copy:
        _say(rt, f"\r{address:04X}-{byte:02X} ({copy:02X})")
    if step_on(rt.ram, MOVE_DESTINATION):
        rt.schedule(verify)


def _set_destination(rt: Runtime) -> None:
    """Take the number as where to move to. The manual's second copy of it overwrites the saved A."""
    rt.ram[MOVE_DESTINATION : MOVE_DESTINATION + 4] = rt.ram[MOVE_END : MOVE_END + 2] * 2


def list_instructions(rt: Runtime, count: int = _INSTRUCTIONS_LISTED) -> None:
    from py65.devices.mpu6502 import MPU
    from py65.disassembler import Disassembler

    address = word(rt.ram, MONITOR_PC)
    if address >= RAM_SIZE:
        note = Note("without a ROM, the Monitor's L lists only RAM; ", Remedy.TRY_A_ROM)
        rt.bus.transcript.note(note, NoteKind.INEXACT)
        return
    length, text = Disassembler(MPU(rt.ram)).instruction_at(address)
    name, _, operand = text.upper().removesuffix(" A").partition(" ")
    _say(rt, f"\r{address:04X}-   {rt.ram[address : address + length].hex(' ').upper():12}{name}   {operand}")
    set_word(rt.ram, MONITOR_PC, address + length)
    if count > 1:
        rt.schedule(list_instructions, count - 1)


def saved_registers(ram: bytearray, pc: int) -> Registers:
    a, x, y, p = ram[SAVED_REGISTERS : SAVED_REGISTERS + 4]
    return Registers(pc, a, x, y, p=p | 0x30)


def save_registers(ram: bytearray, registers: Registers) -> None:
    _, a, x, y, sp, p = registers
    ram[SAVED_REGISTERS : SAVED_REGISTERS + 5] = a, x, y, p, sp


def _registers_text(rt: Runtime) -> str:
    """Spell the saved registers, and aim the next `:` at them."""
    set_word(rt.ram, STORE_POINTER, SAVED_REGISTERS)
    return "".join(f" {name}={rt.ram[SAVED_REGISTERS + index]:02X}" for index, name in enumerate("AXYPS"))


def show_registers(rt: Runtime, before: str = _RETURN) -> None:
    _say(rt, before + _registers_text(rt))


def _calls(address: int) -> Callable[[Runtime], None]:
    return lambda rt: machine_code.call(rt, Registers(address, p=_FLAGS_OF_A_COMMAND))


_COMMANDS: dict[str, Callable[[Runtime], None]] = {
    "<": _set_destination,
    "M": move,
    "V": verify,
    "L": list_instructions,
    "G": lambda rt: machine_code.call(rt, saved_registers(rt.ram, word(rt.ram, MONITOR_PC))),
    "I": _calls(SET_INVERSE),
    "N": _calls(SET_NORMAL),
    "R": _calls(TAPE_READ),
    "W": _calls(TAPE_WRITE),
    "\x02": _calls(power_on.COLD_START),  # Ctrl-B
    "\x03": _calls(power_on.WARM_START),  # Ctrl-C
    "\x05": show_registers,  # Ctrl-E
    "\x0b": lambda rt: connect_slot(rt.ram, INPUT_HOOK, rt.ram[MOVE_END]),  # Ctrl-K
    "\x10": lambda rt: connect_slot(rt.ram, OUTPUT_HOOK, rt.ram[MOVE_END]),  # Ctrl-P
    "\x19": _calls(_USERS_COMMAND),  # Ctrl-Y
}
