"""Strings as they lie in RAM: three-byte descriptors, temporaries, the heap and its garbage collection."""

from collections.abc import Iterator
from math import prod
from struct import Struct

from emu.applesoft.errors import BasicError, Error, UnsupportedError
from emu.applesoft.memory import (
    ABSENT,
    FREE_SPACE,
    HEAP,
    HIMEM,
    INPUT_BUFFER,
    MEMORY_TOP,
    NEXT_TEMPORARY,
    TEMPORARIES,
    set_word,
    word,
)
from emu.applesoft.names import Kind, kind_of
from emu.applesoft.readout import array_headers, variable_slots
from emu.hardware.bus import Bus
from emu.interpreter.costs import CYCLES
from emu.interpreter.state import State

_descriptor = Struct("<BH")  # length, address
_read_descriptor, _write_descriptor = _descriptor.unpack_from, _descriptor.pack_into
_read_bounds = Struct("<HH").unpack_from  # FREE_SPACE and HEAP are neighbours
_NO_MORE_TEMPORARIES = TEMPORARIES.stop
_UNSET_TEXT = 0xA500  # where the original has the no characters of a string that was never set


class Strings:
    """A string's value is the address of its descriptor, since a collection can move its characters."""

    def __init__(self, bus: Bus, state: State) -> None:
        self._bus = bus
        self._ram = bus.memory
        self._state = state
        # What the last join and the last function worked on. They matter only within an expression.
        self.last_joined, self.last_count = 0, 0.0

    def temporary(self, length: int, address: int) -> int:
        ram = self._ram
        descriptor = ram[NEXT_TEMPORARY]
        if descriptor >= _NO_MORE_TEMPORARIES:
            raise BasicError(Error.FORMULA_TOO_COMPLEX)
        _write_descriptor(ram, descriptor, length, address)
        ram[NEXT_TEMPORARY] = descriptor + 3
        self._state.last_value = length + 0.0
        return descriptor

    def literal(self, address: int, length: int) -> int:
        """Make a string of some text. It stays where it is, unless that is the input buffer."""
        if address >> 8 == INPUT_BUFFER >> 8:
            return self.make(self._ram[address : address + length])
        return self.temporary(length, address)

    def length(self, descriptor: int) -> int:
        return self._ram[descriptor]

    def end_of(self, descriptor: int) -> int:
        return (word(self._ram, descriptor + 1) + self._ram[descriptor]) & 0xFFFF

    def use(self, descriptor: int) -> bytearray:
        """Return a string's characters. A temporary is used up, and gives its room back if it is lowest."""
        ram = self._ram
        length, address = _read_descriptor(ram, descriptor)
        if descriptor + 3 == ram[NEXT_TEMPORARY]:
            ram[NEXT_TEMPORARY] = descriptor
            if address == word(ram, HEAP):
                set_word(ram, HEAP, address + length)
        return ram[address : address + length]

    def allocate(self, length: int) -> int:
        ram = self._ram
        lowest, heap = _read_bounds(ram, FREE_SPACE)
        if heap - length < lowest or heap > MEMORY_TOP:
            self.make_room(length)
            heap = word(ram, HEAP)
        address: int = heap - length
        ram[HEAP], ram[HEAP + 1] = address & 0xFF, address >> 8
        self._bus.cycles += CYCLES["string placed"] + length * CYCLES["character copied"]
        return address

    def make(self, characters: bytes | bytearray) -> int:
        address = self.allocate(len(characters))
        self._ram[address : address + len(characters)] = characters
        return self.temporary(len(characters), address)

    def character(self, code: int) -> int:
        self.last_count = self._state.last_value
        return self.make(bytes([code]))

    def _copy(self, descriptor: int, start: int, length: int, destination: int) -> None:
        """Copy characters from the last, which smears a temporary that a collection has left just above."""
        ram = self._ram
        source = (ram[descriptor + 1] | ram[descriptor + 2] << 8) + start
        if destination < source < destination + length:
            for offset in reversed(range(length)):
                ram[destination + offset] = ram[source + offset]
        else:
            ram[destination : destination + length] = ram[source : source + length]

    def join(self, left: int, right: int) -> int:
        head, tail = self._ram[left], self._ram[right]
        if head + tail > 255:
            raise BasicError(Error.STRING_TOO_LONG)
        self.last_joined = left
        address = self.allocate(head + tail)
        self._copy(left, 0, head, address)
        self._copy(right, 0, tail, address + head)
        self.use(right)
        self.use(left)
        return self.temporary(head + tail, address)

    def part(self, source: int, start: int, length: int) -> int:
        """Make a string of part of another. The caller has cut `start` and `length` to fit."""
        self.last_count = self._state.last_value
        address = self.allocate(length)
        self._copy(source, start, length, address)
        self.use(source)
        return self.temporary(length, address)

    def assign(self, target: int, source: int) -> None:
        """Give a variable a string.

        It takes over a temporary, shares text in the program, and copies the heap's.
        """
        ram = self._ram
        length, address = _read_descriptor(ram, source)
        if source < _NO_MORE_TEMPORARIES:
            if source + 3 == ram[NEXT_TEMPORARY]:
                ram[NEXT_TEMPORARY] = source
        elif (address := _UNSET_TEXT if source == ABSENT else address) >= ram[HEAP] | ram[HEAP + 1] << 8:
            address = self.allocate(length)
            self._copy(source, 0, length, address)
            self._state.last_value = length + 0.0
        _write_descriptor(ram, target, length, address)

    def free_bytes(self) -> int:
        return word(self._ram, HEAP) - word(self._ram, FREE_SPACE)

    def make_room(self, size: int) -> None:
        """Make sure of so many free bytes, collecting garbage if need be."""
        if word(self._ram, HEAP) > MEMORY_TOP:
            raise UnsupportedError(f"HIMEM is above the end of RAM, which is {MEMORY_TOP}")
        if self.free_bytes() < size:
            self.collect()
            if self.free_bytes() < size:
                raise BasicError(Error.OUT_OF_MEMORY)

    def collect(self) -> None:
        """Pack the live strings against HIMEM, keeping their order.

        The original gives up when it comes to a temporary, and leaves that and all below it in free space.
        """
        ram = self._ram
        lowest, top = word(ram, FREE_SPACE), min(word(ram, HIMEM), MEMORY_TOP)
        descriptors = list(self._descriptors())
        live = sorted([(word(ram, at + 1), at) for at in descriptors if ram[at]], reverse=True)
        passes = 1
        for address, descriptor in live:
            if lowest <= address < top:
                if descriptor in TEMPORARIES:
                    break
                length = ram[descriptor]
                top -= length
                ram[top : top + length] = ram[address : address + length]
                set_word(ram, descriptor + 1, top)
                passes += 1
        set_word(ram, HEAP, top)
        # The original searches every variable again for each string that it moves.
        search = len(descriptors) * CYCLES["descriptor searched"]
        search += sum(1 for _ in variable_slots(ram)) * CYCLES["variable searched"]
        self._bus.cycles += passes * (CYCLES["collection pass"] + search)
        self._bus.cycles += (word(ram, HIMEM) - top) * CYCLES["character copied"]

    def _descriptors(self) -> Iterator[int]:
        ram = self._ram
        yield from range(TEMPORARIES.start, ram[NEXT_TEMPORARY], 3)
        yield from (address for key, address in variable_slots(ram) if kind_of(key) is Kind.STRING)
        for key, extents, elements in array_headers(ram):
            if kind_of(key) is Kind.STRING:
                yield from range(elements, min(elements + 3 * prod(extents), MEMORY_TOP), 3)
