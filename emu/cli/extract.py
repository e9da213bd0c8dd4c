"""Copy files out of a disk image into a folder. Programs and text files become plain text.

A program is written as NAME.bas and a text file as NAME.txt. Any other keeps its bytes, and its name ends
in its type and address, as in PICTURE#062000. No file that is in the folder already is replaced. The exit
status is 1 if some files cannot be read.

A program that text cannot hold exactly is also copied as bytes. Copying stops after 256 MB. The exit status
is 2 if nothing on the disk can be read.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli.catalog import report
from emu.disk import open_disk
from emu.disk.forms import safe_name, to_host
from emu.disk.volume import Disk, DiskError, Entry, spare_path
from emu.errors import InputError
from emu.host.files import write_whole
from emu.host.quoting import printable

MOST_BYTES = 256 * 2**20  # since a few sparse files can stand for gigabytes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE", help="a disk image")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="the files or folders to copy (default: all)"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FOLDER", help="where to put them"
    )


def run(args: Namespace) -> int:
    disk = open_disk(args.image)
    entries, damage = disk.catalog()
    problems = [damage] if damage else []
    if args.names:
        chosen = [disk.file_named(name) for name in args.names]
        folders = tuple(f"{entry.name}/" for entry in chosen if entry.type == "DIR")
        entries = [entry for entry in entries if entry in chosen or entry.name.startswith(folders)]
    if args.output.exists() and not args.output.is_dir():
        raise InputError(f"cannot extract to {args.output}: it is not a folder")
    args.output.mkdir(parents=True, exist_ok=True)
    written = 0
    for entry in entries:
        try:
            written += _extract(disk, entry, args.output)
            problems += filter(None, [disk.volume.flaw(entry)])
        except DiskError as error:
            problems.append(str(error))
        if written > MOST_BYTES:
            problems.append(
                f"stopped after {MOST_BYTES >> 20} MB, which is the limit; name the files you want"
            )
            break
    return report(disk, problems)


def _extract(disk: Disk, entry: Entry, folder: Path) -> int:
    """Write one file, and return its size."""
    *parents, name = map(safe_name, entry.name.split("/") if disk.volume.is_prodos else [entry.name])
    for parent in [*parents, name] if entry.type == "DIR" else parents:
        folder /= parent
        if folder.is_symlink():
            raise InputError(f"will not write in {folder}: it is a link")
        folder.mkdir(exist_ok=True)
    if entry.type == "DIR":
        return 0
    contents = disk.volume.read(entry)
    for ending, data in to_host(entry.kind, contents).items():
        path = folder / (name + ending)
        if path.is_symlink() or (path.exists() and not (path.is_file() and path.read_bytes() == data)):
            path = spare_path(folder / name, ending)
        write_whole(path, data)
        print(printable(str(path)))
    return len(contents.data)
