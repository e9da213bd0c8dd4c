"""Feeds damaged images to a reader, and fails on any exception but InputError.

    python -m tests.emu.disk.fuzz READER SECONDS [FOLDER]

That runs for so many seconds of processor time, in 1 GB, with 10 seconds for each image. The images in
FOLDER are damaged too.
"""

import gzip
import random
import sys
import time
from contextlib import suppress
from pathlib import Path

from emu import Machine
from emu.disk import is_disk, open_disk, read_program
from emu.disk.forms import to_host
from emu.errors import InputError
from tests.emu.disk import making

SPARSE = making.apple_text("LOW\n").ljust(40_000, b"\0") + making.apple_text("HIGH\n")
HELLO = '10 D$=CHR$(4): PRINT D$"BLOAD B": PRINT D$"OPEN T": PRINT D$"READ T,R2": GET A$'
COMMANDS = (
    "\nCATALOG\nBLOAD B,A8192\nSAVE NEW\nDELETE B\nLOCK T\nUNLOCK T\nRENAME NEW,OLD\nVERIFY T\n"
    '10 D$=CHR$(4):?D$"APPEND T":?D$"WRITE T":?1:?D$"OPEN T,L999":?D$"WRITE T,R99":?2:?D$"CLOSE"\n'
    "RUN\nCAT SUB\n-SUB/P\nCREATE SUB/D\nBSAVE B,A0,L9000\nBSAVE B,A0,L9\nSTORE V\nRESTORE V\n"
    "DELETE T\nCHAIN SUB/P\n"
)
READERS = ("sectors", "blocks", "nibbles")


def sound_images(reader):
    dos = making.dos_disk(
        {"HELLO": HELLO, "B": ("B", bytes(range(256)) * 9, 8192), "T": ("T", SPARSE)}, "HELLO"
    )
    files = {"STARTUP": HELLO, "B": (6, bytes(range(256)) * 9, 8192), "T": (4, SPARSE * 4)}
    files["SUB"] = {"P": "10 END", "DEEP": {"Q": "10 STOP"}}
    prodos = making.prodos_disk(files)
    if reader == "sectors":
        return [dos, making.reordered(dos), making.as_2mg(dos), making.as_2mg(making.reordered(dos), 1)]
    if reader == "blocks":
        return [
            prodos,
            making.reordered(prodos),
            making.as_2mg(prodos, 1),
            making.prodos_disk(files, size=1600),
        ]
    nib = making.as_nib(dos)
    woz = [making.as_woz(dos, 1), making.as_woz(dos, 2), making.as_woz(making.reordered(prodos), 2)]
    return [nib, making.as_nib(making.reordered(prodos)), making.as_2mg(nib, 2), *woz]


def reader_of(data):
    disk = open_disk(data)
    if data.startswith(b"WOZ") or len(data) == 232_960:
        return "nibbles"
    return "blocks" if disk.volume.is_prodos else "sectors"


def damaged(data, rng):
    """Most bytes of an image mean nothing, so the damage goes to headers and to the sectors in use."""
    data = bytearray(data)
    used = [at for at in range(0, min(len(data), 2**18), 256) if any(data[at : at + 256])]
    catalog = [at for at in used if at < 3072 or 0x11000 <= at < 0x12100]
    for _ in range(rng.choice((1, 2, 5, 30))):
        start = rng.choice(rng.choice((used, catalog or used)))
        at = min(
            start + rng.choice((rng.randrange(16), rng.randrange(96), rng.randrange(256))), len(data) - 1
        )
        if rng.random() < 0.1:
            source = rng.choice(used)
            data[start : start + 256] = data[source : source + 256]
        else:
            data[at] = rng.choice((0, 1, 2, 15, 16, 17, 18, 35, 255, rng.randrange(256)))
    if rng.random() < 0.15:
        data = bytearray(gzip.compress(data, 1, mtime=0))
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
    if rng.random() < 0.15:
        del data[rng.randrange(rng.choice((100, 2000, len(data)))) :]
    return bytes(data)


def exercise(data, also_run):
    """Do all that a user can with an image, and say whether it opened."""
    is_disk(data)
    try:
        disk = open_disk(data)
    except InputError:
        return False
    for entry in disk.catalog()[0]:
        with suppress(InputError):
            disk.volume.size(entry)
            to_host(entry.kind, disk.volume.read(entry))
    with suppress(InputError):
        read_program(disk)
    if also_run:
        machine = Machine(disk=disk)
        with suppress(InputError):
            machine.boot()
        machine.type(COMMANDS)
        machine.advance(1_500_000)
    disk.to_bytes()
    return True


def main(reader, seconds, folder=None):
    import resource
    import signal

    def too_slow(*_):
        raise TimeoutError

    images = sound_images(reader)
    others = []
    for path in sorted(Path(folder).iterdir()) if folder else ():
        with suppress(InputError):
            if not path.name.endswith(".gz") and reader_of(data := path.read_bytes()) == reader:
                others.append(data)
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    signal.signal(signal.SIGPROF, too_slow)
    count = opened = failed = slowest = 0
    end = time.process_time() + float(seconds)
    while (start := time.process_time()) < end:
        rng = random.Random(count)
        data = damaged(rng.choice(others if others and count % 3 == 0 else images), rng)
        signal.setitimer(signal.ITIMER_PROF, 10)
        try:
            opened += exercise(data, also_run=count % 4 == 1)
        except Exception as error:
            failed += 1
            print(f"case {count}:", file=sys.stderr)
            sys.excepthook(type(error), error, error.__traceback__)
        count, slowest = count + 1, max(slowest, time.process_time() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{reader}: {count} images, {opened} opened, {failed} failed; the slowest took {slowest:.1f} s")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
