"""Closures that find variables, array elements and whole numbers.

They run more often than anything else, so they leave their traces (see quirks.py) inline, to save a call.
"""

from math import floor

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.floats import SCALES, SIGN_BIT, read_parts
from emu.applesoft.memory import ABSENT
from emu.applesoft.names import ELEMENT_SIZES, kind_of
from emu.applesoft.syntax import ADDRESS
from emu.interpreter.runtime import Runtime
from emu.interpreter.steps import Evaluate, Integer
from emu.interpreter.variables import Slot


def real_variable(rt: Runtime, slot: Slot) -> Evaluate:
    """Read a real variable. One that does not exist is zero, and reading does not create it."""
    ram, state = rt.ram, rt.state

    def read() -> float:
        state.last_variable = address = slot.address
        exponent, mantissa = read_parts(ram, address)  # `floats.load`, without the call
        return (mantissa + SIGN_BIT if mantissa < SIGN_BIT else -mantissa) * SCALES[exponent]

    return read


def variable(rt: Runtime, slot: Slot) -> Integer:
    """Find a variable without creating it."""
    state = rt.state

    def locate() -> int:
        state.last_variable = address = slot.address
        return address

    return locate


def created_variable(rt: Runtime, slot: Slot) -> Integer:
    """Find a variable, creating it if need be."""
    state, address_of = rt.state, rt.variables.address_of

    def locate() -> int:
        state.last_variable = address = slot.address if slot.address != ABSENT else address_of(slot)
        return address

    return locate


def assigned_variable(rt: Runtime, slot: Slot) -> Integer:
    """Find a variable that is about to be given a value, creating it if need be."""
    state, address_of = rt.state, rt.variables.address_of

    def locate() -> int:
        address = slot.address if slot.address != ABSENT else address_of(slot)
        state.last_variable = state.last_target = address
        return address

    return locate


def element(rt: Runtime, slot: Slot, subscripts: list[Integer]) -> Integer:
    """Find an element of an array, creating the array if need be."""
    state, find = rt.state, rt.variables.element
    size, first = ELEMENT_SIZES[kind_of(slot.key)], subscripts[0]

    def locate_in_a_row() -> int:
        index = first()
        address = slot.address + index * size if index < slot.length else find(slot, [index], size)
        state.last_variable = address
        return address

    def locate() -> int:
        state.last_variable = address = find(slot, [subscript() for subscript in subscripts], size)
        return address

    return locate_in_a_row if len(subscripts) == 1 else locate


def whole_number(rt: Runtime, operand: Evaluate, allowed: range) -> Integer:
    """Round a number down, and refuse one out of range. A negative address counts from the top."""
    state, lowest, beyond = rt.state, float(allowed.start), float(allowed.stop)

    def within_range() -> int:
        state.last_value = value = operand()
        if lowest <= value < beyond:
            return floor(value)
        raise BasicError(Error.ILLEGAL_QUANTITY)

    def address() -> int:
        state.last_value = value = operand()
        if lowest < value < beyond:
            return floor(value) & 0xFFFF
        raise BasicError(Error.ILLEGAL_QUANTITY)

    return address if allowed == ADDRESS else within_range
