"""Makes, opens, writes, renames and deletes the files and folders of a ProDOS volume."""

import re
import struct

from emu.applesoft.memory import word
from emu.disk.prodos.layout import (
    ACCESS,
    AUXILIARY,
    BLOCK_SIZE,
    BLOCKS,
    ENTRIES,
    ENTRY_SIZE,
    FILE_COUNT,
    FIRST_ENTRY,
    FOLDER,
    FOLDER_HEADER,
    LENGTH,
    MODIFIED,
    NEXT_BLOCK,
    ROOT,
    SEEDLING,
    TREE,
    VOLUME_HEADER,
    details,
    entry_at,
    type_name,
)
from emu.disk.prodos.space import EMPTY_BLOCK, LONGEST_FILE, Space
from emu.disk.volume import LOW_BITS, Contents, DiskError, Entry, Fault, File

_CODES = {type_name(code): code for code in range(256)} | {"A": 0xFC, "B": 0x06, "T": 0x04}
_NAME = re.compile("[A-Z][A-Z0-9.]{0,14}")
_NEW_ENTRY, _NEW_HEADER = struct.Struct("<16sBHH3s6xBH4xH"), struct.Struct("<16sB13xBBBHHBB")
_UNLOCKED, _LOCKED, _NEEDS_BACKUP = 0xC3, 0x01, 0x20
_FOLDER_MARK = 0x75  # without which ProDOS will not open a folder


class _File(File):
    """An open file. It holds one block, and writes that when it moves on."""

    def __init__(self, entry: Entry, length: int) -> None:
        super().__init__(entry)
        self.length = length
        self.index = -1  # which block of the file `data` is
        self.block = 0  # and where it belongs; 0 for a hole


class Prodos(Space):
    # Open files

    def open(self, entry: Entry) -> File:
        return _File(entry, 0 if entry.type == "DIR" else self._stored_length(entry))

    def open_at_the_end(self, entry: Entry) -> File:
        file = self.open(entry)
        file.position = self.length(file)
        return file

    def length(self, file: File) -> int:
        return file.length if isinstance(file, _File) else len(file.data)

    def ahead(self, file: File) -> bytes:
        assert isinstance(file, _File)
        if file.position >= file.length:
            return b""
        self._turn_to(file, extend=False)
        return file.data[file.position % BLOCK_SIZE :][: file.length - file.position]

    def put(self, file: File, data: bytes) -> None:
        assert isinstance(file, _File)
        self._check_changeable(file.entry)
        if file.position + len(data) > LONGEST_FILE:
            raise DiskError(Fault.RANGE_ERROR)
        start = 0
        while start < len(data):
            self._turn_to(file, extend=True)
            offset = file.position % BLOCK_SIZE
            part = data[start : start + BLOCK_SIZE - offset]
            file.data, file.is_dirty = file.data[:offset] + part + file.data[offset + len(part) :], True
            start, file.position = start + len(part), file.position + len(part)
            file.length = max(file.length, file.position)

    def put_text(self, file: File, text: bytes) -> None:
        self.put(file, text.translate(LOW_BITS))

    def resize(self, file: File, length: int) -> None:
        assert isinstance(file, _File)
        self._check_changeable(file.entry)
        if length > LONGEST_FILE:
            raise DiskError(Fault.RANGE_ERROR)
        self.close(file)
        self._set_length(file.entry, length)
        file.length, file.index = length, -1

    def write(self, file: File, contents: Contents) -> None:
        self.resize(file, len(contents.data))
        if file.entry.kind in ("A", "B", "VAR"):
            self.set_auxiliary(file.entry, contents.address)
        self.put(file, contents.data)

    def set_auxiliary(self, entry: Entry, value: int) -> None:
        """Record a binary file's address, or the length of a text file's records."""
        self._edit(entry, AUXILIARY, value)

    def close(self, file: File) -> None:
        """Write the block in hand and the file's length. The file can still be used, so this is FLUSH too."""
        if isinstance(file, _File) and file.is_dirty:
            self._write(file.block, file.data)
            self._edit(file.entry, LENGTH, file.length, 3)
            self._edit(file.entry, MODIFIED, 0, 4)  # there is no clock
            file.is_dirty = False

    def _turn_to(self, file: _File, extend: bool) -> None:
        index = file.position // BLOCK_SIZE
        if index == file.index and (file.block or not extend):
            return
        self.close(file)
        entry = self._current(file.entry)
        block = self._provide(entry, index) if extend else self._path(entry, index)[-1]
        file.data = self._block(block, f"the file {entry.name}") if block else EMPTY_BLOCK
        file.index, file.block = index, block

    def _check_changeable(self, entry: Entry) -> None:
        self.sectors.check_writable()
        if not SEEDLING <= int(entry.place[0]) <= TREE:
            cause = f"{entry.name} is stored in a way that only a later system than ProDOS 8 can change"
            raise DiskError(Fault.FILE_TYPE_MISMATCH, cause)

    # Folders

    def create(self, name: str, kind: str) -> File:
        """Make a file or a folder. `kind` may be DOS 3.3's letter, or a type as the catalog shows it."""
        self.sectors.check_writable()
        folder, leaf = self._parent(name)
        storage, code = FOLDER if kind == "DIR" else SEEDLING, _CODES[kind]
        label = _label(storage, leaf)
        block, offset = self._free_slot(folder)
        key, home = self._take_block(), _key_of(folder)
        if storage == FOLDER:
            shape = _UNLOCKED, ENTRY_SIZE, len(ENTRIES), 0, block, ENTRIES.index(offset) + 1, ENTRY_SIZE
            self._patch(key, FIRST_ENTRY, _NEW_HEADER.pack(_label(FOLDER_HEADER, leaf), _FOLDER_MARK, *shape))
        length = (BLOCK_SIZE * (storage == FOLDER)).to_bytes(3, "little")
        self._patch(
            block, offset, _NEW_ENTRY.pack(label, code, key, 1, length, _UNLOCKED | _NEEDS_BACKUP, 0, home)
        )
        self._count(folder, 1)
        return self.open(
            entry_at(f"{folder.name}/" if folder else "", self._block(block, "the catalog"), block, offset)
        )

    def _parent(self, path: str) -> tuple[Entry | None, str]:
        """Split a path into its folder, which is None for the top one, and its last name."""
        above, _, leaf = path.upper().rpartition("/")
        folder = self.find(above) if above else None
        if above and not (folder and folder.type == "DIR"):
            raise DiskError(Fault.FILE_NOT_FOUND)
        return folder, leaf

    def _free_slot(self, folder: Entry | None) -> tuple[int, int]:
        """Find an unused entry, and make sure of a block for its file. Only the top folder cannot grow."""
        for number, data in self._folder_blocks(folder, set()):
            for offset in ENTRIES:
                if not data[offset] >> 4:
                    self._check_room(1)
                    return number, offset
        if folder is None:
            raise DiskError(Fault.DIRECTORY_FULL)
        self._check_room(2)
        added = self._take_block()
        self._patch(added, 0, number.to_bytes(2, "little"))
        self._patch(number, NEXT_BLOCK, added.to_bytes(2, "little"))
        self._edit(folder, BLOCKS, folder.sectors + 1 & 0xFFFF)
        self._edit(folder, LENGTH, details(folder).length + BLOCK_SIZE & LONGEST_FILE, 3)
        return added, FIRST_ENTRY

    def _count(self, folder: Entry | None, change: int) -> None:
        key, place = _key_of(folder), FIRST_ENTRY + FILE_COUNT
        count = word(self._block(key, "the catalog"), place) + change
        self._patch(key, place, (max(count, 0) & 0xFFFF).to_bytes(2, "little"))

    def delete(self, entry: Entry) -> None:
        self.sectors.check_writable()
        if entry.type == "DIR":
            if any(self.within(entry)):
                raise DiskError(Fault.FILE_LOCKED)
            blocks = {number for number, _ in self._folder_blocks(entry, set())}
        else:
            self._check_changeable(entry)
            blocks = self._blocks_of(entry)
        self._count(self._parent(entry.name)[0], -1)
        self._edit(entry, 0, 0, 1)
        for number in blocks:
            self._mark(number, is_free=True)

    def rename(self, entry: Entry, name: str) -> None:
        """Give a file another last name. It stays in its folder."""
        place, leaf = details(entry), name.upper().rpartition("/")[2]
        label = _label(place.storage, leaf)
        if self.find(entry.name[: entry.name.rfind("/") + 1] + leaf) not in (None, entry):
            raise DiskError(Fault.DUPLICATE_FILE_NAME)
        if place.storage == FOLDER:
            self._patch(place.key, FIRST_ENTRY, _label(FOLDER_HEADER, leaf))
        self._patch(place.block, place.offset, label)

    def rename_volume(self, name: str) -> None:
        self._patch(ROOT, FIRST_ENTRY, _label(VOLUME_HEADER, name))

    def lock(self, entry: Entry, locked: bool) -> None:
        self._edit(entry, ACCESS, (_LOCKED if locked else _UNLOCKED) | _NEEDS_BACKUP, 1)

    def format(self, number: int, greeting: str) -> None:
        raise DiskError(Fault.WRITE_PROTECTED, "INIT makes only DOS 3.3 disks, and this one is ProDOS's")


def _key_of(folder: Entry | None) -> int:
    return details(folder).key if folder else ROOT


def _label(storage: int, name: str) -> bytes:
    if not _NAME.fullmatch(name):
        rule = "a letter, and then up to 14 letters, digits and periods"
        raise DiskError(Fault.SYNTAX_ERROR, f"{name} cannot be a name on a ProDOS disk, which must be {rule}")
    return bytes([storage << 4 | len(name)]) + name.encode().ljust(15, b"\0")
