"""A floppy disk as tracks of sectors, and the orders in which image files store them."""

from collections.abc import Sequence

from emu.disk.volume import DiskError, Fault, damage

SECTOR_SIZE, SECTORS, TRACKS = 256, 16, 35
TRACK_SIZE = SECTORS * SECTOR_SIZE
FLOPPY_SIZE = TRACKS * TRACK_SIZE
MOST_TRACKS = 50  # that DOS's map of free sectors has room for
EMPTY_SECTOR = bytes(SECTOR_SIZE)

# The DOS sector that comes at each place in a track.
DOS_ORDER = tuple(range(SECTORS))
PRODOS_ORDER = (0, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 15)
PHYSICAL_ORDER = (0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15)

Tracks = tuple[tuple[bytes | None, ...], ...]  # by DOS's numbers; None is a sector that cannot be read


def split(data: bytes, order: Sequence[int]) -> Tracks:
    """Cut an image into tracks of sectors. A sector beyond the end of a short image is None."""
    whole = len(data) - len(data) % SECTOR_SIZE
    sectors: list[bytes | None] = [
        data[start : start + SECTOR_SIZE] for start in range(0, whole, SECTOR_SIZE)
    ]
    sectors += [None] * max(-len(sectors) % SECTORS, TRACKS * SECTORS - len(sectors))
    return tuple(zip(*(sectors[order.index(number) :: SECTORS] for number in DOS_ORDER), strict=True))


def join(tracks: Tracks, order: Sequence[int], trimmed: bool = False) -> bytes:
    """Make an image. A sector that cannot be read becomes zeros, or if `trimmed` is left off the end."""
    sectors = [track[number] for track in tracks for number in order]
    while trimmed and sectors and sectors[-1] is None:
        sectors.pop()
    return b"".join([sector or EMPTY_SECTOR for sector in sectors])


class Sectors:
    """A disk's sectors, to read and write. A write makes a new `tracks`, so the old one is a snapshot."""

    def __init__(self, tracks: Tracks, why_unreadable: str = "") -> None:
        self.tracks = tracks
        self.write_protected = False
        self.refusal = ""  # why it is write-protected, if the user did not ask for that
        self.why_unreadable = why_unreadable

    def read(self, track: int, number: int) -> bytes:
        self._check(track, number)
        if (data := self.tracks[track][number]) is None:
            raise damage(f"track {track}, sector {number} cannot be read: {self.why_unreadable}")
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
