import random
import subprocess
import sys

import pytest

from emu import InputError
from emu.listing import read_listing
from emu.scans import read_scan

NOISE = random.Random(1).randbytes(5000)
INTEGER_BASIC = b"\x05\x0a\x00\x51\x01\x05\x14\x00\x51\x01"


def filling(size):
    """A program of exactly so many bytes."""
    whole, rest = divmod(size - 2 - 6, 206)
    return "".join(f"{number} REM{'X' * 200}\n" for number in range(whole)) + f"999 REM{'X' * rest}\n"


REFUSED = {
    "over 1 MB": b"10 END\n" * 150_000,
    "line number 64000 is too high": b"10 END\n64000 END\n",
    "line number 9999999999": b"9" * 9000 + b" END\n",
    "does not fit in 48K": filling(47_104).encode(),
    "over 20,000 rows": b"A\n1 END\n" * 100_000,
    "line 10 is too long: 256 bytes": b"10 REM" + b"X" * 255,
    "row 2 of the file is too long": b"A\n1" + b'"' * 1_000_000,
    "neither text nor a tokenized": NOISE,
    "no numbered line": b"Dear reader,\n\n2 of us wrote this.\n",
    "row 2 holds a zero byte": b"10 HOME\n20 PR\0INT\n30 END\n",
    "no numbered line of Applesoft": b"".join(b"%d,%d\n" % (row, row * row) for row in range(50)),
    "it is empty": b" \n",
    "140K disk image": bytes(143_360),
    "nibble disk image": b"\xff" * 232_960,
    "WOZ disk image": b"WOZ2\xff\n\r\n" + NOISE * 250,
    "ProDOS disk image": b"\x01\x38\xb0\x03" + bytes(2**21),
    "a picture": b"\x89PNG\r\n\x1a\n" + NOISE,
    "word processor's document": rb"{\rtf1 10 PRINT\par}",
    "Integer BASIC": INTEGER_BASIC,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_gives_its_reason(reason):
    with pytest.raises(InputError, match=reason):
        read_listing(REFUSED[reason])


def test_damaged_rows_count_towards_the_size_of_a_program():
    with pytest.raises(InputError, match="does not fit in 48K"):
        read_scan("".join(f"{number} PRINT {'A;' * 4000}\n" for number in range(9)))


def test_what_is_just_within_the_limits_loads():
    assert len(read_listing(filling(47_103)).image) == 47_103
    assert len(read_listing("63999 REM" + "X" * 254).lines[0].body) == 255
    assert len(read_listing("1 " + "PRINT : " * 100).lines[0].body) == 200


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*nothing\.bas: No such file"):
        read_listing(tmp_path / "nothing.bas")


def test_a_string_that_is_a_files_name_is_read_as_a_path():
    with pytest.raises(InputError, match=r"cannot read game\.bas"):
        read_listing("game.bas")


def test_a_plain_file_loads_without_the_code_that_guesses():
    script = "import sys, emu.listing; emu.listing.read_listing('undercut'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert {name for name in modules if name.startswith("emu.listing.")} == {"emu.listing.program"}
