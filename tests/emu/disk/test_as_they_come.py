"""Images in wrappers, in odd orders and with damage, and the formats of the copies that we write."""

import bz2
import gzip
import io
import lzma
import re
import struct
import zipfile

import pytest

from emu import InputError, Machine
from emu.cli import main
from emu.disk import is_disk, open_disk, read_program
from emu.disk.forms import to_host
from tests.emu.disk.making import (
    PHYSICAL_ORDER,
    as_2mg,
    as_nib,
    as_woz,
    dos_disk,
    offset,
    patched,
    prodos_disk,
    reordered,
)

DOS = dos_disk({"HELLO": '10 PRINT "LAMP LIT"', "CODE": ("B", b"\x60" * 600, 768)})
PRODOS = prodos_disk({"STARTUP": '10 PRINT "LAMP LIT"'})


def macbinary(data):
    header = patched(b"\0\x08lamp.dsk".ljust(128, b"\0"), 83, struct.pack(">II", len(data), 300))
    return header + data + bytes(-len(data) % 128 + 384)


def disk_copy(data):
    return b"\4lamp".ljust(64, b"\0") + struct.pack(">II10xBB", len(data), 0, 1, 0) + data


def applesingle(data):
    return struct.pack(">II16xH3I", 0x51600, 0x20000, 1, 1, 38, len(data)) + data


def binary_ii(data):
    return patched(b"\nGL".ljust(128, b"\0"), 20, len(data).to_bytes(3, "little")) + data


def zipped(data, names=("lamp.dsk",)):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", "A lamp")
        for name in names:
            archive.writestr(name, data)
    return file.getvalue()


def physical(data):
    return b"".join(data[offset(track, sector) :][:256] for track in range(35) for sector in PHYSICAL_ORDER)


def as_flux(data):
    """Store each track of a WOZ image again as the times between its ones."""
    woz = as_woz(data, 2)
    index, streams = b"", b""
    for first, _, count in struct.iter_unpack("<HHI", woz[256 : 256 + 8 * 35]):
        bits = f"{int.from_bytes(woz[512 * first :][:6646]):0{8 * 6646}b}"[:count]
        times = bytes(32 * len(gap) - 1 for gap in re.findall("0*1", bits + bits[:4000]))
        index += struct.pack("<HHI", 3 + len(streams) // 512, 0, len(times))
        streams += times + bytes(-len(times) % 512)
    tracks = struct.pack("<I", 1280 + len(streams)) + index.ljust(1280, b"\0") + streams
    return woz[:88] + b"\xff" * 160 + b"TRKS" + tracks + b"FLUX" + woz[84:248]


def boots_to(image):
    machine = Machine(disk=open_disk(image))
    machine.boot()
    return machine.run().output, machine.take_notes()


WRAPPERS = [
    macbinary,
    disk_copy,
    applesingle,
    binary_ii,
    zipped,
    bz2.compress,
    lzma.compress,
    physical,
    as_flux,
]


@pytest.mark.parametrize("wrap", [*WRAPPERS, lambda data: macbinary(gzip.compress(as_2mg(data)))])
@pytest.mark.parametrize("image", [DOS, reordered(PRODOS)], ids=["dos", "prodos"])
def test_a_disk_runs_however_it_is_wrapped(wrap, image):
    assert is_disk(wrapped := wrap(image))
    assert boots_to(wrapped) == ("LAMP LIT\n", [])


@pytest.mark.parametrize(
    ("image", "said"),
    [
        (zipped(DOS, ["a.dsk", "b.dsk"]), "2 disk images"),
        (bz2.compress(DOS)[:20] + bytes(99), "bzip2 file is damaged"),
        (binary_ii(b"N\xf5F\xe9l\xe5" + bytes(99)), "ShrinkIt"),
        (
            patched(patched(bytes(819_200), 17 * 32 * 256, [4, 17, 31]), 17 * 32 * 256 + 52, [50, 32]),
            "DOS disk of 800K",
        ),
    ],
    ids=range(4),
)
def test_what_cannot_be_opened_is_named(image, said):
    assert is_disk(image)
    with pytest.raises(InputError, match=said):
        open_disk(image)


def test_a_disk_with_two_systems_says_so():
    output, notes = boots_to(reordered(PRODOS)[: offset(3, 0)] + DOS[offset(3, 0) :])
    assert output == "LAMP LIT\n"
    assert ["two systems" in note and "/TEST" in note for note in notes] == [True]


@pytest.mark.parametrize(
    ("place", "said"), [(offset(18, 15) + 12, "all of its data"), (offset(18, 14) + 3, "no lines")]
)
def test_a_greeting_with_nothing_in_it_is_not_run_in_silence(place, said):
    output, notes = boots_to(patched(DOS, place, [0]))
    assert ("DISK VOLUME" in output, said in notes[0]) == (True, True)


@pytest.mark.parametrize(
    ("place", "new", "said"),
    [
        (offset(19, 15) + 14, [0, 0], "it lacks 1 of its 3 sectors"),
        (offset(19, 15) + 5, [3], "a list of its sectors is wrongly numbered"),
        (offset(17, 15) + 11 + 35 + 2, [6], "its type is $06"),
    ],
)
def test_damage_that_real_dos_would_not_pass_over_gets_a_note(tmp_path, capsys, place, new, said):
    (image := tmp_path / "a.dsk").write_bytes(patched(DOS, place, new))
    assert main(["catalog", str(image)]) == 1
    assert main(["run", str(image), "--file", "CODE", "--headless"]) == 0
    assert capsys.readouterr().err.count(f"CODE is damaged: {said}") == 2


def test_machine_code_between_lines_is_listed_around_and_extracted_whole():
    data = bytes.fromhex("0d080a008000 a9cb20edfd60 1308140080 00 0000")
    disk = open_disk(dos_disk({"HELLO": ("A", data)}))
    listing = read_program(disk)
    assert [str(line) for line in listing.lines] == ["10 END", "20 END"]
    assert "6 bytes of machine code follow line 10" in listing.notes[0]
    assert to_host("A", disk.volume.read(disk.greeting()))["#fc0801"] == data


@pytest.mark.parametrize(
    "given", [DOS, reordered(DOS), as_nib(DOS), physical(DOS), macbinary(DOS)], ids=range(5)
)
def test_a_copy_is_in_the_format_that_its_name_says(given, tmp_path):
    copies = {}
    for name in ("a.dsk", "a.DO", "a.po", "a.2mg", "a.po.gz"):
        open_disk(given).keep_copy(tmp_path / name)
        copies[name] = (tmp_path / name).read_bytes()
    assert copies["a.dsk"] == copies["a.DO"] == DOS
    assert copies["a.po"] == gzip.decompress(copies["a.po.gz"]) == copies["a.2mg"][64:] == reordered(DOS)
    assert struct.unpack_from("<4s4xHH5I", copies["a.2mg"]) == (b"2IMG", 64, 1, 1, 0, 280, 64, len(DOS))


@pytest.mark.parametrize("name", ["a.woz", "a.nib", "a.nib.gz", "a.zip"])
def test_a_format_that_cannot_be_written_is_refused_before_the_run(name, tmp_path, capsys):
    (image := tmp_path / "a.dsk").write_bytes(DOS)
    assert main(["run", str(image), "--headless", "--keep-copy", str(tmp_path / name)]) == 2
    output, message = capsys.readouterr()
    assert (output, ".po or .2mg" in message, list(tmp_path.iterdir())) == ("", True, [image])
