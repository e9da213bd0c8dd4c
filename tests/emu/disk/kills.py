"""Kills a program while it rewrites its disk, and checks the image each time.

python -m tests.emu.disk.kills COUNT
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from emu.disk import open_disk
from tests.emu.disk.making import dos_disk

# Each lap saves 8,000 bytes that start and end with its number. Short runs make the host write all the time.
WRITER = """
import sys
from emu import Machine
apple = Machine(disk=sys.argv[1])
apple.load('''10 FOR N = 1 TO 255: POKE 8192,N: POKE 16191,N
20 PRINT CHR$(4)"BSAVE LAP,A8192,L8000": NEXT: GOTO 10''')
apple.start()
while apple.run(0.02).stop == "limit":
    pass
"""


def kill_during_writes(folder, count):
    """Return the lap that each image was left at."""
    rng, image, laps = random.Random(0), folder / "work.dsk", []
    for _ in range(count):
        image.write_bytes(fresh := dos_disk({"KEPT": "10 PRINT 1"}))
        with subprocess.Popen([sys.executable, "-c", WRITER, image]) as writer:
            while image.read_bytes() == fresh:
                assert writer.poll() is None
                time.sleep(0.005)
            time.sleep(rng.random() / 20)
            writer.kill()
        assert image.stat().st_size == len(fresh)
        disk = open_disk(image)
        (kept, lap), damage = disk.catalog()
        data = disk.volume.read(lap).data
        assert (damage, kept.name, lap.sectors, len(data), data[-1]) == ("", "KEPT", 33, 8000, data[0])
        laps.append(data[0])
    return laps


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        found = kill_during_writes(Path(scratch), int(sys.argv[1]))
        drafts = len(list(Path(scratch).glob(".*")))
    print(
        f"{len(found)} sound images, at {len(set(found))} different laps; {drafts} kills came inside a write"
    )
