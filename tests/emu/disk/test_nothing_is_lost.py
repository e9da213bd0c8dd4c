"""A write reaches the host whole, over only the version that was read, or else an error says so."""

import errno
import io
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from emu import Machine
from emu.cli import main
from emu.disk import open_disk, writing
from emu.disk.volume import LOW_BITS
from tests.emu.disk.making import dos_disk, empty_prodos_disk
from tests.emu.dos.typing_at import typed
from tests.support import run

BLANKS = {"image": dos_disk({}), "prodos": empty_prodos_disk()}


def make_disk(folder, kind):
    if kind == "folder":
        (path := folder / "work").mkdir()
    else:
        (path := folder / "work.dsk").write_bytes(BLANKS[kind])
    return path


@pytest.fixture(params=["folder", "image", "prodos"])
def disk(request, tmp_path):
    return make_disk(tmp_path, request.param)


class Host:
    """Stands in for the host's disk, which can be full. A write then stops half way."""

    is_full = False

    def __init__(self, monkeypatch):
        real_open = Path.open

        def cramped_open(path, mode="r", *more, **options):
            file = real_open(path, mode, *more, **options)
            return HalfWriter(file.detach()) if self.is_full and mode in ("xb", "ab") else file

        monkeypatch.setattr(Path, "open", cramped_open)


class HalfWriter(io.BufferedWriter):
    def write(self, data):
        super().write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def host(monkeypatch):
    return Host(monkeypatch)


def files_on(path):
    disk = open_disk(path)
    entries, damage = disk.catalog()
    assert not damage
    return {entry.name: disk.volume.read(entry).data.translate(LOW_BITS).decode() for entry in entries}


def marks_in(text):
    return set(re.findall(r"M\d+Z", text))


class Player:
    """Types at a machine, and knows which marks it has seen in each file."""

    def __init__(self, path):
        self.machine, self.seen, self.notes = Machine(disk=path), {}, []

    def do(self, keys):
        """Return the output, or None if there was an error. One that comes from the host needs a note."""
        output = typed(self.machine, keys)
        self.notes += self.machine.take_notes()
        if re.search("I/O ERROR|DISK FULL", output):
            assert self.notes
        return None if "\a" in output else output

    def program(self, statements):
        return self.do(f"NEW\n1 D$=CHR$(4): {statements}\nRUN\n")


@pytest.mark.parametrize("seed", range(2))
def test_no_mark_is_lost_among_machines_editors_and_a_full_disk(disk, host, seed):
    """Each write has its own mark. Only one who has seen it, or never looked, may replace it."""
    rng, players, owed = random.Random(seed), [Player(disk), Player(disk)], set()

    def everywhere():
        places = [disk] if disk.is_dir() else disk.parent.glob("work*.dsk")
        return marks_in(" ".join(text for place in places for text in files_on(place).values()))

    def edit_from_outside(mark):
        was_full, host.is_full = host.is_full, False
        if not disk.is_dir():
            assert Player(disk).do(f"NEW\n1 REM {mark}\nSAVE E{mark}\n")
        elif names := sorted(disk.glob("[PT]?.*")):
            with rng.choice(names).open("a") as file:
                file.write(f"{mark[1:-1]} REM {mark}\n")
        else:
            return
        owed.add(mark)
        host.is_full = was_full

    for step in range(2, 90):
        player, mark = rng.choice(players), f"M{step}Z"
        program, text = f"P{rng.randrange(2)}", f"T{rng.randrange(2)}"
        host.is_full = rng.random() < 0.15
        volume = player.machine.disks[0].volume

        def doomed(name, player=player, volume=volume):
            entry = volume.find(name)
            there = marks_in(volume.read(entry).data.translate(LOW_BITS).decode()) if entry else set()
            return there & player.seen.get(name, there) if disk.is_dir() else there

        match rng.choice(["save", "save", "load", "append", "append", "delete", "rename", "edit", "start"]):
            case "save":
                replaced = doomed(program)
                if player.do(f"NEW\n1 REM {mark}\nSAVE {program}\n"):
                    owed, player.seen[program] = owed - replaced | {mark}, {mark}
                elif not disk.is_dir():
                    owed -= replaced  # on the copy that it may have moved to
            case "load":
                if output := player.do(f"NEW\nLOAD {program}\n") and player.do("LIST\n"):
                    player.seen[program] = marks_in(output)
            case "append":
                opening = f'PRINT D$"OPEN {text}": PRINT D$"CLOSE": PRINT D$"APPEND {text}": PRINT D$'
                ending = f'GET K$: PRINT: PRINT D$"WRITE {text}": PRINT "{mark}": PRINT D$"CLOSE"'
                if player.program(f"{opening}: {ending}"):
                    if rng.random() < 0.3:
                        edit_from_outside(f"M{step + 100}Z")
                    host.is_full = rng.random() < 0.15
                    if player.do("K"):
                        owed.add(mark)
            case "delete":
                replaced = doomed(program)
                if player.do(f"DELETE {program}\n") or not disk.is_dir():
                    owed -= replaced
                    player.seen.pop(program, None)
            case "rename":
                if player.do(f"RENAME {program},R{step}\n"):
                    player.seen.pop(program, None)
            case "edit":
                edit_from_outside(mark)
            case "start":
                players[players.index(player)] = Player(disk)
        assert owed <= everywhere(), step
    assert len(owed) > 10
    assert not list(disk.parent.rglob(".*"))


@pytest.mark.parametrize("disk", ["folder", "image"], indirect=True)
def test_a_save_that_the_host_refuses_fails_and_is_undone(disk, host):
    machine = Machine(disk=disk)
    typed(machine, "10 END\nSAVE OLD\n")
    host.is_full = True
    assert typed(machine, "20 END\nSAVE OLD\nSAVE NEW\nVERIFY NEW\n").split("\a\n")[1:] == [
        "DISK FULL\n\n]SAVE NEW\n",
        "DISK FULL\n\n]VERIFY NEW\n",
        "FILE NOT FOUND\n\n]",
    ]
    assert "No space left" in machine.take_notes()[0]
    host.is_full = False
    typed(machine, "SAVE LATER\n")
    assert {name: len(data) < 12 for name, data in files_on(disk).items()} == {"OLD": True, "LATER": False}


def test_a_run_fails_if_a_write_was_lost_even_though_the_program_went_on(disk, host, capsys):
    listing = disk.with_name("p.bas")
    listing.write_text('10 ONERR GOTO 30\n20 PRINT CHR$(4)"SAVE P"\n30 PRINT PEEK(222)')
    host.is_full = True
    assert main(["run", str(listing), "--headless", "--disk", str(disk)]) == 1
    assert capsys.readouterr().out == "9\n"


@pytest.mark.parametrize(
    ("ending", "status", "kept"), [("END", 0, "KEPT\r\r"), ("X=1/0", 1, "KEPT\r\r?DIV"), ("PRINT D$", 1, "")]
)
@pytest.mark.parametrize("disk", ["folder", "image"], indirect=True)
def test_a_file_is_closed_if_the_program_stops_while_writing_it(disk, capsys, ending, status, kept):
    listing = disk.with_name("p.bas")
    listing.write_text(f'10 D$=CHR$(4): PRINT D$"OPEN LOG": PRINT D$"WRITE LOG": PRINT "KEPT": {ending}')
    assert main(["run", str(listing), "--headless", "--disk", str(disk)]) == status
    assert files_on(disk)["LOG"][:10] == kept
    assert ("still open" in capsys.readouterr().err) == (not kept)


RACER = """
import sys
from pathlib import Path
from emu.disk.writing import ChangedError, Version, write_over
path, won = Path(sys.argv[1]), 0
while won < 100:
    read = path.read_bytes()
    try:
        write_over(path, Version(read), Version(read + b"x"))
        won += 1
    except ChangedError:
        pass
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot replace a file that is being read")
def test_two_processes_never_write_over_each_other(tmp_path):
    (path := tmp_path / "count").touch()
    racers = [subprocess.Popen([sys.executable, "-c", RACER, path]) for _ in range(2)]
    assert [racer.wait() for racer in racers] == [0, 0]
    assert (len(path.read_bytes()), list(tmp_path.iterdir())) == (200, [path])


def test_a_lock_that_is_never_let_go_is_an_error(disk, monkeypatch):
    from filelock import FileLock

    monkeypatch.setattr(writing, "_LONGEST_WAIT", 0.01)
    machine = Machine(disk=disk)
    with FileLock((disk if disk.is_dir() else disk.parent) / ".applesoft.lock"):
        assert "I/O ERROR" in run(machine, '10 PRINT CHR$(4)"SAVE P"').output
    assert "another machine" in machine.take_notes()[0]


def test_a_program_that_ends_while_writing_fails_if_the_host_is_full(disk, host):
    machine = Machine(disk=disk)
    run(machine, '10 D$=CHR$(4): PRINT D$"OPEN LOG": GET K$: PRINT: PRINT D$"WRITE LOG": PRINT "LOST"')
    host.is_full = True
    machine.type("K")
    assert machine.run().stop == "error"
    assert "No space left" in machine.take_notes()[0]
    assert typed(machine, "PRINT 6*7\n").endswith("42\n\n]")
