import io
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from emu.cli import main
from emu.hardware.bus import CYCLES_PER_SECOND
from tests.support import ROOT


@pytest.fixture
def applesoft(tmp_path, monkeypatch, capsys):
    """Runs a listing. Gives the exit status, the output and the messages."""
    monkeypatch.chdir(tmp_path)

    def run(listing, *options):
        Path("case.bas").write_text(listing)
        try:
            status = main(["run", "case.bas", *map(str, options)])
        except SystemExit as refusal:
            status = refusal.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(params=["interpreter", "rom"])
def engine(request):
    return ["--rom", request.getfixturevalue("rom")] if request.param == "rom" else []


@pytest.mark.parametrize(
    ("listing", "stop", "status"),
    [
        ("10 END", "end", 0),
        ("10 PRINT 1/0", "error", 1),
        ("10 STOP", "break", 3),
        ("10 GET A$", "input", 3),
        ("10 GOTO 10", "limit", 3),
    ],
)
def test_each_stop_has_its_exit_status(applesoft, engine, listing, stop, status):
    got, out, _ = applesoft(listing, "--json", "--max-seconds", 0.5, *engine)
    assert (got, json.loads(out)["stop"]) == (status, stop)


def test_json_is_the_four_fields_and_the_output_is_exact(applesoft, engine):
    _, out, err = applesoft('10 PRINT "A","B";CHR$(7)', "--headless", "--json", *engine)
    report = json.loads(out)
    assert (list(report), err) == (["stop", "output", "screen", "cycles"], "")
    assert report["output"] == "AB\a\n"
    assert report["screen"] == ["A" + " " * 15 + "B"] + [""] * 23


def test_plain_output_is_laid_out_for_people_and_ends_its_line(applesoft, engine):
    listing = '10 PRINT "A","B";CHR$(7): HTAB 5: PRINT "C";'
    assert applesoft(listing, "--headless", *engine) == (0, f"A{' ' * 15}B\n    C\n", "")


def test_a_run_that_stops_short_says_why(applesoft):
    assert "wants a key" in applesoft("10 GET A$", "--headless")[2]
    assert "after 2.5 emulated seconds" in applesoft("10 GOTO 10", "--headless", "--max-seconds", 2.5)[2]


def test_the_limit_is_in_emulated_seconds(applesoft, engine):
    report = json.loads(applesoft("10 GOTO 10", "--json", "--max-seconds", 1.5, *engine)[1])
    assert report["cycles"] == pytest.approx(1.5 * CYCLES_PER_SECOND, abs=2000)


@pytest.mark.parametrize("source", ["--keys", "file", "stdin"])
def test_any_newline_in_a_script_is_return(applesoft, monkeypatch, source):
    keys = "1\n2\r3\r\n\x01"
    Path("keys").write_bytes(keys.encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
    script = {"--keys": ["--keys", keys], "file": ["--keys-file", "keys"], "stdin": ["--keys-file", "-"]}
    _, out, _ = applesoft("10 INPUT A,B,C: GET K$: PRINT A;B;C;ASC(K$)", "--headless", *script[source])
    assert out.splitlines()[-1] == "1231"


def test_a_seed_is_as_if_rnd_of_its_negative_came_first(applesoft, engine):
    seeded = applesoft("10 PRINT RND(1)", "--headless", "--seed", 7, *engine)
    assert seeded == applesoft("10 X=RND(-7): PRINT RND(1)", "--headless", *engine)
    assert seeded != applesoft("10 PRINT RND(1)", "--headless", *engine)


def test_ram_and_the_picture_are_written_even_after_an_error(applesoft, engine):
    listing = "10 POKE 768,42: GR: COLOR=15: PLOT 39,0: PLOT 99,0"
    options = ["--dump-ram", "ram", "--screenshot", "s.png", "--colour", "amber"]
    assert applesoft(listing, "--headless", *options, *engine)[0] == 1
    ram = Path("ram").read_bytes()
    assert (len(ram), ram[768]) == (49_152, 42)
    with Image.open("s.png") as picture:
        assert (picture.size, picture.getpixel((559, 0))) == ((560, 384), (255, 184, 32))


def test_the_title_sequence_as_a_gif_lasts_its_real_eleven_seconds(applesoft, engine):
    applesoft((ROOT / "basic" / "undercut.bas").read_text(), "--headless", "--gif", "title.gif", *engine)
    with Image.open("title.gif") as gif:
        durations = [picture.info["duration"] for picture in ImageSequence.Iterator(gif)]
    assert sum(durations) / 1000 == pytest.approx(11.3, abs=0.8)
    assert len(durations) > 100


def test_with_inspect_a_headless_screenshot_is_a_slide(applesoft):
    assert applesoft("10 PRINT 7", "--headless", "--inspect", "--screenshot", "s.png") == (0, "7\n", "")
    with Image.open("s.png") as picture:
        assert picture.size == (1280, 720)


def test_with_no_display_and_no_terminal_a_run_is_headless(applesoft, monkeypatch):
    monkeypatch.setattr("emu.ui.open_display", lambda: False)
    assert applesoft("10 PRINT 7") == (0, "7\n", "")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--terminal"], "needs a terminal"),
        (["--terminal", "--json"], "cannot go with"),
        (["--json", "--dump-ram", "case.bas"], "is an input file"),
        (["--json", "--gif", "x", "--screenshot", "x"], "two outputs"),
        (["--json", "--gif", "nowhere/x.gif"], "no folder nowhere"),
        (["--json", "--keys-file", "missing"], "missing: No such file"),
        (["--json", "--keys", "é"], "no key for 'é'"),
        (["--json", "--rom", "missing.rom"], "missing.rom"),
        (["--json", "--max-seconds", "nan"], "not a number above 0"),
        (["--json", "--seed", "-1"], "not a whole number"),
    ],
)
def test_a_bad_option_is_refused_before_the_run(applesoft, options, reason):
    status, out, err = applesoft("10 PRINT 7", *options)
    assert (status, out) == (2, "")
    assert reason in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"case.bas": "10 PRINT 7"}


def test_ten_times_the_run_takes_no_more_memory(applesoft, monkeypatch):
    def peak(seconds):
        tracemalloc.start()
        applesoft(
            '10 PRINT "ON AND ON AND ON AND ON AND ON";: GOTO 10', "--headless", "--max-seconds", seconds
        )
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    monkeypatch.setattr(sys.stdout, "write", len)
    peak(1)  # which pays for the imports
    assert peak(100) < peak(10) + 30_000


def test_a_plain_headless_run_imports_nothing_heavy(tmp_path):
    (tmp_path / "case.bas").write_text('10 HGR: PRINT "HI";CHR$(7)')
    script = "import sys, emu.cli; emu.cli.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "run", tmp_path / "case.bas", "--headless"]
    words = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    assert words[0] == "HI"
    assert not {"pygame", "numpy", "numba", "PIL", "dataclasses", "shutil", "tqdm"} & set(words)
    assert not {"emu.disk.volume", "emu.dos", "emu.porting", "emu.scans", "emu.session"} & set(words)
