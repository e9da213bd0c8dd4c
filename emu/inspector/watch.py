"""Reads the variables and arrays, and notes which of them have just changed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from math import prod

from emu.applesoft.memory import FREE_SPACE, word
from emu.applesoft.names import ELEMENT_SIZES, Kind, key_name, kind_of, name_key
from emu.applesoft.numerals import format_number
from emu.applesoft.readout import Value, array_headers, value_at, variable_slots
from emu.hardware.bus import RAM_SIZE
from emu.inspector.sheet import clipped

MASK = "?"

_MOST_ARRAYS = 500  # a wild POKE can make the table seem endless

Name = tuple[int, bool]  # the two bytes, and whether they name an array


@dataclass(slots=True)
class Watched:
    """Describes a variable or an array. A simple variable has no extents, and one element."""

    key: int
    extents: tuple[int, ...]
    address: int = 0
    data: bytes = b""
    secret: bool = False
    before: bytes = b""  # its data before the last change
    changed_at: int | None = None
    in_progress: bool = False  # the change was seen before its statement was over

    @property
    def name(self) -> Name:
        return self.key, bool(self.extents)

    @property
    def kind(self) -> Kind:
        return kind_of(self.key)

    @property
    def size(self) -> int:
        return ELEMENT_SIZES[self.kind]

    @property
    def count(self) -> int:
        return min(prod(self.extents), (RAM_SIZE - self.address) // self.size + 1)

    @property
    def last_changed(self) -> int | None:
        """Return the highest element that the last change touched."""
        difference = int.from_bytes(self.data, "little") ^ int.from_bytes(self.before, "little")
        return (difference.bit_length() - 1) // (8 * self.size) if difference else None

    def has_changed(self, element: int) -> bool:
        cell = slice(element * self.size, (element + 1) * self.size)
        return self.data[cell].rstrip(b"\0") != self.before[cell].rstrip(b"\0")

    def subscripts(self, element: int) -> tuple[int, ...]:
        """Return an element's subscripts. In memory the first subscript varies fastest."""
        found = []
        for extent in self.extents:
            element, subscript = divmod(element, extent)
            found.append(subscript)
        return tuple(found)

    def label(self, element: int | None = None) -> str:
        """Name a variable or an element. With no element, an array is named as it was in DIM."""
        if not self.extents:
            return key_name(self.key)
        numbers = [extent - 1 for extent in self.extents] if element is None else self.subscripts(element)
        return f"{key_name(self.key)}({','.join(map(str, numbers))})"


class Watch:
    def __init__(self, secrets: Collection[str]) -> None:
        self._secrets = {name_key(name) for name in secrets}
        self.memory = b""
        self.items: dict[Name, Watched] = {}  # in order of memory
        self.reveal = False
        self._now = 0
        self._glow = 0

    def read(self, memory: bytes, now: int, glow: int, reveal: bool) -> None:
        """Read the values. The latest statement began at `now`, and changes stay fresh for `glow` cycles."""
        known, self.items = self.items, {}
        for key, extents, address in _slots(memory):
            item = known.get((key, bool(extents)))
            if item is None or item.extents != extents:
                item = Watched(key, extents)
            elif now < self._now:
                item.changed_at, item.in_progress = None, False  # that change is yet to come
            elif now > self._now and item.in_progress:
                item.changed_at, item.in_progress = now, False
            item.address, item.secret = address, key in self._secrets and not reveal
            data = memory[address : address + item.count * item.size]
            if item.kind is Kind.STRING and not extents:
                data = _characters(memory, address) + b'"'  # moving a string does not change it
            if data != item.data:
                item.before = item.data if self.memory else data
                item.data, item.changed_at = data, now if self.memory else None
                item.in_progress = bool(self.memory) and now == self._now
            self.items[item.name] = item
        if now != self._now:
            self._now, self._glow = now, glow
        self.memory, self.reveal = memory, reveal

    def is_fresh(self, item: Watched) -> bool:
        return not item.secret and self.changed_within(item, self._glow)

    def changed_within(self, item: Watched, cycles: int) -> bool:
        return item.changed_at is not None and self._now - item.changed_at <= cycles

    def value(self, item: Watched, element: int = 0) -> Value:
        return value_at(self.memory, item.address + element * item.size, item.kind)

    def shown(self, item: Watched, element: int, width: int) -> str:
        """Return a value as PRINT gives it, or with fewer digits if there is no room."""
        if item.secret:
            return MASK
        value = self.value(item, element)
        if isinstance(value, str):
            return f'"{clipped(value, width - 2)}"'
        if item.kind is Kind.FUNCTION:
            return f"${value:04X}"
        return _number(float(value), width)

    def hidden(self) -> Iterator[range]:
        """Yield the addresses that would give a secret away."""
        for item in self.items.values():
            if item.secret:
                yield range(item.address, item.address + item.count * item.size)
            if item.secret and item.kind is Kind.STRING:  # the pieces that made it are still lying about
                yield range(word(self.memory, FREE_SPACE), RAM_SIZE)


def _number(value: float, width: int) -> str:
    """Fit a number to a width. Only digits after the point give way to "..", so that it keeps its size."""
    text = format_number(value)
    for form in text, f"{value:.8E}":
        digits, e, exponent = form.partition("E")
        kept = digits[: max(width - len(f"..{e}{exponent}"), 0)]
        if len(text) > width and "." in kept:
            return f"{kept.rstrip('.')}..{e}{exponent}"
    return text if len(text) <= width else ".."


def _slots(memory: bytes) -> Iterator[tuple[int, tuple[int, ...], int]]:
    for key, address in variable_slots(memory):
        yield key, (), address
    for header in islice(array_headers(memory), _MOST_ARRAYS):
        if header.extents and all(header.extents) and header.elements < RAM_SIZE:
            yield header


def _characters(memory: bytes, descriptor: int) -> bytes:
    start = word(memory, descriptor + 1)
    return memory[start : start + memory[descriptor]]
