"""What the entry points are put together from."""

from collections.abc import Callable

from emu.cpu.core import Registers
from emu.interpreter.machine_code import CARRY, after_loading
from emu.interpreter.runtime import Runtime
from emu.interpreter.screen import Screen

FOUND = 155  # (LOWTR) where the search for a line or an array leaves its address

Act = Callable[[Runtime, Registers], None]
Result = Callable[[Runtime, Registers], Registers]
Value = int | Callable[[Runtime, Registers], int]  # given the registers on entry


def nothing(rt: Runtime, given: Registers) -> None:
    pass


def on_screen(routine: Callable[[Screen], None]) -> Act:
    return lambda rt, _: routine(rt.screen)


def address_in(given: Registers) -> int:
    """Return the address that Y and A hold, as most of Applesoft's routines take one."""
    return given.y << 8 | given.a


def byte_at(address: int) -> Value:
    return lambda rt, _: rt.ram[address]


def returns(flags: Value | None = None, carry: bool | None = None, **values: Value) -> Result:
    """Set the named registers, the carry, and the zero and negative flags as loading `flags` would."""

    places = [(Registers._fields.index(name), _as_function(value)) for name, value in values.items()]
    loaded = None if flags is None else _as_function(flags)

    def result(rt: Runtime, given: Registers) -> Registers:
        *registers, status = given
        for index, value in places:
            registers[index] = value(rt, given)
        if carry is not None:
            status = status & ~CARRY | CARRY * carry
        if loaded:
            status = after_loading(status, loaded(rt, given))
        return Registers._make((*registers, status))

    return result


def _as_function(value: Value) -> Callable[[Runtime, Registers], int]:
    return value if callable(value) else lambda rt, given: value
