"""Nothing is lost when an image is written back."""

import gzip
import os

import pytest

from emu import Machine
from emu.disk import open_disk
from emu.errors import InputError
from tests.emu.disk import kills
from tests.emu.disk.making import as_2mg, as_nib, dos_disk, reordered
from tests.emu.dos.typing_at import typed

DOS = dos_disk({"OLD": "10 END"})


@pytest.fixture
def image(tmp_path):
    (tmp_path / "work.dsk").write_bytes(DOS)
    return tmp_path / "work.dsk"


def names(source):
    return [entry.name for entry in open_disk(source).volume.entries()]


@pytest.mark.parametrize("wrap", [bytes, reordered, as_2mg, lambda data: data + b"a trailer"])
def test_an_image_keeps_its_container_and_order(image, wrap):
    image.write_bytes(wrap(DOS))
    machine = Machine(disk=image)
    machine.load("10 STOP")
    typed(machine, "SAVE NEW\n")
    assert image.read_bytes() == wrap(dos_disk({"OLD": "10 END", "NEW": "10 STOP"}))


@pytest.mark.parametrize(
    ("wrap", "cause"),
    [
        (as_nib, "NIB"),
        (gzip.compress, "gzip"),
        (lambda data: as_2mg(data, flags=1 << 31), "2MG header"),
        (lambda data: data[:100_000], "cut short"),
    ],
)
def test_an_image_that_cannot_be_written_is_write_protected(image, wrap, cause):
    image.write_bytes(before := wrap(DOS))
    machine = Machine(disk=image)
    assert "WRITE PROTECTED" in typed(machine, "SAVE NEW\n")
    assert cause in machine.take_notes()[-1]
    assert image.read_bytes() == before


def test_an_image_of_zeros_can_be_formatted(image):
    image.write_bytes(bytes(len(DOS)))
    machine = Machine(disk=image)
    assert typed(machine, "SAVE P\nINIT FIRST\nSAVE P\n").count("I/O ERROR") == 1
    assert "not formatted" in machine.take_notes()[0]
    assert (names(image), open_disk(image).greeting().name) == (["FIRST", "P"], "FIRST")


def test_a_read_only_file_is_write_protected(image):
    image.chmod(0o444)
    assert "WRITE PROTECTED" in typed(Machine(disk=image), "SAVE NEW\n")


def test_an_input_image_is_never_changed_and_a_copy_can_be_kept(image):
    image.write_bytes(before := as_nib(DOS))
    disk = open_disk(image)
    machine = Machine(disk=disk)
    typed(machine, "LOAD OLD\n")
    assert not disk.is_unsaved
    typed(machine, "SAVE NEW\n")
    assert disk.is_unsaved
    disk.keep_copy(copy := image.with_name(disk.copy_name))
    assert (disk.is_unsaved, copy.name, names(copy)) == (False, "work-copy.dsk", ["OLD", "NEW"])
    assert image.read_bytes() == before


def test_going_back_to_a_snapshot_undoes_a_write_on_the_host(image):
    machine = Machine(disk=image)
    before = machine.snapshot()
    typed(machine, "DELETE OLD\n")
    assert names(image) == []
    machine.restore(before)
    machine.run()
    assert image.read_bytes() == DOS


def test_a_change_from_outside_is_kept_and_so_is_the_machines(image):
    machine = Machine(disk=image)
    typed(machine, "SAVE A\n")
    image.write_bytes(theirs := dos_disk({"THEIRS": "10 END"}))
    typed(machine, "SAVE B\nSAVE C\n")
    assert image.read_bytes() == theirs
    assert names(image.with_name("work-2.dsk")) == ["OLD", "A", "B", "C"]
    assert ["work-2.dsk" in note for note in machine.take_notes()] == [True]


def test_a_snapshot_of_another_disk_does_not_overwrite_this_one(image):
    machine = Machine(disk=image)
    machine.restore(Machine(disk=open_disk(dos_disk({"OTHER": "10 END"}))).snapshot())
    machine.run()
    assert image.read_bytes() == DOS


def test_one_image_cannot_be_in_both_drives(image):
    with pytest.raises(InputError, match="both drives"):
        Machine(disk=[image, image.parent / "." / image.name])


def test_snapshots_share_the_sectors_that_did_not_change():
    disk = open_disk(DOS)
    before = disk.snapshot().tracks
    typed(Machine(disk=disk), "SAVE NEW\n")
    assert sum(old is not new for old, new in zip(before, disk.snapshot().tracks, strict=True)) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot replace a file that is being read")
@pytest.mark.parametrize("is_prodos", [False, True])
def test_a_kill_during_writes_leaves_a_sound_image(tmp_path, is_prodos):
    assert len(kills.kill_during_writes(tmp_path, 2, is_prodos)) == 2
