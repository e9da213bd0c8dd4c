"""Entry points for time, memory, the registers, the stack and errors."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    MONITOR_MODE,
    MOVE_DESTINATION,
    RESET_HOOK,
    SAVED_REGISTERS,
)
from emu.cpu.core import Registers
from emu.interpreter import machine_code, monitor, power_on, stopping
from emu.interpreter.entry_points.parts import nothing, returns
from emu.interpreter.machine_code import CARRY
from emu.interpreter.runtime import EntryPoint, Runtime


def _fails(error: Error) -> EntryPoint:
    def act(rt: Runtime, given: Registers) -> None:
        raise BasicError(error)

    return EntryPoint(act)


def _steps_on(*pointers: int) -> EntryPoint:
    """Make an entry point that steps through the Monitor's range, and sets the carry at its end."""

    def result(rt: Runtime, given: Registers) -> Registers:
        return given._replace(p=given.p & ~CARRY | CARRY * (not monitor.step_on(rt.ram, *pointers)))

    return EntryPoint(nothing, result)


def _read_paddle(rt: Runtime, given: Registers) -> None:
    rt.state.key = rt.screen.read_paddle(given.x)


def _saved_registers(rt: Runtime, given: Registers) -> Registers:
    return monitor.saved_registers(rt.ram, given.pc)._replace(sp=given.sp)


def _save_stack_pointer(rt: Runtime, given: Registers) -> None:
    rt.ram[SAVED_REGISTERS + 4] = given.sp


def _forget_mode(rt: Runtime, given: Registers) -> None:
    rt.ram[MONITOR_MODE] = 0


def _read_hexadecimal(rt: Runtime, given: Registers) -> Registers:
    """Read a number from place Y of the input buffer. X says whether there was one."""
    end = monitor.read_number(rt, given.y)
    return given._replace(x=int(end > given.y), y=end + 1 & 0xFF)


def _repair_stack(rt: Runtime, given: Registers) -> Registers:
    """Return straight to BASIC, with the stack as it was before the statement that failed."""
    return machine_code.handing_back(rt, given._replace(sp=stopping.level_at_error(rt)))


def _approve_reset_hook(rt: Runtime, given: Registers) -> None:
    rt.ram[RESET_HOOK + 2] = power_on.check_byte(rt.ram)


ENTRY_POINTS = {
    0xFB1E: EntryPoint(_read_paddle, returns(0, a=0, y=lambda rt, _: rt.state.key)),  # (PREAD)
    0xFCA8: EntryPoint(lambda rt, given: rt.screen.wait(given.a), returns(0, True, a=0)),  # (WAIT)
    0xFE2C: EntryPoint(lambda rt, given: monitor.move(rt, given.y), returns(carry=True)),  # (MOVE)
    0xFCBA: _steps_on(),  # (NXTA1)
    0xFCB4: _steps_on(MOVE_DESTINATION),  # (NXTA4)
    0xFF4A: EntryPoint(lambda rt, given: monitor.save_registers(rt.ram, given)),  # (SAVE)
    0xFF54: EntryPoint(_save_stack_pointer, returns(x=lambda _, given: given.sp)),
    0xFE36: EntryPoint(lambda rt, _: monitor.verify(rt)),  # (VFY)
    0xFDB3: EntryPoint(lambda rt, _: monitor.examine(rt)),  # (XAM)
    0xFAD7: EntryPoint(lambda rt, _: monitor.show_registers(rt)),  # (REGDSP)
    0xFADA: EntryPoint(lambda rt, _: monitor.show_registers(rt, "")),  # (RGDSP1)
    0xFFA7: EntryPoint(nothing, _read_hexadecimal),  # (GETNUM)
    0xFFC7: EntryPoint(_forget_mode, returns(0, y=0)),  # (ZMODE)
    0xFF3F: EntryPoint(nothing, _saved_registers),  # (RESTORE)
    0xFF58: EntryPoint(nothing),  # (IORTS)
    0xFE1F: EntryPoint(nothing),  # programs call it to tell an Apple IIGS
    0xD552: EntryPoint(nothing),
    0xFB6F: EntryPoint(_approve_reset_hook),  # (SETPWRC)
    0xF328: EntryPoint(nothing, _repair_stack),
    0xD410: _fails(Error.OUT_OF_MEMORY),
    0xD97C: _fails(Error.UNDEFD_STATEMENT),
    0xDD76: _fails(Error.TYPE_MISMATCH),
    0xE196: _fails(Error.BAD_SUBSCRIPT),
    0xE5B2: _fails(Error.STRING_TOO_LONG),
    0xE8D5: _fails(Error.OVERFLOW),
    0xEAE1: _fails(Error.DIVISION_BY_ZERO),
    0xDEC9: _fails(Error.SYNTAX),
    power_on.ILLEGAL_QUANTITY: _fails(Error.ILLEGAL_QUANTITY),
}
