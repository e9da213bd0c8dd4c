"""Holds DOS, on both engines, to what real DOS 3.3 and ProDOS did. Other code reads the disk back."""

import zlib

import pytest

from emu.disk import blank_disk, open_disk
from tests.emu.disk.making import empty_prodos_disk, offset, prodos_layout
from tests.emu.dos.samples import PRODOS
from tests.emu.dos.typing_at import typed
from tests.support import recordings, run

TYPES = {0: "T", 1: "I", 2: "A", 4: "B"}


def chain(image, track, sector):
    while track:
        data = image[offset(track, sector) :][:256]
        yield data
        track, sector = data[1:3]


def content(image, entry):
    pairs = [each[at : at + 2] for each in chain(image, *entry[:2]) for at in range(12, 256, 2)]
    data = b"".join(image[offset(*pair) :][:256] if pair[0] else bytes(256) for pair in pairs)
    if not (header := {"A": 2, "B": 4}.get(TYPES[entry[2] & 127])):
        return data.rstrip(b"\0")
    size = header + int.from_bytes(data[header - 2 : header], "little")
    return data[:size].ljust(size, b"\0")


def entries(image):
    sectors = chain(image, *image[offset(17, 0) + 1 :][:2])
    slots = (sector[at : at + 35] for sector in sectors for at in range(11, 256, 35))
    return [entry for entry in slots if entry[0] not in (0, 255)]


def layout_crc32(image):
    """Of the map of free sectors, the catalog, and every file's lists of sectors."""
    lists = (each for entry in entries(image) for each in chain(image, *entry[:2]))
    return zlib.crc32(image[offset(17, 0) : offset(18, 0)] + b"".join(lists))


def catalog(image):
    return [
        {
            "name": bytes(code & 127 for code in entry[3:33]).decode().rstrip(" "),
            "type": TYPES[entry[2] & 127],
            "locked": entry[2] > 127,
            "sectors": int.from_bytes(entry[33:], "little"),
            "crc32": zlib.crc32(content(image, entry)),
        }
        for entry in entries(image)
    ]


@pytest.mark.parametrize("case", recordings("dos"), ids=lambda case: case["name"])
def test_a_program_does_what_it_did_under_real_dos(machine, case, tmp_path):
    image = tmp_path / "case.dsk"
    image.write_bytes(blank_disk().to_bytes())
    machine.insert(open_disk(image, write_protected=case.get("write_protected", False), write_back=True))
    if "typed" in case:
        typed(machine, case["typed"])
    else:
        result = run(machine, case["listing"], case.get("keys", ""))
        assert (result.stop, result.output) == (case["stop"], case["output"])
    assert machine.screen == case["screen"]
    assert zlib.crc32(machine.text_page) == case["crc32"]["text_page"]
    assert catalog(image.read_bytes()) == case["disk"]


@pytest.mark.parametrize("case", recordings("dos-typed"), ids=lambda case: case["name"])
def test_typed_lines_do_what_they_did_under_real_dos(apple, case):
    typed(apple, "FP\nHOME\n")
    assert typed(apple, case["typed"]) == case["output"]
    assert apple.screen == case["screen"]


def lines_printed(machine, listing):
    """Blank lines and character 0 are left out, since the emulator that ran the real systems hides some."""
    return [line for line in run(machine, listing).output.replace("\0", "").split("\n") if line]


def test_programs_run_in_turn_on_one_disk_use_the_same_sectors_as_under_real_dos(apple):
    for case in recordings("dos-sectors"):
        lines = lines_printed(apple, case["listing"])
        assert "lines" not in case or lines == case["lines"], case["name"]
    image = apple.disks[0].to_bytes()
    assert (catalog(image), layout_crc32(image)) == (case["disk"], case["layout_crc32"])


@pytest.mark.parametrize("case", recordings("prodos"), ids=lambda case: case["name"])
def test_a_program_prints_what_it_did_under_real_prodos(machine, case):
    machine.insert(open_disk(PRODOS))
    pairs = zip(lines_printed(machine, case["listing"]), case["lines"], strict=True)
    assert [real for ours, real in pairs if ours != real] == case.get("differs", [])


@pytest.mark.parametrize("case", recordings("prodos-writing"), ids=lambda case: case["name"])
def test_a_program_writes_what_it_did_under_real_prodos(machine, case):
    machine.insert(disk := open_disk(empty_prodos_disk()))
    typed(machine, "PREFIX /TEST\n")
    assert lines_printed(machine, case["listing"]) == case["lines"]
    assert prodos_layout(disk.to_bytes()) == case["disk"]


def test_low_memory_holds_what_real_dos_leaves_there(apple):
    real = {73: 183, 1007: 76, 1022: 101, 1023: 255, 1144: 18, 1150: 36, 1528: 96, 1784: 2, 2040: 198}
    assert {address: apple.ram[address] for address in real} == real
