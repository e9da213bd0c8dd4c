"""Entry points that measure and list the 6502's instructions, as tracers and relocators need."""

from emu.applesoft.memory import MONITOR_PC, MOVE_START, set_word, word
from emu.cpu.core import Registers
from emu.interpreter import monitor
from emu.interpreter.entry_points.parts import nothing, returns
from emu.interpreter.runtime import EntryPoint, Runtime

_FORMAT, _LENGTH = 46, 47  # how the operand is written, and its number of bytes

# By addressing mode. The last two bits are the length, and the others stand for $, (, # and so on.
_FORMATS = {"imm": 0x21, "zpg": 0x81, "abs": 0x82, "inx": 0x59, "iny": 0x4D, "zpx": 0x91, "abx": 0x92}
_FORMATS |= {"aby": 0x86, "ind": 0x4A, "zpy": 0x85, "rel": 0x9D}


def _measure(rt: Runtime, opcode: int) -> None:
    from py65.devices.mpu6502 import MPU

    rt.ram[_FORMAT] = _FORMATS.get(MPU.disassemble[opcode][1], 0)
    rt.ram[_LENGTH] = rt.ram[_FORMAT] % 4


def _measure_next(rt: Runtime, given: Registers) -> None:
    _measure(rt, rt.bus.read(word(rt.ram, MONITOR_PC)))


def _show_one(rt: Runtime, given: Registers) -> None:
    address = word(rt.ram, MONITOR_PC)
    _measure_next(rt, given)
    monitor.list_instructions(rt, 1)
    set_word(rt.ram, MONITOR_PC, address)


def _list(rt: Runtime, given: Registers) -> None:
    if given.x:  # the Monitor's sign that a number came before the command
        set_word(rt.ram, MONITOR_PC, word(rt.ram, MOVE_START))
    monitor.list_instructions(rt)


def _after(rt: Runtime, given: Registers) -> Registers:
    """Return in Y and A the address after the instruction that was measured last."""
    address = word(rt.ram, MONITOR_PC) + (rt.ram[_LENGTH] ^ 128) - 128 + 1 & 0xFFFF
    return given._replace(a=address & 0xFF, y=address >> 8)


ENTRY_POINTS = {
    0xF88C: EntryPoint(_measure_next, returns(y=0)),  # (INSDS2)
    0xF88E: EntryPoint(lambda rt, given: _measure(rt, given.a), returns(y=0)),
    0xF8D0: EntryPoint(_show_one),  # (INSTDSP)
    0xF953: EntryPoint(nothing, _after),  # (PCADJ)
    0xFE61: EntryPoint(lambda rt, _: monitor.list_instructions(rt)),
    0xFE63: EntryPoint(lambda rt, given: monitor.list_instructions(rt, given.a or 256)),  # (LIST2)
    0xFE5E: EntryPoint(_list),  # (LIST)
}
