"""Reads the files and folders of a ProDOS volume."""

from collections.abc import Iterator

from emu.applesoft.memory import word
from emu.disk.prodos.layout import (
    BLOCK_SIZE,
    ENTRIES,
    ENTRY_SIZE,
    FIRST_ENTRY,
    FOLDER_HEADER,
    FORKED,
    FREE_MAP,
    NEXT_BLOCK,
    ROOT,
    SEEDLING,
    SHAPE,
    TOTAL,
    TREE,
    VOLUME_HEADER,
    details,
    entry_at,
    halves,
    name_in,
    number_at,
    pointer,
)
from emu.disk.sectors import Sectors
from emu.disk.volume import Contents, DiskError, Entry, Volume, damage

_MOST_FILES = 2**16
_DEEPEST = 32  # ProDOS's paths have at most 64 characters


class Reader(Volume):
    is_prodos = True

    def __init__(self, sectors: Sectors) -> None:
        self.sectors = sectors
        self.blocks = word(self._header, TOTAL)

    @property
    def _header(self) -> bytes:
        return (self._stored(ROOT) or bytes(BLOCK_SIZE))[FIRST_ENTRY:][:ENTRY_SIZE]

    @property
    def name(self) -> str:
        return name_in(self._header)

    def _stored(self, number: int) -> bytes | None:
        track, first, second = halves(number)
        tracks = self.sectors.tracks
        one, other = (tracks[track][first], tracks[track][second]) if track < len(tracks) else (None, None)
        return one and other and one + other

    def likelihood(self) -> int:
        """Return 1 if the blocks have a ProDOS volume's header where it belongs, or else 0."""
        storage, entry_size = self._header[0] >> 4, self._header[SHAPE]
        return storage == VOLUME_HEADER and entry_size == ENTRY_SIZE and self.name[:1].isalpha()

    @property
    def title(self) -> str:
        return f"ProDOS volume /{self.name}"

    def size(self, entry: Entry) -> int:
        return self._data_fork(entry)[2]

    def free_blocks(self) -> int:
        return int.from_bytes(self._free_map()).bit_count()

    def _free_map(self) -> bytes:
        """Return a bit for each block, which is set if it is free."""
        start, size = word(self._header, FREE_MAP), (self.blocks + 7) // 8
        stored = (self._stored(start + at) or bytes(BLOCK_SIZE) for at in range(-(-size // BLOCK_SIZE)))
        spare = -self.blocks % 8
        return (int.from_bytes(b"".join(stored)[:size]) >> spare << spare).to_bytes(size)

    def _block(self, number: int, what: str) -> bytes:
        if number >= self.blocks:
            raise damage(f"{what} is damaged: block {number} is out of range, beyond the end of the disk")
        if not (data := self._stored(number)):
            raise damage(f"{what} is damaged: block {number} cannot be read: {self.sectors.why_unreadable}")
        return data

    def within(self, folder: Entry | None, seen: set[int] | None = None) -> Iterator[Entry]:
        """Yield the files directly in a folder. None stands for the top folder."""
        prefix = f"{folder.name}/" if folder else ""
        for number, block in self._folder_blocks(folder, set() if seen is None else seen):
            for start in ENTRIES:
                if 0 < block[start] >> 4 < FOLDER_HEADER:
                    yield entry_at(prefix, block, number, start)

    def _folder_blocks(self, folder: Entry | None, seen: set[int]) -> Iterator[tuple[int, bytes]]:
        number, what = (details(folder).key, f"the folder {folder.name}") if folder else (ROOT, "the catalog")
        while number:
            if number in seen:
                raise damage(f"{what} runs in a circle at block {number}")
            seen.add(number)
            if len(seen) * len(ENTRIES) > _MOST_FILES:
                raise damage(f"its folders have room for over {_MOST_FILES:,} files, which is the limit")
            yield number, (block := self._block(number, what))
            number = word(block, NEXT_BLOCK)

    def entries(self) -> Iterator[Entry]:
        problems: list[DiskError] = []
        yield from self._walk(None, set(), problems)
        if problems:
            raise problems[0]

    def _walk(self, folder: Entry | None, seen: set[int], problems: list[DiskError]) -> Iterator[Entry]:
        try:
            if folder and folder.name.count("/") >= _DEEPEST:
                raise damage(f"its folders are nested over {_DEEPEST} deep")
            for entry in self.within(folder, seen):
                yield entry
                if entry.type == "DIR":
                    yield from self._walk(entry, seen, problems)
        except DiskError as error:
            problems.append(error)

    def find(self, name: str) -> Entry | None:
        """Find a file by its path from the volume's own folder, or by a whole path with the volume's name."""
        found = None
        for part in name.upper().removeprefix(f"/{self.name}/").split("/"):
            if found and found.type != "DIR":
                return None
            path = f"{found.name}/{part}" if found else part
            found = next((entry for entry in self.within(found) if entry.name == path), None)
            if found is None:
                return None
        return found

    def greeting_names(self) -> list[str]:
        return ["STARTUP"]

    def read(self, entry: Entry) -> Contents:
        if entry.type == "DIR":
            return Contents(b"")
        (storage, key, _), length = self._data_fork(entry), self._stored_length(entry)
        return Contents(
            self._gather(key, storage - SEEDLING, length, f"the file {entry.name}"), details(entry).auxiliary
        )

    def _stored_length(self, entry: Entry) -> int:
        """Return the length of a file, if it is stored in a way that can be read."""
        storage, _, length = self._data_fork(entry)
        if not SEEDLING <= storage <= TREE:
            raise damage(
                f"the file {entry.name} is stored in a way that is not ProDOS's (storage type {storage})"
            )
        return length

    def _data_fork(self, entry: Entry) -> tuple[int, int, int]:
        """Return a file's storage type, first block and length. A IIgs's resources are left out."""
        storage, key, length, *_ = details(entry)
        if storage != FORKED:
            return storage, key, length
        fork = self._block(key, f"the file {entry.name}")
        return fork[0], word(fork, 1), number_at(fork, 5, 3)

    def _gather(self, number: int, depth: int, length: int, what: str) -> bytes:
        """Read `length` bytes through `depth` levels of index blocks. Block number 0 stands for zeros."""
        if not number:
            return bytes(length)
        block = self._block(number, what)
        if not depth:
            return block[:length].ljust(length, b"\0")
        span = BLOCK_SIZE * 256 ** (depth - 1)
        parts = (
            self._gather(pointer(block, at), depth - 1, min(span, length - at * span), what)
            for at in range(min(-(-length // span), 256))
        )
        return b"".join(parts).ljust(length, b"\0")
