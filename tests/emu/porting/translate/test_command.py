import json
import shutil
import subprocess
import sys

import pytest

from emu.cli import main
from emu.porting import assert_proved
from tests.support import ROOT

PRICES, EXAMPLE = ROOT / "basic" / "undercut.bas", ROOT / "examples" / "undercut"


@pytest.fixture
def translate(tmp_path, capsys, monkeypatch):
    """Returns the exit status, the port and the remarks."""
    monkeypatch.chdir(tmp_path)

    def call(listing, *options):
        (tmp_path / "a.bas").write_text(listing, encoding="utf-8")
        status = main(["translate", "a.bas", *options])
        return status, *capsys.readouterr()

    return call


def test_it_ends_by_offering_a_proof_that_holds(translate, capsys, monkeypatch):
    monkeypatch.setattr("emu.porting.prove.proving.DEFAULT_EFFORT", 0.3)
    listing = '10 INPUT N: IF N>INT(RND(1)*6) THEN PRINT "OVER";TAB(9);N\n20 END\n30 PRINT'
    status, _, remarks = translate(listing, "-o", "a.py")
    assert status == 0
    assert remarks.splitlines() == [
        "applesoft: left out line 30, which can never run",
        "applesoft: to prove the port: applesoft prove a.bas -- python a.py",
    ]
    assert main(["prove", "a.bas", "--jobs=1", "--json", "--", sys.executable, "a.py"]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"] == "proved"


def test_a_port_with_the_apples_own_rnd_is_proved(translate, monkeypatch):
    monkeypatch.setattr("emu.porting.prove.proving.DEFAULT_EFFORT", 0.3)
    translate(
        '10 X=RND(-3): IF RND(1)<.001 THEN PRINT "RARE"\n20 PRINT RND(1)', "--exact-numbers", "-o", "a.py"
    )
    assert main(["prove", "a.bas", "--jobs=1", "--", sys.executable, "a.py"]) == 0


def test_a_proof_gives_each_script_the_text_files_afresh(translate, tmp_path, monkeypatch):
    monkeypatch.setattr("emu.porting.prove.proving.DEFAULT_EFFORT", 0.3)
    (tmp_path / "BEST.txt").write_text("7\n")
    listing = """10 D$=CHR$(4): PRINT D$"OPEN BEST": PRINT D$"READ BEST": INPUT B: PRINT D$"CLOSE"
    20 PRINT "BEST ";B: INPUT S: IF S<=B THEN END
    30 PRINT D$"OPEN BEST": PRINT D$"WRITE BEST": PRINT S: PRINT D$"CLOSE": PRINT "NEW" """
    assert translate(listing, "-o", "a.py")[2].endswith("prove a.bas --disk . -- python a.py\n")
    assert main(["prove", "a.bas", "--jobs=1", "--disk", ".", "--", sys.executable, "a.py"]) == 0
    assert (tmp_path / "BEST.txt").read_text() == "7\n"


@pytest.mark.parametrize(
    ("statement", "what"),
    [
        ("HGR", "HGR"),
        ("POKE 768,1", "POKE 768,1"),
        ("CALL 768", "CALL 768"),
        ("IF PDL(0)>9 THEN END", "PDL(0)"),
        ('PRINT CHR$(4);"BLOAD P"', 'the disk command "BLOAD P"'),
        ('PRINT CHR$(4);: PRINT "OPEN F"', "a disk command that is put together in pieces"),
        ('C$=CHR$(4)+"OPEN F": PRINT C$', "a disk command that is put together in pieces"),
    ],
)
def test_what_cannot_be_translated_is_listed_and_stops_the_port(translate, statement, what):
    status, port, remarks = translate(f'10 PRINT "A"\n20 {statement}\n30 PRINT "B"')
    assert status == 1
    assert f"line 20 was not translated: {what}\n" in remarks
    done = subprocess.run([sys.executable, "-c", port], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("A\n", f"\nThis needs porting by hand: {what}, in line 20\n")


def test_a_mistake_points_to_check(translate):
    assert "in line 10; try: applesoft check a.bas" in translate("10 GOTO 99")[2]


def test_it_says_where_doubles_may_not_do(translate):
    listing = "10 INPUT A: PRINT A+1\n20 IF A*.1=.3 THEN PRINT"
    assert "doubles may change the output of line 20;" in translate(listing)[2]
    assert "doubles" not in translate(listing, "--exact-numbers")[2]


def test_names_from_a_file_as_windows_saves_it(translate, tmp_path):
    rows = 's1 = score\r\nP$() = "players"  # all\r\n\r\nFN R = roll\r\n50 = show\r\nZ = gone\r\n'
    (tmp_path / "names").write_text(rows, encoding="utf-8-sig")
    listing = "10 DEF FN R(X)=X: INPUT S1,P$(1): GOSUB 50: END\n50 PRINT FN R(S1);P$(1): RETURN"
    status, port, remarks = translate(listing, "--names", "names")
    assert status == 0
    assert all(words in port for words in ("def show(", "roll(score)", "players[1]"))
    assert "names names Z, which the listing does not have" in remarks


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("A = class", "line 1: the name class cannot be used"),
        ("A = x\nB = x", "line 2: the name x cannot be used, or is taken"),
        ("SCORE = x\nSCALE = y", "line 2: SCALE has a name already"),
        ("A -> x", "line 1: write a BASIC name"),
    ],
)
def test_a_bad_file_of_names_is_refused(translate, tmp_path, rows, cause):
    (tmp_path / "names").write_text(rows)
    status, port, remarks = translate("10 PRINT A", "--names", "names")
    assert (status, port) == (2, "")
    assert cause in remarks


def test_bad_settings_for_ruff_do_not_cost_the_port(translate, tmp_path):
    (tmp_path / "ruff.toml").write_text("line-length =")
    status, _, remarks = translate('10 PRINT "A"', "-o", "a.py")
    assert status == 0
    assert "the port is not laid out, since ruff failed" in remarks
    assert 'print("A")' in (tmp_path / "a.py").read_text()


def test_the_listing_is_never_written_over(translate, tmp_path):
    assert translate("10 PRINT", "-o", "a.bas")[0] == 2
    assert (tmp_path / "a.bas").read_text() == "10 PRINT"


def test_the_example_is_current(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    port = tmp_path / "port.py"
    assert main(["translate", str(PRICES), "--names", str(EXAMPLE / "names.txt"), "-o", str(port)]) == 0
    assert port.read_text() == (EXAMPLE / "port.py").read_text()


def test_the_example_is_proved():
    assert_proved(PRICES, [sys.executable, EXAMPLE / "port.py"], EXAMPLE / "proof.toml")
