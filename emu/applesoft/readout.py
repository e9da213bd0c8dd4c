"""Reads variables and arrays out of RAM, whichever engine put them there. It changes nothing."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from emu.applesoft import floats
from emu.applesoft.memory import ARRAYS, FREE_SPACE, MEMORY_TOP, VARIABLES, word
from emu.applesoft.names import ELEMENT_SIZES, Kind, key_name, kind_of, name_key

Memory = bytes | bytearray
Value = float | int | str

VARIABLE_SIZE = 7


class ArrayHeader(NamedTuple):
    key: int
    extents: tuple[int, ...]  # first dimension first
    elements: int  # their address


def variable_slots(memory: Memory) -> Iterator[tuple[int, int]]:
    """Yield the key of each simple variable and the address of its value, in order of creation."""
    for address in range(word(memory, VARIABLES), min(word(memory, ARRAYS), MEMORY_TOP), VARIABLE_SIZE):
        yield memory[address] << 8 | memory[address + 1], address + 2


def array_headers(memory: Memory, key: int | None = None) -> Iterator[ArrayHeader]:
    """Yield the headers of all arrays, or of the one with this key."""
    address, end = word(memory, ARRAYS), min(word(memory, FREE_SPACE), MEMORY_TOP)
    while address < end and (size := word(memory, address + 2)):
        name = memory[address] << 8 | memory[address + 1]
        if key is None or key == name:
            elements = address + 5 + 2 * memory[address + 4]
            extents = [memory[at] << 8 | memory[at + 1] for at in range(elements - 2, address + 4, -2)]
            yield ArrayHeader(name, tuple(extents), elements)
        address += size


def value_at(memory: Memory, address: int, kind: Kind) -> Value:
    """Read a value. That of a function is the address of its body."""
    if kind is Kind.STRING:
        start = word(memory, address + 1)
        return bytes(byte & 0x7F for byte in memory[start : start + memory[address]]).decode("ascii")
    if kind is Kind.INTEGER:
        return int.from_bytes(memory[address : address + 2], signed=True)
    return floats.load(memory, address) + 0.0 if kind is Kind.REAL else word(memory, address)


def variable_value(memory: Memory, name: str) -> Value:
    key = name_key(name)
    address = find_variable(memory, key.to_bytes(2))
    return value_at(memory, address, kind_of(key)) if address else value_at(bytes(5), 0, kind_of(key))


def find_variable(memory: Memory, name: bytes) -> int:
    """Return the address of a simple variable's value, or 0 if it has none."""
    start, end = word(memory, VARIABLES), min(word(memory, ARRAYS), MEMORY_TOP)
    found = memory.find(name, start, end)
    while found >= 0 and (found - start) % VARIABLE_SIZE:
        found = memory.find(name, found + 1, end)
    return 0 if found < 0 else found + len(name)


class Array:
    """A copy of an array. Index it as BASIC does; iterating goes in memory order, first subscript fastest."""

    def __init__(self, memory: Memory, header: ArrayHeader) -> None:
        self._key = header.key
        self.extents = header.extents
        self.address = header.elements
        self._memory = bytes(memory)
        self._kind = kind_of(header.key)
        self._size = ELEMENT_SIZES[self._kind]

    @property
    def name(self) -> str:
        return key_name(self._key)

    @property
    def data(self) -> bytes:
        """The elements' bytes."""
        return self._memory[self.address : self.address + len(self) * self._size]

    def __len__(self) -> int:
        return min(prod(self.extents), (MEMORY_TOP - self.address) // self._size + 1)

    def __iter__(self) -> Iterator[Value]:
        return map(self._element, range(len(self)))

    def __getitem__(self, subscripts: int | tuple[int, ...]) -> Value:
        if isinstance(subscripts, int):
            if len(self.extents) == 1 and 0 <= subscripts < self.extents[0]:
                return self._element(subscripts)
            subscripts = (subscripts,)
        pairs = list(zip(subscripts, self.extents, strict=False))
        if len(subscripts) != len(self.extents) or not all(0 <= at < extent for at, extent in pairs):
            raise IndexError(f"{self.name} has extents {self.extents}, so no element {subscripts}")
        offset = 0
        for subscript, extent in reversed(pairs):
            offset = offset * extent + subscript
        return self._element(offset)

    def _element(self, offset: int) -> Value:
        return value_at(self._memory, self.address + offset * self._size, self._kind)


def find_array(memory: Memory, name: str) -> Array:
    if header := next(array_headers(memory, name_key(name)), None):
        return Array(memory, header)
    raise KeyError(f"the program has no array {name}")
