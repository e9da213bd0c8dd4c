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
    state, find, size = rt.state, rt.variables.element, ELEMENT_SIZES[kind_of(slot.key)]

    def locate() -> int:
        state.last_variable = address = find(slot, [subscript() for subscript in subscripts], size)
        return address

    return locate


def element_of_a_row(rt: Runtime, slot: Slot, subscript: Evaluate, allowed: range) -> Integer:
    """Do as `element` and `whole_number` do together, but sooner, when there is one subscript."""
    state, size = rt.state, ELEMENT_SIZES[kind_of(slot.key)]
    in_full = element(rt, slot, [whole_number(rt, lambda: state.last_value, allowed)])

    def locate() -> int:
        state.last_value = index = subscript()
        if 0.0 <= index < slot.length:
            state.last_variable = address = slot.address + floor(index) * size
            return address
        return in_full()

    return locate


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
