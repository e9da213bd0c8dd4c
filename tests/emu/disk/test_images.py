"""Reading images: every container, and every kind of damage."""

import gzip
import random

import pytest

from emu.disk import is_disk, open_disk, read_program
from emu.errors import InputError
from tests.emu.disk import fuzz
from tests.emu.disk.making import (
    apple_text,
    as_2mg,
    as_nib,
    as_woz,
    dos_disk,
    offset,
    patched,
    prodos_disk,
    reordered,
)

NOISE = random.Random(1).randbytes(9000)
SPARSE = apple_text("LOW\n").ljust(70_000, b"\0") + apple_text("HIGH\n")
DOS = dos_disk({"HELLO": "10 PRINT 1", "PICTURE": ("B", NOISE, 8192), "SPARSE": ("T", SPARSE)})
TREE = NOISE.ljust(200_000, b"\0") + NOISE
PRODOS_FILES = {"STARTUP": "10 PRINT 1", "ART": {"PICTURE": (6, NOISE, 8192)}, "TREE": (4, TREE)}
PRODOS = prodos_disk(PRODOS_FILES)
CONTAINERS = {
    "DOS order": lambda data: data,
    "ProDOS order": reordered,
    "2MG": as_2mg,
    "2MG in ProDOS order": lambda data: as_2mg(reordered(data), 1),
    "2MG of nibbles": lambda data: as_2mg(as_nib(data), 2),
    "NIB": as_nib,
    "WOZ 1": lambda data: as_woz(data, 1),
    "WOZ 2": lambda data: as_woz(data, 2),
    "gzipped": lambda data: gzip.compress(reordered(data)),
    "gzipped NIB": lambda data: gzip.compress(as_nib(data), 1),
}


def read(data, name):
    volume = open_disk(data).volume
    return volume.read(volume.find(name))


@pytest.mark.parametrize("wrap", CONTAINERS.values(), ids=CONTAINERS)
def test_a_container_is_told_by_its_content(wrap):
    assert is_disk(image := wrap(DOS))
    assert open_disk(image).volume.sectors.tracks == open_disk(DOS).volume.sectors.tracks
    assert read(wrap(reordered(PRODOS)), "ART/PICTURE") == (NOISE, 8192)


def test_a_sparse_file_keeps_its_holes():
    assert read(DOS, "SPARSE").data == SPARSE
    assert open_disk(DOS).volume.find("SPARSE").sectors == 5  # three lists, and two sectors of text
    assert read(PRODOS, "TREE").data == TREE


def test_a_hard_disk_is_read_with_its_folders():
    entries, damage = open_disk(prodos_disk(PRODOS_FILES, size=65535)).catalog()
    listed = [(entry.name, entry.type) for entry in entries]
    assert listed == [("STARTUP", "BAS"), ("ART", "DIR"), ("ART/PICTURE", "BIN"), ("TREE", "TXT")]
    assert not damage


def test_the_order_is_found_even_if_the_catalog_is_one_sector():
    short = patched(DOS, offset(17, 15) + 1, [0, 0])
    assert read(short, "PICTURE").data == read(reordered(short), "PICTURE").data == NOISE


def test_the_volume_number_comes_from_the_container():
    assert open_disk(as_nib(DOS, volume=7)).volume.number == 7
    assert open_disk(as_2mg(DOS, flags=256 + 9)).volume.number == 9


@pytest.mark.parametrize(
    "data", [b"10 PRINT\n", b"\x07\x08\x0a\0\xba\0\0\0", "10 END".encode("utf-16"), NOISE, b""]
)
def test_a_listing_or_noise_is_no_disk(data):
    assert not is_disk(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: DOS[:50_000], "cut short, at 50,000 bytes"),
        (lambda: as_woz(DOS, 2)[:100], "cut short"),
        (lambda: as_2mg(DOS)[:20], "cut short"),
        (lambda: bytes(143_360), "unformatted"),
        (lambda: bytes(116_480), "13-sector"),
        (lambda: patched(bytes(143_360), 1024, b"\0\0\6\0\0\0\4WORK"), "Pascal"),
        (lambda: b"\xe5" * 143_360, "CP/M"),
        (lambda: as_nib(DOS).replace(b"\xd5\xaa\x96", b"\xd4\xaa\x96"), "copy-protected: 560 of its"),
        (lambda: as_nib(bytes(143_360)), "unformatted"),
        (lambda: gzip.compress(b"10 END"), "unpack it first"),
        (lambda: gzip.compress(bytes(34 * 2**20), 1), "over 33 MB"),
        (lambda: b"\x1f\x8b\x08" + NOISE, "gzip file is damaged"),
    ],
)
def test_a_disk_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        open_disk(make())


@pytest.mark.parametrize(("link", "cause"), [([17, 15], "circle"), ([99, 3], "out of range")])
def test_a_broken_catalog_gives_what_comes_before_the_break(link, cause):
    image = dos_disk({f"P{number}": "10 END" for number in range(14)})
    entries, damage = open_disk(patched(image, offset(17, 14) + 1, link)).catalog()
    assert len(entries) == 14
    assert cause in damage


def test_a_circle_is_reported_even_beyond_the_last_file():
    entries, damage = open_disk(patched(DOS, offset(17, 14) + 1, [17, 15])).catalog()
    assert len(entries) == 3
    assert "circle" in damage


def test_a_prodos_folder_that_holds_itself_is_listed_once():
    entries, damage = open_disk(patched(PRODOS, 1024 + 4 + 2 * 39 + 17, [2, 0])).catalog()
    assert [entry.name for entry in entries] == ["STARTUP", "ART", "TREE"]
    assert "circle" in damage


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (DOS[: offset(19, 0)], "cut short"),
        (patched(DOS, offset(19, 15) + 14, [77]), "out of range"),
        (patched(as_nib(DOS), 19 * 6656 + 2000, b"\xff" * 9), "damaged or copy-protected"),
    ],
    ids=["cut short", "out of range", "bad checksum"],
)
def test_a_damaged_file_does_not_hide_the_others(image, cause):
    assert str(read_program(image).lines[0]) == "10 PRINT 1"
    with pytest.raises(InputError, match=f"PICTURE is damaged.*{cause}"):
        read(image, "PICTURE")


def test_asking_for_what_is_no_program_says_what_it_is():
    with pytest.raises(InputError, match=r"PICTURE is a binary file.*HELLO"):
        read_program(DOS, "picture")


@pytest.mark.parametrize(("reader", "count"), [("sectors", 80), ("blocks", 80), ("nibbles", 8)])
def test_damage_raises_nothing_but_input_errors(reader, count):
    rng, images = random.Random(0), fuzz.sound_images(reader)
    opened = [fuzz.exercise(fuzz.damaged(rng.choice(images), rng), case % 8 == 0) for case in range(count)]
    assert any(opened)
