import zipfile
import zlib
from random import Random

import pytest

from emu import InputError
from emu.rom import image, read_rom

NOISE = Random(0).randbytes(12288)
PARTS = ["341-0011", "341-0012", "341-0013", "341-0014", "341-0015", "341-0020"]
CHIPS = {f"{part}.bin": NOISE[2048 * index : 2048 * (index + 1)] for index, part in enumerate(PARTS)}


@pytest.fixture(params=["folder", "zip"])
def bundle(request, tmp_path):
    """Makes a folder or a zip of some files."""

    def make(files):
        if request.param == "folder":
            for name, data in files.items():
                (tmp_path / name).write_bytes(data)
            return tmp_path
        with zipfile.ZipFile(tmp_path / "set", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(f"inner/{name}", data)
        return tmp_path / "set"

    return make


@pytest.fixture
def noise_is_known(monkeypatch):
    monkeypatch.setattr(image, "APPLE_II_PLUS", zlib.crc32(NOISE))
    monkeypatch.setattr(image, "_CHIPS", dict(zip(PARTS, map(zlib.crc32, CHIPS.values()), strict=True)))


def read_file(folder, data):
    (folder / "image").write_bytes(data)
    return read_rom(folder / "image")


@pytest.mark.parametrize("padding", [0, 8192])
def test_the_known_image_is_read_without_a_warning(tmp_path, noise_is_known, padding):
    assert read_file(tmp_path, bytes(padding) + NOISE) == (NOISE, None)


def test_an_unknown_image_comes_with_a_warning(tmp_path):
    found, warning = read_file(tmp_path, NOISE)
    assert found == NOISE and f"{zlib.crc32(NOISE):08x}" in warning


def test_chips_are_put_in_order_by_part_number_and_other_files_ignored(bundle):
    files = {f"{9 - index} {name.replace('-', '')}": data for index, (name, data) in enumerate(CHIPS.items())}
    assert read_rom(bundle(files | {"341-0036.chr": bytes(2048), "README": b"hello"}))[0] == NOISE


def test_known_chips_are_found_under_any_name(bundle, noise_is_known):
    assert read_rom(bundle(dict(zip("qwerty", CHIPS.values(), strict=True)))) == (NOISE, None)


def test_the_known_image_is_preferred_to_its_neighbours(bundle, noise_is_known):
    assert read_rom(bundle({"a.rom": bytes(12288), "b.rom": NOISE})) == (NOISE, None)


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "holds no ROM image"),
        (CHIPS | {"341-0013.bin": b"short"}, "no 2,048-byte file for 341-0013;"),
        ({"a.rom": bytes(12288), "b.rom": NOISE}, "several images"),
        ({"apple2e.rom": bytes(16384)}, "apple2e.rom, which is 16K"),
    ],
)
def test_a_bundle_without_the_rom_says_what_it_lacks(bundle, files, reason):
    with pytest.raises(InputError, match=reason):
        read_rom(bundle(files))


@pytest.mark.parametrize(
    ("size", "reason"),
    [
        (0, "empty"),
        (2048, "one chip"),
        (16384, "//e"),
        (143360, "disk image"),
        (12289, "12,289"),
        (3 << 20, "1 MB"),
    ],
)
def test_a_file_of_the_wrong_size_is_named_with_what_is_needed(tmp_path, size, reason):
    with pytest.raises(InputError, match=f"{reason}.*12,288"):
        read_file(tmp_path, bytes(size))


def test_another_apples_rom_is_refused_by_its_checksum(tmp_path, monkeypatch):
    monkeypatch.setitem(image._OTHER_MACHINES, zlib.crc32(NOISE), image._OTHER_MACHINES[0x2AF3A6C1])
    with pytest.raises(InputError, match="no Applesoft"):
        read_file(tmp_path, NOISE)


def test_a_damaged_zip_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be unpacked"):
        read_file(tmp_path, b"PK\3\4" + NOISE)
    with pytest.raises(InputError, match="cannot read the ROM"):
        read_rom(tmp_path / "absent")


def test_the_real_rom_is_known_whole_and_as_chips(rom, bundle):
    data, warning = read_rom(rom)
    chips = {name: data[2048 * index : 2048 * (index + 1)] for index, name in enumerate("qwerty")}
    assert read_rom(bundle(chips)) == (data, warning) == (data, None)
