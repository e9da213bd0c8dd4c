"""Holds every command to the same rules about odd files, names and streams."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from emu.cli import main as applesoft
from emu.disk import blank_disk
from pyundercut.cli import main as undercut
from tests.support import ROOT

posix_only = pytest.mark.skipif(os.name == "nt", reason="it needs a POSIX shell or file system")
PACKAGES = {"applesoft": "emu", "undercut": "pyundercut"}
HELLO = b'10 PRINT "HI"\nNOT A LINE\n'  # its second row earns a note from the loader
PLAYER = b"class Mine:\n def choose(self): return 3\n def observe(self, mine, theirs): pass\n"
GAME = (ROOT / "basic" / "undercut.bas").read_bytes()
DISK = blank_disk().to_bytes()

# Each command reads IN, which holds these bytes.
READERS = {
    "applesoft run IN --headless": HELLO,
    "applesoft list IN": HELLO,
    "applesoft check IN": b"10 GOTO 20\n",
    "applesoft repair IN -o out": b"10 FOR I = 1 TO 1O: NEXT\n",
    "applesoft tokenize IN -o out": HELLO,
    "applesoft run hello.bas --headless --keys-file IN": b"1 \n",
    "undercut referee IN": b"1\nR S\n",
    "undercut replay --listing IN --moves 345": GAME,
    "undercut verify --listing IN --games 2 --jobs 2": GAME,
    "undercut verify --listing IN --variant --games 1": GAME,
    "undercut arena IN original --games 2 --rounds 3 --jobs 2 --csv out": GAME,
}
# Each command reads IN, and is asked to write OUT.
WRITERS = {
    "applesoft run IN --headless --dump-ram OUT": HELLO,
    "applesoft run hello.bas --headless --keys-file IN --gif OUT": b"1\n",
    "applesoft list IN -o OUT": HELLO,
    "applesoft --headless --disk IN --gif OUT": DISK,
    "applesoft run IN --headless --keep-copy OUT": DISK,
    "applesoft run IN --headless --printer OUT": HELLO,
    "applesoft repair IN -o OUT": HELLO,
    "applesoft tokenize IN -o OUT": HELLO,
    "undercut replay --listing IN --moves 3 --screenshot OUT": GAME,
    "undercut replay --opponent IN --moves 3 --screenshot OUT": PLAYER,
    "undercut arena IN random --games 1 --csv OUT": PLAYER,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    Path("hello.bas").write_bytes(HELLO)


def run(command, **names):
    program, *words = (names.get(word, word) for word in command.split())
    return {"applesoft": applesoft, "undercut": undercut}[program](words)


def as_process(command):
    program, *words = command.split()
    return [sys.executable, "-c", f"import sys, {PACKAGES[program]}.cli as cli; sys.exit(cli.main())", *words]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("command", READERS)
def test_a_files_name_stays_text(command, capsys):
    name = os.fsdecode(b"a\x1b[2J\xff.bas")
    assert run(command, IN=name) == 2
    Path(name).write_bytes(READERS[command])
    assert run(command, IN=name) in (0, 1)
    assert "".join(capsys.readouterr()).replace("\n", "").replace("\t", "").isprintable()


@posix_only
@pytest.mark.parametrize("command", READERS)
def test_a_pipe_is_as_good_as_a_file(command):
    Path("in").write_bytes(READERS[command])
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "wb") as pipe:
        pipe.write(READERS[command])
        pipe.close()
        assert run(command, IN=f"/dev/fd/{reading}") == run(command, IN="in") != 2


@pytest.mark.parametrize("command", WRITERS)
def test_no_output_lands_on_an_input(command, capsys):
    name = "in.py" if WRITERS[command] == PLAYER else "in.bas"
    Path(name).write_bytes(WRITERS[command])
    assert run(command, IN=name, OUT=str(Path(name).resolve())) == 2
    assert "it is an input file" in capsys.readouterr().err
    assert Path(name).read_bytes() == WRITERS[command]


@posix_only
@pytest.mark.parametrize("command", [*READERS, *WRITERS])
def test_a_loop_of_links_is_refused(command):
    Path("loop").symlink_to("loop")
    assert run(command, IN="loop", OUT="loop") == 2


@pytest.mark.skipif(not Path("/dev/full").exists() or os.name == "nt", reason="it needs /dev/full")
@pytest.mark.parametrize("command", ["applesoft list hello.bas", "applesoft --headless", "undercut referee"])
@pytest.mark.parametrize("redirection", ["<&-", ">&-", "2>&-", ">/dev/full", ">/dev/full 2>&1"])
def test_a_closed_or_full_stream_gives_no_traceback(command, redirection):
    shell = ["sh", "-c", f'"$@" {redirection}', "sh", *as_process(command)]
    done = subprocess.run(shell, input=b"1\nR S\n", capture_output=True)
    assert done.returncode in ((2,) if "full" in redirection else (0, 1, 2))
    assert b"Traceback" not in done.stderr
    assert b"Exception" not in done.stderr


def test_a_closed_pipe_ends_a_command_quietly():
    Path("loud.bas").write_text('10 PRINT "HELLO": GOTO 10')
    command = as_process("applesoft run loud.bas --headless --max-seconds 99999")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_ascii_terminal_gets_what_it_can_show(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    Path("é.py").write_bytes(PLAYER)
    table = subprocess.check_output(as_process("undercut arena é.py constant:2 --games 2 --jobs 1"))
    assert b"\\xe9.py" in table
    assert b"+1000.0 +/- 0.0" in table


@posix_only
def test_a_suggested_command_can_be_pasted(capsys):
    shutil.copy("hello.bas", "-my copy.bas")
    assert applesoft(["./-my copy.bas", "--headless"]) == 2
    assert capsys.readouterr().err.endswith("try: applesoft run './-my copy.bas' --headless\n")
