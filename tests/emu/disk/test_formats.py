"""Each field of the published formats is read from its own place, and each type of file keeps its name."""

import gzip
import struct

import pytest

from emu.disk import is_disk, open_disk
from emu.disk.forms import from_host, parse_name, to_host
from emu.disk.prodos import details
from emu.disk.volume import Contents
from emu.errors import InputError
from tests.emu.disk.making import as_2mg, dos_disk, offset, patched, prodos_disk, reordered

DOS = dos_disk({"HELLO": "10 END"})
DATA = bytes(range(1, 256)) * 3
PRODOS = prodos_disk({"FILE": (6, DATA, 0x1234)})  # its data is in blocks 4 and 5, and its index in 6
ENTRY = 1024 + 4 + 39
BLANK = bytes(143_360)


def only_file(image):
    volume = open_disk(image).volume
    (entry,) = volume.entries()
    return volume, entry


def test_prodos_types_have_their_published_names():
    names = "NON 00 BAD 01 TXT 04 BIN 06 $0F 0F ADB 19 AWP 1A ASP 1B PAS EF CMD F0 $F1 F1 INT FA IVR FB"
    words = f"{names} BAS FC VAR FD REL FE SYS FF".split()
    types = [only_file(patched(PRODOS, ENTRY + 16, bytes.fromhex(code)))[1].type for code in words[1::2]]
    assert types == words[::2]


def test_every_field_of_a_prodos_entry_is_read():
    fields = bytes.fromhex("0102 030405 06070809 0000 c1 0a0b 0c0d0e0f")
    entry = only_file(patched(PRODOS, ENTRY + 19, fields))[1]
    assert (entry.sectors, entry.locked) == (0x0201, True)
    assert details(entry)[:6] == (2, 6, 0x050403, 0x0B0A, 0x0F0E0D0C, 0x09080706)
    assert not only_file(patched(PRODOS, ENTRY + 30, [2]))[1].locked


def test_a_prodos_folder_goes_on_through_every_slot_of_its_next_block():
    entries = (patched(PRODOS[ENTRY : ENTRY + 39], 1, b"F%03d" % number) for number in range(13))
    image = patched(patched(PRODOS, 1026, [4, 1]), 260 * 512 + 4, b"".join(entries))
    names = [entry.name for entry in open_disk(image).volume.entries()]
    assert names == ["FILE", *(f"F{number:03}" for number in range(13))]


def test_a_prodos_file_may_lie_beyond_block_255_and_beside_a_resource_fork():
    image = patched(patched(PRODOS, 6 * 512 + 256, [1]), 260 * 512, b"\7" * 512)
    image = patched(image, 20 * 512, struct.pack("<BHHI", 2, 6, 3, 700))
    volume, entry = only_file(patched(patched(image, ENTRY, [0x54]), ENTRY + 17, [20]))
    assert (volume.size(entry), volume.read(entry)) == (700, (b"\7" * 512 + DATA[512:700], 0x1234))


@pytest.mark.parametrize(
    ("at", "new", "cause"), [(0, [0x44], "storage type 4"), (17, [24, 1], "block 280 is out of range")]
)
def test_a_damaged_prodos_file_is_refused_with_the_cause(at, new, cause):
    volume, entry = only_file(patched(PRODOS, ENTRY + at, new))
    with pytest.raises(InputError, match=cause):
        volume.read(entry)


@pytest.mark.parametrize("size", [280, 281, 287, 1600])
def test_free_blocks_are_counted_to_the_end_of_the_map_and_no_further(size):
    image = patched(prodos_disk({}, size=size), 3 * 512 + -(-size // 8), [255])
    assert open_disk(image).volume.free_blocks() == size - 4


def test_dos_types_have_their_letters_and_keep_them_on_the_host():
    codes = {"T": 0, "I": 1, "A": 2, "B": 4, "S": 8, "R": 16, "a": 32, "b": 64}
    endings = [".txt", "#fa0300", "#fc0801", "#060300", "#f20300", "#fe0300", "#f30300", "#f40300"]
    for (kind, code), ending in zip(codes.items(), endings, strict=True):
        for locked in (False, True):
            entry = only_file(patched(DOS, offset(17, 15) + 13, [code + 128 * locked]))[1]
            assert (entry.type, entry.locked) == (kind, locked)
        assert list(to_host(kind, Contents(b"\xff", 768)))[-1] == ending
        assert parse_name(f"NAME{ending}")[:2] == ("NAME", kind)
    assert parse_name("PICTURE.bin") == ("PICTURE", "B", 8192)


@pytest.mark.parametrize("kind", "IABSRab")
def test_a_dos_file_comes_back_whole_and_only_a_binary_has_an_address(kind):
    volume, entry = only_file(dos_disk({"FILE": (kind, DATA + b"A\0\0", 0x1234)}))
    assert volume.read(entry) == (DATA + b"A\0\0", 0x1234 if kind == "B" else 0)


def test_every_character_of_a_text_file_survives_the_host():
    stored = bytes([0, *range(128, 256), 0x8D])
    text = to_host("T", Contents(stored))[".txt"]
    assert from_host("ALL.txt", text, False)[0].data == stored
    assert to_host("T", Contents(b"A\rB\x7f"))[".txt"] == b"A\nB\x7f"


@pytest.mark.parametrize("sizes", [(280, 64, 0), (0, 64, 0), (0, 64, len(DOS))])
def test_a_2mg_header_may_leave_out_its_sizes(sizes):
    image = patched(as_2mg(DOS, flags=9, comment=b"?" * 5000), 20, struct.pack("<3I", *sizes))
    disk = open_disk(image)
    assert (disk.volume.number, disk.to_bytes(), disk.take_notes()) == (254, image, [])
    assert disk.volume.sectors.tracks == open_disk(DOS).volume.sectors.tracks


def test_a_file_with_the_size_or_the_ending_of_a_disk_is_taken_for_one(tmp_path):
    for size in (116_480, 143_360, 163_840, 232_960, 819_200):
        assert is_disk(bytes(size))
        assert not is_disk(bytes(size + 1))
    for ending in ("dsk", "DO", "po", "2mg", "2img", "nib", "woz", "hdv", "d13", "bin"):
        (path := tmp_path / f"a.{ending}").write_bytes(b"\0")
        assert is_disk(path) == (ending != "bin")


def test_a_copy_is_named_for_the_form_that_it_has():
    forms = {"dsk": gzip.compress(DOS), "po": reordered(DOS), "2mg": as_2mg(DOS)}
    assert [open_disk(data, "a.x.gz").copy_name for data in forms.values()] == [f"a-copy.{n}" for n in forms]


def test_only_a_floppy_that_is_cut_short_gets_a_note():
    for image in (DOS, PRODOS, prodos_disk({}, size=1600)[:143_360]):
        assert open_disk(image).take_notes() == []
        assert "cut short, at 143,359 bytes" in open_disk(image[:-1]).take_notes()[0]


def test_the_remains_of_an_empty_dos_catalog_do_not_hide_prodos():
    remains = dos_disk({})[offset(17, 0) : offset(18, 0)]
    assert open_disk(patched(PRODOS, offset(17, 0), remains)).volume.is_prodos


def test_another_system_is_named_only_by_its_own_marks():
    marks = {
        "Macintosh": [(1024, b"BD"), (1024, b"\xd2\xd7"), (0, b"ER")],
        "Pascal": [(1024, b"\0\0\6\0\0\0\1"), (1024, b"\0\0\6\0\0\0\7")],
        "CP/M": [(offset(3, 0), b"\x1fA ~\xc1    COM".ljust(32, b"\0") + b"\xe5" * 224)],
        "unformatted": [(1024, b"\0\0\6\0\0\0\x08"), (1024, b"\0\0\6"), (offset(3, 0), b" " * 256)],
    }
    for system, places in marks.items():
        for start, mark in places:
            with pytest.raises(InputError, match=system):
                open_disk(patched(BLANK, start, mark))
