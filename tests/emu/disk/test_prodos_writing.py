"""Writing to ProDOS disks of every size. Other code checks that they stay sound."""

import random

import pytest

from emu import Machine
from emu.disk import blank_disk, open_disk
from emu.disk.volume import Contents, DiskError, Fault
from tests.emu.disk.making import as_2mg, empty_prodos_disk, patched, prodos_layout, reordered
from tests.emu.dos.typing_at import typed
from tests.support import run

BEST = """10 D$ = CHR$(4): PRINT D$"OPEN BEST": PRINT D$"WRITE BEST": PRINT 250: PRINT D$"CLOSE"
20 PRINT D$"OPEN BEST": PRINT D$"READ BEST": INPUT B: PRINT D$"CLOSE": PRINT "BEST ";B"""


@pytest.mark.parametrize("seed", range(3))
def test_files_of_every_shape_read_back_and_leave_the_disk_sound(seed):
    rng, disk, model = random.Random(seed), open_disk(empty_prodos_disk(120)), {}
    volume = disk.volume
    for _ in range(60):
        name, data = f"F{rng.randrange(5)}", rng.randbytes(rng.choice([0, 1, 512, 513, 9000]))
        place = rng.choice([0, 1, 511, 512, 5000, 2**17 - 1, 2**17, 300_000])
        entry, old, action = volume.find(name), model.get(name, b""), rng.choice("pppwrd")
        if action == "d" and entry:
            volume.delete(entry)
            del model[name]
            continue
        try:
            file = volume.open(entry) if entry else volume.create(name, "B")
            if action == "w":
                volume.write(file, Contents(data))
            elif action == "r":
                volume.resize(file, place)
                data = old[:place].ljust(place, b"\0")
            else:
                file.position = place
                volume.put(file, data)
                data = patched(old.ljust(place, b"\0"), place, data) if data else old
        except DiskError as error:
            data = None if error.fault is Fault.DISK_FULL else error
        volume.close(file)
        if found := volume.find(name):
            model[name] = volume.read(found).data if data is None else data
        assert {each.name: volume.read(each).data for each in volume.entries()} == model
        assert prodos_layout(disk.to_bytes()).keys() == model.keys()


@pytest.mark.parametrize(
    ("blocks", "wrap"),
    [(280, reordered), (280, as_2mg), (1600, bytes), (65535, bytes), (65535, lambda data: data[:200_000])],
)
def test_an_image_of_any_size_is_written_in_its_own_format(tmp_path, blocks, wrap):
    (image := tmp_path / "work.img").write_bytes(before := wrap(empty_prodos_disk(blocks)))
    assert run(Machine(disk=image), BEST).text == "BEST 250\n"
    after = image.read_bytes()
    assert (len(after), after[:64]) == (len(before), before[:64])
    assert prodos_layout(open_disk(after).to_bytes("a.po"))["BEST"][1] == 4


def test_a_hard_disk_with_its_end_left_off_grows(tmp_path):
    (image := tmp_path / "work.hdv").write_bytes(empty_prodos_disk(2000)[: 300 * 512])
    run(Machine(disk=image), '10 FOR I=1 TO 6: PRINT CHR$(4)"BSAVE B"I",A0,L30000": NEXT')
    assert (len(prodos_layout(image.read_bytes())), image.stat().st_size) == (6, (7 + 6 * 60) * 512)


def test_a_file_left_open_is_on_the_disk_and_does_not_hinder_the_next_run():
    machine = Machine(disk=open_disk(empty_prodos_disk()))
    listing = '10 D$=CHR$(4): PRINT D$"APPEND LOG": PRINT "A": PRINT D$'
    assert [run(machine, listing).stop for _ in range(2)] == ["end", "end"]
    assert prodos_layout(machine.disks[0].to_bytes())["LOG"][1] == 4


def test_rewinding_into_the_middle_of_a_file_gives_the_same_disk():
    machine = Machine(disk=open_disk(empty_prodos_disk()))
    run(machine, '10 D$=CHR$(4): PRINT D$"APPEND T": FOR I=1 TO 900: PRINT I: NEXT', max_seconds=2)
    middle = machine.snapshot()
    assert machine.run().stop == "end"
    first = machine.disks[0].to_bytes()
    machine.restore(middle)
    assert machine.disks[0].to_bytes() != first
    machine.run()
    assert machine.disks[0].to_bytes() == first


def test_each_system_writes_to_the_others_disk_and_to_a_folder(tmp_path):
    dos = Machine(disk=[blank_disk(), open_disk(empty_prodos_disk())])
    assert "SYNTAX ERROR" in typed(dos, "SAVE TWO WORDS,D2\n")
    assert "cannot be a name" in dos.take_notes()[0]
    assert run(dos, BEST).text.endswith("BEST 250\n")
    for other in blank_disk(), tmp_path:
        prodos = Machine(disk=[open_disk(empty_prodos_disk()), other])
        assert "I/O ERROR" in typed(prodos, "CREATE A,D2\n")
        assert run(prodos, BEST).text == "BEST 250\n"
        assert [entry.name for entry in prodos.disks[1].catalog()[0]] == ["BEST"]


def test_a_damaged_map_does_not_hand_out_the_catalog():
    machine = Machine(disk=open_disk(image := patched(empty_prodos_disk(), 6 * 512, [0x3F])))
    assert "I/O ERROR" in typed(machine, "SAVE P\n")
    assert machine.disks[0].to_bytes() == image
