"""A floppy disk as tracks of sectors, and the orders in which image files store them."""

from collections.abc import Sequence

from emu.disk.volume import DiskError, Fault, damage

SECTOR_SIZE, SECTORS, TRACKS = 256, 16, 35
TRACK_SIZE = SECTORS * SECTOR_SIZE
MOST_TRACKS = 50  # that DOS's map of free sectors has room for
EMPTY_SECTOR = bytes(SECTOR_SIZE)

# The DOS sector that comes at each place in a track.
DOS_ORDER = tuple(range(SECTORS))
PRODOS_ORDER = (0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15)
PHYSICAL_ORDER = (0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15)

Tracks = tuple[tuple[bytes | None, ...], ...]  # by DOS's numbers; None is a sector that cannot be read


def split(data: bytes, order: Sequence[int]) -> Tracks:
    """Cut an image into tracks of sectors. A sector beyond the end of a short image is None."""

    def sector(track: int, number: int) -> bytes | None:
        start = track * TRACK_SIZE + order.index(number) * SECTOR_SIZE
        return data[start : start + SECTOR_SIZE] if start + SECTOR_SIZE <= len(data) else None

    count = min(max(len(data) // TRACK_SIZE, TRACKS), MOST_TRACKS)
    return tuple(tuple(sector(track, number) for number in DOS_ORDER) for track in range(count))


def join(tracks: Tracks, order: Sequence[int]) -> bytes:
    return b"".join(track[number] or EMPTY_SECTOR for track in tracks for number in order)


class Sectors:
    """A disk's sectors, to read and write. A write makes a new `tracks`, so the old one is a snapshot."""

    def __init__(self, tracks: Tracks, why_unreadable: str = "") -> None:
        self.tracks = tracks
        self.write_protected = False
        self.refusal = ""  # why it is write-protected, if the user did not ask for that
        self._why_unreadable = why_unreadable

    def read(self, track: int, number: int) -> bytes:
        self._check(track, number)
        if (data := self.tracks[track][number]) is None:
            raise damage(f"track {track}, sector {number} cannot be read: {self._why_unreadable}")
        return data

    def write(self, track: int, number: int, data: bytes | bytearray) -> None:
        self._check(track, number)
        self.check_writable()
        old = self.tracks[track]
        if old[number] != data:
            new = (*old[:number], bytes(data), *old[number + 1 :])
            self.tracks = (*self.tracks[:track], new, *self.tracks[track + 1 :])

    def erase(self) -> None:
        self.check_writable()
        self.tracks = ((EMPTY_SECTOR,) * SECTORS,) * len(self.tracks)

    def check_writable(self) -> None:
        if self.write_protected:
            raise DiskError(Fault.WRITE_PROTECTED, self.refusal)

    def has(self, track: int, number: int) -> bool:
        return track < len(self.tracks) and number < SECTORS

    def _check(self, track: int, number: int) -> None:
        if not self.has(track, number):
            raise damage(f"track {track}, sector {number} is out of range, beyond the edge of the disk")
