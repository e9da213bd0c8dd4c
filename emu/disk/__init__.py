"""Opens disks for the Apple: image files in the usual formats, and folders on this computer (the host)."""

from collections.abc import Sequence
from os import PathLike
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING

from emu.errors import InputError, Note
from emu.host.files import LARGEST_IMAGE
from emu.host.quoting import shell_command
from emu.listing import Listing

if TYPE_CHECKING:  # every run asks `is_disk`, and most need no more of this package
    from emu.disk.volume import Disk

    DiskArgument = str | PathLike[str] | Disk | Sequence[str | PathLike[str] | Disk]

Source = bytes | str | PathLike[str]


def is_disk(source: Source) -> bool:
    """Say whether these bytes, or the file or folder at this path, are meant as a disk, sound or not."""
    if isinstance(source, bytes):
        data, name = source, ""
    elif (path := Path(source)).is_file():
        data, name = _read(path), path.name
    else:
        return path.is_dir()
    if data and data.isascii() and b"\0" not in data:
        return False  # most files are such text, and start sooner for not importing the rest
    from emu.disk.identifying import looks_like_an_image

    return looks_like_an_image(data, name)


def read_if_piped(path: Path) -> Path | bytes:
    """Return the bytes of a pipe, since it can be read only once. Any other path comes back as it is."""
    return _read(path) if path.is_fifo() else path


def open_disk(
    source: Source, name: str = "", write_protected: bool = False, write_back: bool = False
) -> "Disk":
    """Open an image's bytes, or the image or folder at a path. Raises InputError if it cannot be read.

    Without `write_back`, what a program writes stays in memory, and no file of the host is ever changed.
    """
    from emu.disk.image import Image

    if isinstance(source, bytes):
        return Image(source, name or "the disk", write_protected)
    path = Path(source)
    if path.is_dir():
        from emu.disk.folder import Folder

        return Folder(path, write_protected, write_back)
    return Image(_read(path), name or path.name, write_protected, path if write_back else None)


def disks_for_drives(given: "DiskArgument", write_protected: bool) -> "list[Disk]":
    """Turn one or two paths or disks into disks. What is written to a path's disk is saved to that path."""
    from emu.disk.volume import Disk

    sources = [given] if isinstance(given, str | PathLike | Disk) else list(given)
    if len(sources) > 2:
        raise InputError(f"there are two drives, and so no room for {len(sources)} disks")
    paths = [Path(realpath(source)) for source in sources if isinstance(source, str | PathLike)]
    for path in (Path(source) for source in sources if isinstance(source, str | PathLike)):
        if not path.exists():
            raise InputError(f"there is no disk {path}; {_how_to_make(path)}")
    if len(set(paths)) < len(paths):
        raise InputError(f"{paths[0].name} cannot be in both drives at once")
    return [
        source if isinstance(source, Disk) else open_disk(source, "", write_protected, write_back=True)
        for source in sources
    ]


def _how_to_make(path: Path) -> str:
    from emu.disk.wrappers import SUFFIXES

    if path.name.lower().endswith(SUFFIXES):
        return "the window's menu makes a blank image, and any folder can be a disk"
    return f"to use an empty folder as one, first make it: {shell_command(['mkdir', path])}"


def blank_disk(name: str = "blank.dsk") -> "Disk":
    """Make an empty DOS 3.3 disk, in memory."""
    from emu.disk.dos33 import blank_sectors

    return open_disk(blank_sectors(), name)


def read_program(source: "Source | Disk", name: str | None = None) -> Listing:
    """Read an Applesoft program from a disk: the one that is named, or else the greeting."""
    from emu.disk.forms import as_listing
    from emu.disk.volume import Disk, DiskError

    disk = source if isinstance(source, Disk) else open_disk(source)
    entry = disk.greeting() if name is None else disk.file_named(name)
    if entry is None or entry.kind != "A":
        problem = f"{entry.name} is {entry.description}" if entry else "it has no greeting program"
        raise InputError(Note(f"{disk.name}: {problem}; ", disk.advice()))
    try:
        listing = as_listing(disk.volume.read(entry).data)
        return listing._replace(notes=(*filter(None, [disk.volume.flaw(entry)]), *listing.notes))
    except DiskError as error:
        raise InputError(f"{disk.name}: {error}") from None
    except InputError as error:
        raise InputError(f"{disk.name}: {entry.name}: {error}") from None


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_IMAGE + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
