"""Reads the files and folders of a ProDOS volume."""

from collections.abc import Iterator
from typing import NamedTuple

from emu.applesoft.memory import word
from emu.disk.sectors import PRODOS_ORDER, SECTORS, Sectors
from emu.disk.volume import LOW_BITS, Contents, DiskError, Entry, File, Volume, damage

BLOCK_SIZE = 512
TYPES = {0x00: "NON", 0x01: "BAD", 0x04: "TXT", 0x06: "BIN", 0x0F: "DIR", 0xEF: "PAS", 0xF0: "CMD"}
TYPES |= {0x19: "ADB", 0x1A: "AWP", 0x1B: "ASP"}  # AppleWorks
TYPES |= {0xFA: "INT", 0xFB: "IVR", 0xFC: "BAS", 0xFD: "VAR", 0xFE: "REL", 0xFF: "SYS"}

_ROOT = 2  # the block where the volume's own folder starts
_ENTRY_SIZE, _FIRST_ENTRY = 39, 4
_ENTRIES = range(_FIRST_ENTRY, BLOCK_SIZE - _ENTRY_SIZE + 1, _ENTRY_SIZE)
_SEEDLING, _SAPLING, _TREE, _FORKED, _FOLDER, _FOLDER_HEADER, _VOLUME_HEADER = 1, 2, 3, 5, 13, 14, 15
_TYPE, _KEY, _BLOCKS, _LENGTH, _CREATED, _ACCESS, _AUXILIARY, _MODIFIED = 16, 17, 19, 21, 24, 30, 31, 33
_SHAPE, _FREE_MAP, _TOTAL = 31, 35, 37  # in the volume's header
_WRITABLE = 0x02
_MOST_FILES = 2**16
_DEEPEST = 32  # ProDOS's paths have at most 64 characters


class Details(NamedTuple):
    """What a ProDOS folder records about a file, beyond what Entry has. It is kept in `Entry.place`."""

    storage: int
    key: int  # its first block
    length: int
    auxiliary: int
    modified: int  # a date in the low word and a time in the high one
    created: int


def details(entry: Entry) -> Details:
    return Details(*map(int, entry.place))


def halves(block: int) -> tuple[int, int, int]:
    """Return the track that a block is on, and its two sectors."""
    track, place = divmod(2 * block, SECTORS)
    return track, PRODOS_ORDER[place], PRODOS_ORDER[place + 1]


def _number(data: bytes, start: int, size: int) -> int:
    return int.from_bytes(data[start : start + size], "little")


def _name(stored: bytes) -> str:
    return stored[1 : 1 + stored[0] % 16].translate(LOW_BITS).decode().upper()


class Prodos(Volume):
    is_prodos = True
    refusal = "ProDOS disks can be read, but not written"

    def __init__(self, sectors: Sectors) -> None:
        self.sectors = sectors
        self.blocks = word(self._header, _TOTAL)

    @property
    def _header(self) -> bytes:
        return (self._stored(_ROOT) or bytes(BLOCK_SIZE))[_FIRST_ENTRY:][:_ENTRY_SIZE]

    @property
    def name(self) -> str:
        return _name(self._header)

    def _stored(self, number: int) -> bytes | None:
        track, first, second = halves(number)
        tracks = self.sectors.tracks
        one, other = (tracks[track][first], tracks[track][second]) if track < len(tracks) else (None, None)
        return one and other and one + other

    def open(self, entry: Entry) -> File:
        return File(entry, self.read(entry).data)

    def open_at_the_end(self, entry: Entry) -> File:
        file = self.open(entry)
        file.position = len(file.data)
        return file

    def likelihood(self) -> int:
        """Return 1 if the blocks have a ProDOS volume's header where it belongs, or else 0."""
        storage, entry_size = self._header[0] >> 4, self._header[_SHAPE]
        return storage == _VOLUME_HEADER and entry_size == _ENTRY_SIZE and self.name[:1].isalpha()

    @property
    def title(self) -> str:
        return f"ProDOS volume /{self.name}"

    def size(self, entry: Entry) -> int:
        return self._data_fork(entry)[2]

    def free_blocks(self) -> int:
        start = word(self._header, _FREE_MAP)
        blocks = range(start, start - (-self.blocks // (8 * BLOCK_SIZE)))
        free_map = b"".join(self._stored(number) or b"" for number in blocks)
        return int.from_bytes(free_map[: (self.blocks + 7) // 8]).bit_count()

    def _block(self, number: int, what: str) -> bytes:
        if number >= self.blocks:
            raise damage(f"{what} is damaged: block {number} is out of range, beyond the end of the disk")
        if not (data := self._stored(number)):
            raise damage(f"{what} is damaged: block {number} cannot be read: {self.sectors.why_unreadable}")
        return data

    def within(self, folder: Entry | None, seen: set[int] | None = None) -> Iterator[Entry]:
        """Yield the files directly in a folder. None stands for the top folder."""
        number, prefix = (details(folder).key, f"{folder.name}/") if folder else (_ROOT, "")
        what = f"the folder {folder.name}" if folder else "the catalog"
        seen = set() if seen is None else seen
        while number:
            if number in seen:
                raise damage(f"{what} runs in a circle at block {number}")
            seen.add(number)
            if len(seen) * len(_ENTRIES) > _MOST_FILES:
                raise damage(f"its folders have room for over {_MOST_FILES:,} files, which is the limit")
            block = self._block(number, what)
            for start in _ENTRIES:
                if 0 < block[start] >> 4 < _FOLDER_HEADER:
                    yield _entry(prefix, block[start : start + _ENTRY_SIZE])
            number = word(block, 2)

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
        (storage, key, length), what = self._data_fork(entry), f"the file {entry.name}"
        if storage == _FOLDER:
            return Contents(b"")
        if not _SEEDLING <= storage <= _TREE:
            raise damage(f"{what} is stored in a way that is not ProDOS's (storage type {storage})")
        return Contents(self._gather(key, storage - _SEEDLING, length, what), details(entry).auxiliary)

    def _data_fork(self, entry: Entry) -> tuple[int, int, int]:
        """Return a file's storage type, first block and length. A IIgs's resources are left out."""
        storage, key, length, *_ = details(entry)
        if storage != _FORKED:
            return storage, key, length
        fork = self._block(key, f"the file {entry.name}")
        return fork[0], word(fork, 1), _number(fork, 5, 3)

    def _gather(self, number: int, depth: int, length: int, what: str) -> bytes:
        """Read `length` bytes through `depth` levels of index blocks. Block number 0 stands for zeros."""
        if not number:
            return bytes(length)
        block = self._block(number, what)
        if not depth:
            return block[:length].ljust(length, b"\0")
        span = BLOCK_SIZE * 256 ** (depth - 1)
        parts = (
            self._gather(block[at] | block[256 + at] << 8, depth - 1, min(span, length - at * span), what)
            for at in range(min(-(-length // span), 256))
        )
        return b"".join(parts).ljust(length, b"\0")


def _entry(prefix: str, stored: bytes) -> Entry:
    place = Details(
        stored[0] >> 4,
        word(stored, _KEY),
        _number(stored, _LENGTH, 3),
        word(stored, _AUXILIARY),
        _number(stored, _MODIFIED, 4),
        _number(stored, _CREATED, 4),
    )
    code = stored[_TYPE]
    type_ = "DIR" if place.storage == _FOLDER else TYPES.get(code, f"${code:02X}").replace("DIR", "$0F")
    name = prefix + _name(stored).replace("/", "?")
    return Entry(name, type_, not stored[_ACCESS] & _WRITABLE, word(stored, _BLOCKS), tuple(place))
