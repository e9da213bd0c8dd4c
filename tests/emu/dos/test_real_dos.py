"""Exchanges disks with real DOS and ProDOS.

BOBBIN is that emulator. APPLE2_DOS is a disk that starts DOS, and APPLE2_PRODOS one that starts BASIC.SYSTEM.
"""

import os
import shutil
import subprocess

import pytest

from emu import Machine
from emu.disk import blank_disk
from tests.emu.disk.making import empty_prodos_disk, prodos_layout
from tests.emu.dos.typing_at import typed

WRITE = """NEW
10 D$=CHR$(4): PRINT D$"OPEN SPARSE,L300": FOR R=0 TO 400 STEP 200
15 PRINT D$"WRITE SPARSE,R"R: PRINT "AT "R: NEXT
20 PRINT D$"CLOSE": FOR I=0 TO 9: POKE 8192+I*600,I: NEXT: PRINT D$"BSAVE BYTES,A8192,L6000"
RUN
15 PRINT D$"READ SPARSE,R"R: INPUT A$: T$=T$+A$
20 NEXT: PRINT D$"BLOAD BYTES,A16384": ONERR GOTO 40
30 PRINT D$"READ SPARSE,R100": INPUT A$
40 PRINT: PRINT T$" "PEEK(16384+5400)" "PEEK(222)
SAVE READER
"""
READ_BACK = "AT 0AT 200AT 400 9 5"


@pytest.fixture
def image(tmp_path):
    (tmp_path / "data.dsk").write_bytes(blank_disk().to_bytes())
    return tmp_path / "data.dsk"


def on_real_dos(image, keys, system="APPLE2_DOS"):
    """Type at real DOS, with the image in its current drive."""
    if not (os.environ.get("BOBBIN") and os.environ.get(system)):
        pytest.skip(f"set BOBBIN and {system}")
    start = shutil.copyfile(os.environ[system], image.with_name("system.dsk"))
    command = [os.environ["BOBBIN"], "-m", "plus", "--simple", "--disk", start, "--disk2", image]
    typing = f"CATALOG,D2\n{keys}"
    return subprocess.run(command, input=typing, capture_output=True, text=True, check=True).stdout


def test_real_dos_reads_what_we_write(image):
    typed(Machine(disk=image), WRITE)
    output = on_real_dos(image, "RUN READER\n")
    assert " T 007 SPARSE" in output
    assert READ_BACK in output


def test_we_read_what_real_dos_writes(image):
    on_real_dos(image, WRITE)
    assert READ_BACK in typed(Machine(disk=image), "RUN READER\n")


WRITE_PRODOS = """NEW
10 D$=CHR$(4): PRINT D$"CREATE D": FOR I=1 TO 14: PRINT D$"SAVE D/P"I: NEXT: PRINT D$"OPEN D/TREE,L400"
20 FOR R=0 TO 400 STEP 200: PRINT D$"WRITE D/TREE,R"R: PRINT "AT "R: NEXT: PRINT D$"CLOSE"
30 POKE 13592,9: PRINT D$"BSAVE BYTES,A8192,L6000": V$="V"+"5": PRINT D$"STORE VARS"
RUN
10 D$=CHR$(4): PRINT D$"RESTORE VARS": PRINT D$"OPEN D/TREE": PRINT D$"DELETE D/P14"
20 FOR R=0 TO 400 STEP 200: PRINT D$"READ D/TREE,R"R: INPUT A$: T$=T$+A$: NEXT: PRINT D$"CLOSE"
30 PRINT D$"BLOAD BYTES,A16384": PRINT: PRINT T$" "PEEK(16384+5400)" "RIGHT$(V$,1)
SAVE READER
"""


@pytest.mark.parametrize("we_write", [True, False])
def test_a_disk_goes_to_and_from_real_prodos(tmp_path, we_write):
    (image := tmp_path / "data.po").write_bytes(empty_prodos_disk())
    systems = [
        lambda keys: typed(Machine(disk=image), keys),
        lambda keys: on_real_dos(image, f"PREFIX /TEST\n{keys}", "APPLE2_PRODOS"),
    ]
    writer, reader = systems if we_write else reversed(systems)
    writer(WRITE_PRODOS)
    assert READ_BACK in reader("RUN READER\n")
    assert len(prodos_layout(image.read_bytes())) == 18
