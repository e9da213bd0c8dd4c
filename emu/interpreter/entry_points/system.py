"""Entry points for time, memory, the registers, the stack and errors."""

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import (
    EMPTY_STACK,
    MOVE_DESTINATION,
    RESET_HOOK,
)
from emu.cpu.core import Registers, after_return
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


def _on_an_empty_stack(rt: Runtime, given: Registers) -> Registers:
    """Keep only the routine's own return address."""
    return machine_code.handing_back(rt, given._replace(sp=EMPTY_STACK), after_return(rt.ram, given).pc)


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
    0xFF3F: EntryPoint(nothing, _saved_registers),  # (RESTORE)
    0xFF58: EntryPoint(nothing),  # (IORTS)
    0xFE1F: EntryPoint(nothing),  # programs call it to tell an Apple IIGS
    0xD552: EntryPoint(nothing),
    0xD683: EntryPoint(lambda rt, _: rt.empty_stack(), _on_an_empty_stack),  # (STKINI)
    0xD66C: EntryPoint(lambda rt, _: rt.clear(), _on_an_empty_stack),  # (CLEARC)
    0xFB6F: EntryPoint(_approve_reset_hook),  # (SETPWRC)
    0xF328: EntryPoint(nothing, _repair_stack),
    0xDEC9: _fails(Error.SYNTAX),
    power_on.ILLEGAL_QUANTITY: _fails(Error.ILLEGAL_QUANTITY),
}
