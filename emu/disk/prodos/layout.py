"""Where ProDOS keeps things on a disk."""

from typing import NamedTuple

from emu.applesoft.memory import word
from emu.disk.sectors import PRODOS_ORDER, SECTORS
from emu.disk.volume import LOW_BITS, Entry

BLOCK_SIZE = 512
TYPES = {0x00: "NON", 0x01: "BAD", 0x04: "TXT", 0x06: "BIN", 0x0F: "DIR", 0xEF: "PAS", 0xF0: "CMD"}
TYPES |= {0x19: "ADB", 0x1A: "AWP", 0x1B: "ASP"}  # AppleWorks
TYPES |= {0xFA: "INT", 0xFB: "IVR", 0xFC: "BAS", 0xFD: "VAR", 0xFE: "REL", 0xFF: "SYS"}

ROOT = 2  # the block where the volume's own folder starts
NEXT_BLOCK, FIRST_ENTRY, ENTRY_SIZE = 2, 4, 39  # in a block of a folder, whose very first entry is its header
ENTRIES = range(FIRST_ENTRY, BLOCK_SIZE - ENTRY_SIZE + 1, ENTRY_SIZE)

# Ways of storing. A seedling is one block, a sapling has an index block, and a tree an index of those.
SEEDLING, SAPLING, TREE, FORKED, FOLDER, FOLDER_HEADER, VOLUME_HEADER = 1, 2, 3, 5, 13, 14, 15

# In an entry
TYPE, KEY, BLOCKS, LENGTH, CREATED, ACCESS, AUXILIARY, MODIFIED = 16, 17, 19, 21, 24, 30, 31, 33
WRITABLE = 0x02

# In a header. The last two are only in the volume's.
SHAPE, FILE_COUNT, FREE_MAP, TOTAL = 31, 33, 35, 37


class Details(NamedTuple):
    """What a ProDOS folder records about a file, beyond what Entry has. It is kept in `Entry.place`."""

    storage: int
    key: int  # its first block
    length: int
    auxiliary: int
    modified: int  # a date in the low word and a time in the high one
    created: int
    block: int  # where this entry is
    offset: int


def details(entry: Entry) -> Details:
    return Details(*map(int, entry.place))


def type_name(code: int) -> str:
    return TYPES.get(code, f"${code:02X}")


def halves(block: int) -> tuple[int, int, int]:
    """Return the track that a block is on, and its two sectors."""
    track, place = divmod(2 * block, SECTORS)
    return track, PRODOS_ORDER[place], PRODOS_ORDER[place + 1]


def pointer(index_block: bytes, at: int) -> int:
    """Read a block's number from an index block, which has all the low bytes first."""
    return index_block[at] | index_block[256 + at] << 8


def number_at(data: bytes, start: int, size: int) -> int:
    return int.from_bytes(data[start : start + size], "little")


def name_in(stored: bytes) -> str:
    return stored[1 : 1 + stored[0] % 16].translate(LOW_BITS).decode().upper()


def entry_at(prefix: str, data: bytes, block: int, offset: int) -> Entry:
    stored = data[offset : offset + ENTRY_SIZE]
    place = Details(
        stored[0] >> 4,
        word(stored, KEY),
        number_at(stored, LENGTH, 3),
        word(stored, AUXILIARY),
        number_at(stored, MODIFIED, 4),
        number_at(stored, CREATED, 4),
        block,
        offset,
    )
    type_ = "DIR" if place.storage == FOLDER else type_name(stored[TYPE]).replace("DIR", "$0F")
    name = prefix + name_in(stored).replace("/", "?")
    return Entry(name, type_, not stored[ACCESS] & WRITABLE, word(stored, BLOCKS), tuple(place))
