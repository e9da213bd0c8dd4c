"""What the entry points are put together from."""

from collections.abc import Callable

from emu.cpu.core import Registers
from emu.interpreter.machine_code import CARRY, NEGATIVE, ZERO
from emu.interpreter.runtime import Runtime
from emu.interpreter.screen import Screen

Act = Callable[[Runtime, Registers], None]
Result = Callable[[Runtime, Registers], Registers]
Value = int | Callable[[Runtime, Registers], int]  # given the registers on entry


def nothing(rt: Runtime, given: Registers) -> None:
    pass


def on_screen(routine: Callable[[Screen], None]) -> Act:
    return lambda rt, _: routine(rt.screen)


def byte_at(address: int) -> Value:
    return lambda rt, _: rt.ram[address]


def returns(flags: Value | None = None, carry: bool | None = None, **values: Value) -> Result:
    """Set the named registers, the carry, and the zero and negative flags as loading `flags` would."""

    def result(rt: Runtime, given: Registers) -> Registers:
        def known(value: Value) -> int:
            return value(rt, given) if callable(value) else value

        status = given.p if carry is None else given.p & ~CARRY | CARRY * carry
        if flags is not None:
            status = status & ~(NEGATIVE | ZERO) | known(flags) & NEGATIVE | ZERO * (not known(flags))
        return given._replace(p=status, **{name: known(value) for name, value in values.items()})

    return result
