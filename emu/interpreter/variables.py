"""Finds and creates variables and arrays. Their values are in RAM alone; only their addresses are cached."""

from collections.abc import Sequence
from typing import Protocol

from emu.applesoft.errors import BasicError, Error
from emu.applesoft.memory import ABSENT, ARRAYS, FREE_SPACE, HEAP, VARIABLES, set_word, word
from emu.applesoft.names import ELEMENT_SIZES, kind_of
from emu.applesoft.readout import VARIABLE_SIZE, ArrayHeader, array_headers, variable_slots
from emu.hardware.bus import Bus
from emu.interpreter.costs import CYCLES
from emu.interpreter.pointers import damaged
from emu.interpreter.strings import Strings

_DEFAULT_EXTENT = 11


class User(Protocol):
    """Compiled code whose cost includes the search for a name."""

    cost: int


class Slot:
    """Where a variable or array is now. Compiled code holds the slot, and `Variables` keeps it right."""

    __slots__ = ("address", "extents", "key", "length", "search_cost", "users")

    def __init__(self, key: int) -> None:
        self.key = key
        self.address = ABSENT  # of the value, or of the first element
        self.extents: tuple[int, ...] = ()
        self.length = 0  # of an array of one dimension
        self.search_cost = 0  # Applesoft looks a name up from the start of the table every time
        self.users: list[User] = []

    def move(self, address: int, extents: tuple[int, ...], search_cost: int) -> None:
        self.address, self.extents = address, extents
        self.length = extents[0] if len(extents) == 1 else 0
        if change := search_cost - self.search_cost:
            self.search_cost = search_cost
            for user in self.users:
                user.cost += change


class Variables:
    def __init__(self, bus: Bus, strings: Strings) -> None:
        self._bus = bus
        self._ram = bus.memory
        self._strings = strings
        self._simple: dict[int, Slot] = {}
        self._arrays: dict[int, Slot] = {}
        self._layout: object = None
        self._variable_table: dict[int, tuple[int, int]] = {}
        self._array_table: dict[int, tuple[int, ArrayHeader]] = {}

    def simple(self, key: int) -> Slot:
        if key not in self._simple:
            self._place_variable(self._simple.setdefault(key, Slot(key)))
        return self._simple[key]

    def array(self, key: int) -> Slot:
        if key not in self._arrays:
            self._place_array(self._arrays.setdefault(key, Slot(key)))
        return self._arrays[key]

    def refresh(self) -> None:
        """Bring the slots up to date, if names have been added, moved or overwritten."""
        ram = self._ram
        start, end = word(ram, VARIABLES), word(ram, ARRAYS)
        headers = list(array_headers(ram)) if end < word(ram, FREE_SPACE) else []
        layout = start, ram[start:end:VARIABLE_SIZE], ram[start + 1 : end : VARIABLE_SIZE], headers
        if layout == self._layout:
            return
        self._layout = layout
        self._variable_table.clear()
        self._array_table.clear()
        for rank, (key, address) in enumerate(variable_slots(ram)):
            self._variable_table.setdefault(key, (rank, address))
        for rank, header in enumerate(headers):
            self._array_table.setdefault(header.key, (rank, header))
        for slot in self._simple.values():
            self._place_variable(slot)
        for slot in self._arrays.values():
            self._place_array(slot)

    def _place_variable(self, slot: Slot) -> None:
        rank, address = self._variable_table.get(slot.key, (len(self._variable_table), ABSENT))
        slot.move(address, (), rank * CYCLES["variable passed"])

    def _place_array(self, slot: Slot) -> None:
        rank, header = self._array_table.get(slot.key, (0, ArrayHeader(slot.key, (), ABSENT)))
        slot.move(header.elements, header.extents, rank * CYCLES["array passed"])

    def name_at(self, address: int) -> int:
        """Return the key of the variable or array whose value is at an address."""
        if address < word(self._ram, ARRAYS):
            return self._ram[address - 2] << 8 | self._ram[address - 1]
        keys = [header.key for _, header in self._array_table.values() if header.elements <= address]
        return keys[-1] if keys else 0

    def address_of(self, slot: Slot) -> int:
        """Say where a simple variable is, creating it if need be. That pushes the arrays up."""
        if slot.address == ABSENT:
            ram = self._ram
            start, end = word(ram, ARRAYS), self._grow(VARIABLE_SIZE)
            ram[start : end + VARIABLE_SIZE] = slot.key.to_bytes(2) + bytes(5) + ram[start:end]
            set_word(ram, ARRAYS, start + VARIABLE_SIZE)
            self._bus.cycles += CYCLES["variable made"] + (end - start) * CYCLES["byte moved"]
            self._find_new(slot)
        return slot.address

    def _find_new(self, slot: Slot) -> None:
        self.refresh()
        if slot.address == ABSENT:
            raise damaged(VARIABLES)

    def _grow(self, size: int) -> int:
        """Take bytes from the bottom of free space, and return their address."""
        self._strings.make_room(size + 1)
        start = word(self._ram, FREE_SPACE)
        set_word(self._ram, FREE_SPACE, start + size)
        return start

    def dimension(self, slot: Slot, extents: Sequence[int]) -> None:
        if slot.address != ABSENT:
            raise BasicError(Error.REDIMD_ARRAY)
        element_bytes, shape = ELEMENT_SIZES[kind_of(slot.key)], bytes([len(extents)])
        for extent in reversed(extents):
            if element_bytes <= 0xFFFF:
                element_bytes, shape = element_bytes * extent, shape + extent.to_bytes(2)
        size = 4 + len(shape) + element_bytes
        ram, start = self._ram, word(self._ram, FREE_SPACE)
        self._strings.make_room(6)
        # This much of the header is left behind even if the elements do not fit.
        ram[start : start + 2], ram[start + 4 : start + 4 + len(shape)] = slot.key.to_bytes(2), shape
        if size > 0xFFFF:
            raise BasicError(Error.OUT_OF_MEMORY)
        self._grow(size)
        set_word(ram, start + 2, size)
        ram[start + size - element_bytes : start + size] = bytes(element_bytes)
        self._bus.cycles += CYCLES["array made"] + element_bytes * CYCLES["byte zeroed"]
        self._find_new(slot)

    def element(self, slot: Slot, subscripts: list[int], size: int) -> int:
        """Return the address of an element. An array that does not exist is made, with bounds of 10."""
        if slot.address == ABSENT:
            self.dimension(slot, [_DEFAULT_EXTENT] * len(subscripts))
        if len(subscripts) != len(slot.extents):
            raise BasicError(Error.BAD_SUBSCRIPT)
        address = slot.address
        for subscript, extent in zip(subscripts, slot.extents, strict=False):
            if subscript >= extent:
                raise BasicError(Error.BAD_SUBSCRIPT)
            address += subscript * size
            size *= extent
        return address

    def clear(self) -> None:
        ram = self._ram
        ram[ARRAYS:HEAP] = ram[VARIABLES:ARRAYS] * 2
        self.refresh()
