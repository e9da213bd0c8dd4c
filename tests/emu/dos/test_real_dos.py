"""Exchanges disks with real DOS. BOBBIN is that emulator, and APPLE2_DOS is a disk that starts DOS."""

import os
import shutil
import subprocess

import pytest

from emu import Machine
from emu.disk import blank_disk
from tests.emu.dos.typing_at import typed

pytestmark = pytest.mark.skipif(
    not (os.environ.get("BOBBIN") and os.environ.get("APPLE2_DOS")), reason="set BOBBIN and APPLE2_DOS"
)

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


def on_real_dos(image, keys):
    """Type at real DOS, with the image in its current drive."""
    system = shutil.copyfile(os.environ["APPLE2_DOS"], image.with_name("system.dsk"))
    command = [os.environ["BOBBIN"], "-m", "plus", "--simple", "--disk", system, "--disk2", image]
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
