"""Kills a program while it rewrites its disk, and checks the image each time.

python -m tests.emu.disk.kills COUNT [prodos]
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from emu import Machine
from emu.disk import open_disk
from tests.emu.disk.making import dos_disk, empty_prodos_disk, prodos_layout
from tests.emu.dos.typing_at import typed

# Each lap saves 8,000 bytes that start and end with its number. Short runs make the host write all the time.
WRITER = """
import sys
from emu import Machine
apple = Machine(disk=sys.argv[1])
apple.load('''10 FOR N = 1 TO 255: POKE 8192,N: POKE 16191,N
20 D$ = CHR$(4): PRINT D$"BSAVE LAP,A8192,L8000": PRINT D$"OPEN LOG": PRINT D$"WRITE LOG"
30 FOR I = 1 TO 20: PRINT "A LINE THAT MAKES THE LOG GROW BY A SECTOR OR TWO": NEXT
40 PRINT D$"CLOSE": PRINT D$"DELETE LOG": NEXT: GOTO 10''')
apple.start()
while apple.run(0.02).stop == "limit":
    pass
"""


def kill_during_writes(folder, count, is_prodos=False):
    """Return the lap that each image was left at."""
    rng, image, laps = random.Random(0), folder / "work.dsk", []
    image.write_bytes(empty_prodos_disk() if is_prodos else dos_disk({}))
    typed(Machine(disk=image), "10 PRINT 1\nSAVE KEPT\n")
    fresh = image.read_bytes()
    for _ in range(count):
        image.write_bytes(fresh)
        with subprocess.Popen([sys.executable, "-c", WRITER, image]) as writer:
            while image.read_bytes() == fresh:
                assert writer.poll() is None
                time.sleep(0.005)
            time.sleep(rng.random() / 20)
            writer.kill()
        assert image.stat().st_size == len(fresh)
        disk = open_disk(image)
        (kept, lap, *_), damage = disk.catalog()
        data = disk.volume.read(lap).data
        assert (damage, kept.name, len(data), data[-1]) == ("", "KEPT", 8000, data[0])
        assert lap.sectors == (17 if is_prodos else 33)
        if is_prodos:
            prodos_layout(image.read_bytes())
        laps.append(data[0])
    return laps


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        found = kill_during_writes(Path(scratch), int(sys.argv[1]), "prodos" in sys.argv)
        drafts = len(list(Path(scratch).glob(".*.part")))
    print(
        f"{len(found)} sound images, at {len(set(found))} different laps; {drafts} kills came inside a write"
    )
