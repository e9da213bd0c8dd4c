"""Reads and writes the files on a DOS 3.3 disk, using the same sectors that real DOS would."""

from collections.abc import Iterator
from contextlib import suppress

from emu.applesoft.memory import set_word, word
from emu.disk.sectors import DOS_ORDER, EMPTY_SECTOR, MOST_TRACKS, SECTOR_SIZE, SECTORS, Sectors, join, split
from emu.disk.volume import (
    HIGH_BITS,
    LOW_BITS,
    NAME_LENGTH,
    Contents,
    DiskError,
    Entry,
    Fault,
    File,
    Volume,
    damage,
)

TrackSector = tuple[int, int]

TYPES = {"T": 0, "I": 1, "A": 2, "B": 4, "S": 8, "R": 16, "a": 32, "b": 64}
_TYPE_OF_BIT = tuple(TYPES)
_HEADERS = {"I": 2, "A": 2, "B": 4}  # each ends with the file's length

# The volume table of contents (VTOC): the sector that says where the catalog is, and which sectors are free
_CATALOG_TRACK = 17
VTOC = (_CATALOG_TRACK, 0)
_RELEASE, _VOLUME, _PAIRS_PER_LIST, _LAST_TRACK, _DIRECTION, _GEOMETRY, _FREE_MAP = 3, 6, 39, 48, 49, 52, 56
_DOS_TRACKS = 3

# A sector of the catalog, and an entry in it
_LINK = slice(1, 3)  # to the next sector, here and in a track/sector list
_ENTRY_SIZE = 35
_ENTRIES = range(11, SECTOR_SIZE, _ENTRY_SIZE)
_TYPE, _NAME, _SIZE = 2, 3, 33
_UNUSED, _DELETED, _LOCKED = 0, 255, 128

# A track/sector list: a sector that says where a file's data sectors are
_FIRST_SECTOR, _FIRST_PAIR, _PAIRS = 5, 12, 122

_USUAL_IN_VTOC = {1: _CATALOG_TRACK, _PAIRS_PER_LIST: _PAIRS, _GEOMETRY + 1: SECTORS}
_GREETING_SECTOR, _GREETING = (1, 9), slice(0x75, 0x75 + NAME_LENGTH)
_LONGEST_CATALOG = 64  # sectors; the usual one has 15
_LONGEST_FILE = 2**24 // SECTOR_SIZE  # sectors, holes included


def label(name: str) -> bytes:
    return name.encode().ljust(NAME_LENGTH)[:NAME_LENGTH].translate(HIGH_BITS)


def _name(stored: bytes) -> str:
    return stored.translate(LOW_BITS).decode().rstrip(" ")


def _pair(data: bytes, offset: int) -> TrackSector:
    return data[offset], data[offset + 1]


def _patched(data: bytes, offset: int, new: bytes | TrackSector) -> bytes:
    return data[:offset] + bytes(new) + data[offset + len(new) :]


def blank_sectors() -> bytes:
    """Return the image of an empty disk."""
    sectors = Sectors(split(b"", DOS_ORDER))
    Dos33(sectors).format(Dos33.number, "")
    return join(sectors.tracks, DOS_ORDER)


class _File(File):
    """An open file. As in DOS it holds one data sector and one list, and writes each when it moves on."""

    def __init__(self, entry: Entry, first_list: TrackSector) -> None:
        super().__init__(entry)
        self.index = -1  # which sector of the file `data` is
        self.place: TrackSector = (0, 0)  # and where it belongs
        self.first_list = first_list
        self.list = b""
        self.list_index = -1
        self.list_place = first_list
        self.list_is_dirty = False
        self.in_hand: tuple[TrackSector, ...] = ()  # the sectors that it has claimed and not yet used
        self.sectors = entry.sectors
        self.solid = 0  # how many of its first bytes are known to have no zero among them


class Dos33(Volume):
    def __init__(self, sectors: Sectors, number: int = 0) -> None:
        self.sectors = sectors
        self.number = number or self.number
        self._last_appended: tuple[object, TrackSector, int] = None, (0, 0), 0  # to save searching again

    def vtoc(self) -> bytes:
        return self._read(VTOC, "the catalog")

    def likelihood(self) -> int:
        """Score how well the sectors read as a DOS disk in their present order. 0 means not at all."""
        score = 0
        with suppress(DiskError):
            vtoc = self.vtoc()
            if sum(vtoc[at] == usual for at, usual in _USUAL_IN_VTOC.items()) < 2 or not vtoc[1]:
                return 0
            score = 1
            for (track, number), data in self._catalog_sectors():
                score += _pair(data, 1) == (track, number - 1)
        with suppress(DiskError):
            for entry in self.entries():
                score += self._has_its_sectors(entry)
        return score

    def _has_its_sectors(self, entry: Entry) -> bool:
        """Say whether the catalog, the file's lists and its own header agree on its size."""
        try:
            places = self._places(entry)
            header = _HEADERS.get(entry.type)
            if header and 0 in places:
                needed = -(-(word(self.sectors.read(*places[0]), header - 2) + header) // SECTOR_SIZE)
                return len(places) - needed in (0, 1)
            return 0 < len(places) == entry.sectors - 1
        except DiskError:
            return False

    def _chain(self, place: TrackSector, what: str) -> Iterator[tuple[TrackSector, bytes]]:
        """Yield each sector of a linked list with its place. `what` names the list in error messages."""
        seen = set()
        while place[0]:
            if place in seen:
                raise damage(f"{what} runs in a circle at track {place[0]}, sector {place[1]}")
            seen.add(place)
            data = self._read(place, what)
            yield place, data
            place = _pair(data, 1)

    def _read(self, place: TrackSector, what: str) -> bytes:
        try:
            return self.sectors.read(*place)
        except DiskError as error:
            raise damage(f"{what} is damaged: {error}") from None

    def _catalog_sectors(self) -> Iterator[tuple[TrackSector, bytes]]:
        first = _pair(self.vtoc(), 1)
        if not first[0]:
            raise damage("the disk is not formatted; INIT HELLO formats it")
        for count, sector in enumerate(self._chain(first, "the catalog")):
            if count == _LONGEST_CATALOG:
                raise damage(f"the catalog is damaged: it runs on for over {count} sectors")
            yield sector

    def _slots(self) -> Iterator[tuple[tuple[int, int, int], bytes]]:
        """Yield the place and bytes of each entry in the catalog, up to the first that was never used."""
        for place, data in self._catalog_sectors():
            for offset in _ENTRIES:
                yield (*place, offset), data[offset : offset + _ENTRY_SIZE]
                if data[offset] == _UNUSED:
                    return

    def entries(self) -> Iterator[Entry]:
        return (self._entry(*slot) for slot in self._slots() if slot[1][0] not in (_UNUSED, _DELETED))

    def check_catalog(self) -> None:
        for _ in self._catalog_sectors():
            pass

    def _entry(self, place: tuple[int, int, int], stored: bytes) -> Entry:
        name, type_ = stored[_NAME:_SIZE], _TYPE_OF_BIT[(stored[_TYPE] & ~_LOCKED).bit_length()]
        is_locked = stored[_TYPE] >= _LOCKED
        return Entry(_name(name), type_, is_locked, word(stored, _SIZE), (*place, *stored[:2]), name)

    def answers_to(self, number: int) -> bool:
        """Accept the VTOC's volume number too, since most images lose the one in the sectors' labels."""
        return super().answers_to(number) or number == self.vtoc()[_VOLUME]

    def greeting_names(self) -> list[str]:
        """Read the greeting's name from the disk's copy of DOS. Faster versions keep it in other sectors."""
        track, number = _GREETING_SECTOR
        sectors = [self.sectors.tracks[track][number], *self.sectors.tracks[0], *self.sectors.tracks[1]]
        names = [_name(data[_GREETING]) for data in sectors if data]
        return [*filter(None, names), *super().greeting_names()]

    def _places(self, entry: Entry) -> dict[int, TrackSector]:
        """Say where each sector of a file is, by its number in the file. Holes are left out."""
        places, what = {}, f"the file {entry.name}"
        for count, (_, data) in enumerate(self._chain(_first_list(entry), what)):
            tracks = data[_FIRST_PAIR::2]
            for at, track in enumerate(tracks.rstrip(b"\0")):
                if track:
                    places[count * _PAIRS + at] = _pair(data, _FIRST_PAIR + 2 * at)
            if len(places) > MOST_TRACKS * SECTORS:
                raise damage(f"{what} is damaged: it lists more sectors than the disk has")
            if entry.type in _HEADERS and not tracks[-1]:
                break  # DOS reads no further, and some programs leave rubbish in the link
        return places

    def read(self, entry: Entry) -> Contents:
        """Read a whole file. One with fewer sectors than its header says is read as far as it goes."""
        header, data = _HEADERS.get(entry.type, 0), bytearray()
        for index, place in self._places(entry).items():
            if header and data and index * SECTOR_SIZE >= header + word(data, header - 2):
                break
            data += bytes(index * SECTOR_SIZE - len(data)) + self._read(place, f"the file {entry.name}")
        if not (header and data):
            return Contents(bytes(data.rstrip(b"\0") if entry.type == "T" else data))
        end = header + word(data, header - 2)
        return Contents(bytes(data[header:end]), word(data, 0) if entry.type == "B" else 0)

    def find(self, name: str) -> Entry | None:
        return super().find(name[:NAME_LENGTH].rstrip(" "))

    def flaw(self, entry: Entry) -> str:
        problem = self._odd_type(entry) or self._misnumbered_list(entry) or self._missing_sectors(entry)
        return problem and f"the file {entry.name} is damaged: {problem}"

    def _odd_type(self, entry: Entry) -> str:
        track, number, start = map(int, entry.place[:3])
        code = self.sectors.read(track, number)[start + _TYPE] & ~_LOCKED
        is_odd = code != TYPES[entry.type] and entry.type in _HEADERS
        return f"its type is ${code:02X}, and real DOS would not load it" if is_odd else ""

    def _misnumbered_list(self, entry: Entry) -> str:
        for count, (_, data) in enumerate(self._chain(_first_list(entry), f"the file {entry.name}")):
            if word(data, _FIRST_SECTOR) != count * _PAIRS & 0xFFFF:
                return "a list of its sectors is wrongly numbered, and real DOS would hang or misread it"
            if not data[-2]:
                break  # what the link leads to may be rubbish that DOS never reads
        return ""

    def _missing_sectors(self, entry: Entry) -> str:
        if not (header := _HEADERS.get(entry.type)):
            return ""
        places = self._places(entry)
        size = (
            header + word(self._read(places[0], f"the file {entry.name}"), header - 2) if 0 in places else 1
        )
        needed = -(-size // SECTOR_SIZE)
        if not (missing := sum(index not in places for index in range(needed))):
            return ""
        lack = f"{missing} of its {needed} sectors" if places else "all of its data"
        return f"it lacks {lack}, and real DOS would stop with END OF DATA"

    def open(self, entry: Entry) -> File:
        return _File(entry, _first_list(entry))

    def open_at_the_end(self, entry: Entry) -> File:
        file = _File(entry, _first_list(entry))
        tracks, first_list, position = self._last_appended
        if tracks is self.sectors.tracks and first_list == file.first_list:
            file.position = position
        while text := self.ahead(file).partition(b"\0")[0]:
            file.position += len(text)
        file.solid = file.position
        return file

    def ahead(self, file: File) -> bytes:
        assert isinstance(file, _File)
        self._turn_to(file, extend=False)
        return file.data[file.position % SECTOR_SIZE :]

    def put(self, file: File, data: bytes) -> None:
        assert isinstance(file, _File)
        self.sectors.check_writable()
        file.solid = min(file.solid, file.position)
        while data:
            self._turn_to(file, extend=True)
            offset = file.position % SECTOR_SIZE
            part, data = data[: SECTOR_SIZE - offset], data[SECTOR_SIZE - offset :]
            file.data, file.is_dirty = _patched(file.data, offset, part), True
            file.position += len(part)

    def write(self, file: File, contents: Contents) -> None:
        data, address = contents
        if size := _HEADERS.get(file.entry.type):
            if len(data) > 0xFFFF:
                raise DiskError(Fault.PROGRAM_TOO_LARGE, f"{file.entry.name} is too large for DOS 3.3")
            header = address.to_bytes(2, "little") + len(data).to_bytes(2, "little")
            self.put(file, header[-size:] + data + b"\0")  # DOS writes one byte too many
            return
        for file.position in range(0, len(data), SECTOR_SIZE):
            if any(part := data[file.position : file.position + SECTOR_SIZE]):
                self.put(file, part)

    def _turn_to(self, file: _File, extend: bool) -> None:
        """Load the sector at the file's position. A missing one is added if `extend`, or else left empty."""
        index = file.position // SECTOR_SIZE
        if index == file.index and (file.data or not extend):
            return
        self._write_data(file)
        file.index, file.data = -1, b""
        if extend and index >= _LONGEST_FILE:
            raise DiskError(Fault.DISK_FULL)
        if self._turn_to_list(file, index // _PAIRS, extend):
            offset = _FIRST_PAIR + 2 * (index % _PAIRS)
            file.place = _pair(file.list, offset)
            if file.place[0]:
                file.data = self._read(file.place, f"the file {file.entry.name}")
            elif extend:
                file.place, file.data = self._take_sector(file), EMPTY_SECTOR
                file.list, file.list_is_dirty = _patched(file.list, offset, file.place), True
        file.index = index

    def _turn_to_list(self, file: _File, wanted: int, extend: bool) -> bool:
        """Load the file's track/sector list number `wanted`, and say whether it has one."""
        if not 0 <= file.list_index <= wanted:
            self._hold_list(file, file.first_list, 0)
        while file.list_index < wanted:
            if not file.list[1]:
                if not extend:
                    return False
                place, first = self._take_sector(file), (file.list_index + 1) * _PAIRS
                self.sectors.write(*place, _patched(EMPTY_SECTOR, _FIRST_SECTOR, first.to_bytes(2, "little")))
                file.list, file.list_is_dirty = _patched(file.list, 1, place), True
            if file.list_index > _LONGEST_FILE // _PAIRS:
                raise damage(f"the file {file.entry.name} runs in a circle")
            self._hold_list(file, _pair(file.list, 1), file.list_index + 1)
        return True

    def _hold_list(self, file: _File, place: TrackSector, index: int) -> None:
        self._write_list(file)
        file.list = self._read(place, f"the file {file.entry.name}")
        file.list_place, file.list_index = place, index

    def _write_data(self, file: _File) -> None:
        if file.is_dirty:
            self.sectors.write(*file.place, file.data)
            file.is_dirty = False

    def _write_list(self, file: _File) -> None:
        if file.list_is_dirty:
            self.sectors.write(*file.list_place, file.list)
            file.list_is_dirty = False

    def close(self, file: File) -> None:
        assert isinstance(file, _File)
        self._write_data(file)
        self._write_list(file)
        self._free(file.in_hand)
        file.in_hand = ()
        if file.sectors != file.entry.sectors:
            self._edit(file.entry, _SIZE, (file.sectors & 0xFFFF).to_bytes(2, "little"))
        self._last_appended = self.sectors.tracks, file.first_list, file.solid

    def _take_sector(self, file: _File) -> TrackSector:
        place, *rest = file.in_hand or self._claim_track()
        file.in_hand = tuple(rest)
        file.sectors += 1
        return place

    def _claim_track(self) -> tuple[TrackSector, ...]:
        """Take all the free sectors of the next track that has any, working outward from the catalog."""
        vtoc = bytearray(self.vtoc())
        count = len(self.sectors.tracks)
        track, step = vtoc[_LAST_TRACK], 1 if vtoc[_DIRECTION] < 128 else -1
        for _ in range(2 * count):
            track += step
            if track >= min(vtoc[_GEOMETRY] or count, count):
                track, step = _CATALOG_TRACK - 1, -1
            elif track <= 0:
                track, step = _CATALOG_TRACK + 1, 1
            start = _FREE_MAP + 4 * track
            if free := int.from_bytes(vtoc[start : start + 2]):
                vtoc[start : start + 2], vtoc[_LAST_TRACK], vtoc[_DIRECTION] = b"\0\0", track, step & 0xFF
                self.sectors.write(*VTOC, vtoc)
                return tuple((track, number) for number in reversed(range(SECTORS)) if free >> number & 1)
        raise DiskError(Fault.DISK_FULL)

    def _free(self, places: tuple[TrackSector, ...]) -> None:
        if places:
            vtoc = bytearray(self.vtoc())
            for track, number in places:
                if track and self.sectors.has(track, number):
                    vtoc[_FREE_MAP + 4 * track + (number < 8)] |= 1 << number % 8
            self.sectors.write(*VTOC, vtoc)

    def _edit(self, entry: Entry, offset: int, new: bytes) -> None:
        track, number, start = map(int, entry.place[:3])
        self.sectors.write(track, number, _patched(self.sectors.read(track, number), start + offset, new))

    def create(self, name: str, kind: str) -> File:
        self.sectors.check_writable()
        slot = next((place for place, stored in self._slots() if stored[0] in (_UNUSED, _DELETED)), None)
        if slot is None:
            raise DiskError(Fault.DISK_FULL)
        first_list, *in_hand = self._claim_track()
        stored = bytes([*first_list, TYPES[kind], *label(name), 1, 0])
        file = _File(self._entry(slot, stored), first_list)
        file.in_hand = tuple(in_hand)
        self.sectors.write(*first_list, EMPTY_SECTOR)
        self._edit(file.entry, 0, stored)
        return file

    def delete(self, entry: Entry) -> None:
        first_list = _first_list(entry)
        lists = [place for place, _ in self._chain(first_list, f"the file {entry.name}")]
        places = (*lists, *self._places(entry).values())
        self._edit(entry, _SIZE - 1, bytes(first_list[:1]))
        self._edit(entry, 0, bytes([_DELETED]))
        self._free(places)

    def rename(self, entry: Entry, name: str) -> None:
        self._edit(entry, _NAME, label(name))

    def lock(self, entry: Entry, locked: bool) -> None:
        self._edit(entry, _TYPE, bytes([TYPES[entry.type] | _LOCKED * locked]))

    def format(self, number: int, greeting: str) -> None:
        """Erase the disk. DOS's own three tracks are reserved, but get only the greeting's name."""
        self.sectors.erase()
        self.number, tracks = number, len(self.sectors.tracks)
        vtoc = bytearray(SECTOR_SIZE)
        vtoc[0], vtoc[_RELEASE], vtoc[_VOLUME] = 4, 3, number
        vtoc[_LINK] = _CATALOG_TRACK, SECTORS - 1
        vtoc[_PAIRS_PER_LIST], vtoc[_LAST_TRACK], vtoc[_DIRECTION] = _PAIRS, _CATALOG_TRACK, 1
        vtoc[_GEOMETRY : _GEOMETRY + 2] = tracks, SECTORS
        set_word(vtoc, _GEOMETRY + 2, SECTOR_SIZE)
        for track in set(range(_DOS_TRACKS, tracks)) - {_CATALOG_TRACK}:
            set_word(vtoc, _FREE_MAP + 4 * track, 0xFFFF)
        self.sectors.write(*VTOC, vtoc)
        for sector in range(2, SECTORS):
            link = _CATALOG_TRACK, sector - 1
            self.sectors.write(_CATALOG_TRACK, sector, _patched(EMPTY_SECTOR, _LINK.start, link))
        if greeting:
            self.sectors.write(*_GREETING_SECTOR, _patched(EMPTY_SECTOR, _GREETING.start, label(greeting)))


def _first_list(entry: Entry) -> TrackSector:
    return int(entry.place[3]), int(entry.place[4])
