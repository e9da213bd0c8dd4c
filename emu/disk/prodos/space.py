"""Gives a ProDOS file its blocks and takes them back, as real ProDOS would.

The file's entry and the map of free blocks change together, so the disk is sound whenever it is saved.
"""

from collections.abc import Iterator

from emu.applesoft.memory import word
from emu.disk.prodos.layout import (
    BLOCK_SIZE,
    BLOCKS,
    FREE_MAP,
    KEY,
    LENGTH,
    SAPLING,
    SEEDLING,
    TREE,
    details,
    entry_at,
    halves,
    pointer,
)
from emu.disk.prodos.reading import Reader
from emu.disk.sectors import SECTOR_SIZE, SECTORS
from emu.disk.volume import DiskError, Entry, Fault, damage

EMPTY_BLOCK = bytes(BLOCK_SIZE)
LONGEST_FILE = 2**24 - 1
_BLOCKS_MAPPED = 8 * BLOCK_SIZE  # by one block of the map


class Space(Reader):
    def _write(self, number: int, data: bytes) -> None:
        track, first, second = halves(number)
        if (
            missing := track + 1 - len(self.sectors.tracks)
        ) > 0:  # a hard disk's unused end is often left off
            self.sectors.tracks += ((None,) * SECTORS,) * missing
        self.sectors.write(track, first, data[:SECTOR_SIZE])
        self.sectors.write(track, second, data[SECTOR_SIZE:])

    def _patch(self, number: int, offset: int, new: bytes) -> None:
        data = self._block(number, "the disk")
        self._write(number, data[:offset] + new + data[offset + len(new) :])

    def _edit(self, entry: Entry, field: int, value: int, size: int = 2) -> None:
        place = details(entry)
        self._patch(place.block, place.offset + field, value.to_bytes(size, "little"))

    def _current(self, entry: Entry) -> Entry:
        """Read an entry again, since writing changes it."""
        place = details(entry)
        return entry_at("", self._block(place.block, "the catalog"), place.block, place.offset)._replace(
            name=entry.name
        )

    # The map of free blocks

    def _check_room(self, count: int) -> None:
        self.sectors.check_writable()
        if self.free_blocks() < count:
            raise DiskError(Fault.DISK_FULL)

    def _take_block(self) -> int:
        """Take the first free block, and clear it."""
        free_map = self._free_map()
        full = len(free_map) - len(free_map.lstrip(b"\0"))
        number = 8 * full + 8 - free_map[full].bit_length()
        if number <= word(self._header, FREE_MAP):
            raise damage(
                f"its map of free blocks is damaged: it offers block {number}, which is ProDOS's own"
            )
        self._mark(number, is_free=False)
        self._write(number, EMPTY_BLOCK)
        return number

    def _mark(self, number: int, is_free: bool) -> None:
        block, bit = divmod(number, _BLOCKS_MAPPED)
        block += word(self._header, FREE_MAP)
        old, mask = self._block(block, "the map of free blocks")[bit // 8], 0x80 >> bit % 8
        self._patch(block, bit // 8, bytes([old & ~mask | mask * is_free]))

    # The blocks of a file

    def _path(self, entry: Entry, index: int) -> list[int]:
        """List the blocks that lead to a file's block number `index`, from the key on. A missing one is 0."""
        storage, key, _ = self._data_fork(entry)
        depth, path = storage - SEEDLING, [key]
        if index >= 256**depth:
            return [0]
        for level in reversed(range(depth)):
            above = path[-1] and self._block(path[-1], f"the file {entry.name}")
            path.append(pointer(above, index >> 8 * level & 255) if above else 0)
        return path

    def _point(self, index_block: int, at: int, number: int) -> None:
        self._patch(index_block, at, bytes([number & 255]))
        self._patch(index_block, 256 + at, bytes([number >> 8]))

    def _provide(self, entry: Entry, index: int) -> int:
        """Return a file's block number `index`, after adding it and any index blocks that it lacks."""
        entry = self._current(entry)
        (storage, key, *_), path = details(entry), self._path(entry, index)
        if path[-1]:
            return path[-1]
        wanted = max(storage, SEEDLING + (index > 0) + (index > 255))
        count = 2 * wanted - storage - SEEDLING if wanted > storage else path.count(0)
        self._check_room(count)
        for _ in range(wanted - storage):
            self._point(above := self._take_block(), 0, key)
            key = above
        number = key = key or self._take_block()
        for level in reversed(range(wanted - SEEDLING)):
            above, at = number, index >> 8 * level & 255
            if not (number := pointer(self._block(above, f"the file {entry.name}"), at)):
                self._point(above, at, number := self._take_block())
        self._reshape(entry, wanted, key, entry.sectors + count)
        return number

    def _reshape(self, entry: Entry, storage: int, key: int, blocks: int) -> None:
        place = details(entry)
        self._edit(entry, 0, storage << 4 | self._block(place.block, "the catalog")[place.offset] % 16, 1)
        self._edit(entry, KEY, key)
        self._edit(entry, BLOCKS, max(blocks, 1) & 0xFFFF)

    def _under(self, number: int, depth: int, what: str) -> Iterator[int]:
        """Yield a block and all that it leads to through `depth` levels of index blocks."""
        if number:
            data = self._block(number, what)
            yield number
            for at in range((0, 256, 128)[depth]):
                yield from self._under(pointer(data, at), depth - 1, what)

    def _blocks_of(self, entry: Entry) -> set[int]:
        storage, key, *_ = details(entry)
        return set(self._under(key, storage - SEEDLING, f"the file {entry.name}"))

    def _set_length(self, entry: Entry, length: int) -> None:
        """Move a file's end. Blocks beyond it are given back, and the rest of the last is cleared."""
        entry = self._current(entry)
        storage, key, old_length, *_ = details(entry)
        if length < old_length:
            before, last = self._blocks_of(entry), max(length - 1, 0) // BLOCK_SIZE
            *indexes, data_block = self._path(entry, last)
            for level, number in enumerate(reversed(indexes)):
                if number and (at := (last >> 8 * level & 255) + 1) < 256:
                    self._patch(number, at, bytes(256 - at))
                    self._patch(number, 256 + at, bytes(256 - at))
            if data_block:
                self._patch(data_block, length - last * BLOCK_SIZE, EMPTY_BLOCK[length - last * BLOCK_SIZE :])
            while key and last < {TREE: 256, SAPLING: 1}.get(storage, 0):
                if not (first := pointer(self._block(key, f"the file {entry.name}"), 0)):
                    break
                storage, key = storage - 1, first
            kept = set(self._under(key, storage - SEEDLING, f"the file {entry.name}"))
            for number in before - kept:
                self._mark(number, is_free=True)
            self._reshape(entry, storage, key, len(kept))
        self._edit(entry, LENGTH, length, 3)
