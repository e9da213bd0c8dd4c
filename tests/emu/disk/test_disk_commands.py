"""The commands that take a disk."""

import json
from pathlib import Path

import pytest

from emu.cli import main
from emu.disk import open_disk
from tests.emu.disk.making import apple_text, dos_disk, offset, patched, prodos_disk, program

FILES = {
    "HELLO": '10 PRINT "HI": PRINT CHR$(4)"SAVE COPY"',
    "QUIET": "10 PRINT 7",
    "A/../\x1b[2J": ("T", apple_text("ONE\nTWO\n")),
    "CODE": ("B", b"\x60", 768),
    "HIDDEN": ("A", program("10 CALL 2062") + b"\xea\xea\x60"),
}


@pytest.fixture
def applesoft(tmp_path, monkeypatch, capsys):
    """Runs a command beside game.dsk. Gives the exit status, the output and the messages."""
    monkeypatch.chdir(tmp_path)
    Path("game.dsk").write_bytes(dos_disk(FILES))
    return lambda *words: (main(words), *capsys.readouterr())


def names(path):
    return [entry.name for entry in open_disk(path).volume.entries()]


def test_run_leaves_the_image_alone_and_says_how_to_keep_a_copy(applesoft):
    status, output, messages = applesoft("run", "game.dsk", "--headless")
    assert (status, output, names("game.dsk")) == (0, "HI\n", list(FILES))
    assert "--keep-copy game-copy.dsk" in messages
    assert applesoft("run", "game.dsk", "--headless", "--keep-copy", "mine.dsk") == (0, "HI\n", "")
    assert names("mine.dsk") == [*FILES, "COPY"]
    assert applesoft("run", "game.dsk", "--headless", "--file", "quiet") == (0, "7\n", "")


def test_run_saves_to_a_disk_option_unless_it_is_protected(applesoft):
    Path("p.bas").write_text('10 PRINT CHR$(4)"SAVE P"', encoding="ascii")
    status, output, _ = applesoft("run", "p.bas", "--headless", "--disk", "game.dsk", "--write-protect")
    assert (status, "WRITE PROTECTED" in output) == (1, True)
    assert applesoft("run", "p.bas", "--headless", "--disk", "game.dsk")[0] == 0
    assert names("game.dsk")[-1] == "P"


@pytest.mark.parametrize(
    "options",
    [
        ["--keep-copy", "game.dsk"],
        ["--dump-ram", "game.dsk"],
        ["--disk", "game.dsk"],
        ["--disk", "none.dsk"],
        ["--disk", ".", "--disk", ".."],
        ["--file", "NONE"],
    ],
)
def test_run_refuses_what_would_harm_the_image_or_cannot_be(applesoft, options):
    status, output, _ = applesoft("run", "game.dsk", "--headless", *options)
    assert (status, output, Path("game.dsk").read_bytes()) == (2, "", dos_disk(FILES))


def test_catalog_lists_the_files_and_keeps_control_characters_from_the_terminal(applesoft):
    status, output, _ = applesoft("catalog", "game.dsk")
    assert (status, "\x1b" in output, " B           1  CODE\n" in output) == (0, False, True)
    files = json.loads(applesoft("catalog", "game.dsk", "--json")[1])["files"]
    assert files[2] == {"name": "A/../\x1b[2J", "type": "T", "locked": False, "size": 8}


def test_extract_writes_text_as_text_and_stays_in_its_folder(applesoft):
    assert applesoft("extract", "game.dsk", "-o", "out")[0] == 0
    files = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    assert len(files) == len(FILES)
    assert files["QUIET.bas"] == b"10 PRINT 7\n"
    assert files["A%2F..%2F%1B[2J.txt"] == b"ONE\nTWO\n"
    assert files["CODE#060300"] == b"\x60"
    folder = open_disk("out").volume
    assert folder.read(folder.find("HIDDEN")).data == FILES["HIDDEN"][1]


def test_extract_replaces_no_file(applesoft):
    Path("QUIET.bas").write_bytes(b"mine")
    assert applesoft("extract", "game.dsk", "quiet", "-o", ".")[:2] == (0, "QUIET-2.bas\n")
    assert Path("QUIET.bas").read_bytes() == b"mine"


def test_extract_makes_prodos_folders(applesoft):
    Path("p.po").write_bytes(prodos_disk({"SUB": {"..": {"P": "10 END"}}, "OTHER": "10 STOP"}))
    assert applesoft("extract", "p.po", "SUB", "-o", "out")[0] == 0
    assert [path.as_posix() for path in Path("out").rglob("*.bas")] == ["out/SUB/%2E%2E/P.bas"]


@pytest.mark.parametrize("command", [["catalog"], ["extract", "-o", "out"]])
def test_a_damaged_disk_gives_what_it_can_and_names_the_cause(applesoft, command):
    Path("bad.dsk").write_bytes(patched(dos_disk(FILES), offset(18, 15) + 12, [99]))
    status, output, messages = applesoft(command[0], "bad.dsk", *command[1:])
    assert (status, "QUIET" in output) == (1, True)
    assert "HELLO is damaged: track 99, sector 14 is out of range" in messages


def test_a_folder_that_is_not_there_is_told_how_to_make(applesoft):
    status, _, message = applesoft("run", "rocket", "--headless", "--disk", "homework")
    assert (status, message.endswith("mkdir homework\n")) == (2, True)


def test_an_interrupted_run_still_keeps_its_copy(applesoft, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("emu.cli.headless.Headless.finish", interrupt)
    assert applesoft("run", "game.dsk", "--headless", "--keep-copy", "mine.dsk")[0] == 130
    assert names("mine.dsk") == [*FILES, "COPY"]
