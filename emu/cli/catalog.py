"""List the files on a disk image: DOS 3.3 or ProDOS, in any of the usual containers.

The exit status is 0 if the disk is sound, 1 if only a part of it can be read, and 2 if none can.

--json prints volume, greeting, problems and files. Each file has name (on ProDOS, with its folders), type,
locked, and size in bytes, which is null if the file cannot be read.
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.disk import open_disk
from emu.disk.volume import Disk, DiskError, Entry
from emu.host.quoting import tell
from emu.listing.escapes import printable


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE", help="a disk image, or a folder")
    parser.add_argument("--json", action="store_true", help="print each file's name, type, lock and size")


def run(args: Namespace) -> int:
    disk = open_disk(args.image)
    entries, damage = disk.catalog()
    problems = [damage] if damage else []
    sizes = [_size(disk, entry, problems) for entry in entries]
    greeting = disk.greeting()
    if args.json:
        files = [
            {"name": entry.name, "type": entry.type, "locked": entry.locked, "size": size}
            for entry, size in zip(entries, sizes, strict=True)
        ]
        about = {"volume": disk.volume.title, "greeting": greeting and greeting.name}
        print(json.dumps({**about, "files": files, "problems": problems}))
    else:
        print(printable(disk.volume.title + (f", which starts with {greeting.name}" if greeting else "")))
        print("\n TYPE    BYTES  NAME" if entries else "\nIt holds no files." * (not damage))
        for entry, size in zip(entries, sizes, strict=True):
            count = "?" if size is None else f"{size:,}"
            print(f"{' *'[entry.locked]}{entry.type:3}{count:>10}  {printable(entry.name)}")
    return report(disk, problems)


def _size(disk: Disk, entry: Entry, problems: list[str]) -> int | None:
    try:
        problems += filter(None, [disk.volume.flaw(entry)])
        return disk.volume.size(entry)
    except DiskError as error:
        problems.append(str(error))
        return None


def report(disk: Disk, problems: list[str]) -> int:
    """Tell the user what is wrong with a disk, and return the exit status."""
    notes = [*disk.take_notes(), *(f"{disk.name}: {problem}" for problem in problems)]
    for note in notes:
        tell("applesoft", note)
    return 1 if notes else 0
