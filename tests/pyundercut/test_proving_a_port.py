"""`applesoft prove` on the Prices' listing, with a whole port that has no title."""

import shutil
import sys

import pytest

from emu.cli import main
from emu.porting import assert_proved
from tests.support import DATA, ROOT

LISTING, PORT = ROOT / "basic" / "undercut.bas", DATA / "undercut_port.py"
PROOF = DATA / "undercut_port.proof.toml"


def test_the_port_is_proved():
    assert_proved(LISTING, [sys.executable, PORT], PROOF)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("if r < 9:", "if r < 10:"),
        ("Real(1.05)", "Real(1.06)"),
        ("guess, best = last[0], 0", "guess, best = last[1], 0"),
        ("range(1, 201)", "range(1, 200)"),
        ("    if last:", "    if r > 2:"),
    ],
)
def test_a_planted_bug_is_caught(tmp_path, monkeypatch, capsys, right, wrong):
    monkeypatch.setattr("emu.porting.compare.concluding._SECONDS_OF_SHRINKING", 0)
    (port := tmp_path / "port.py").write_text(PORT.read_text("utf-8").replace(right, wrong), "utf-8")
    proof = shutil.copy(PROOF, tmp_path)
    assert main(["prove", str(LISTING), f"--proof={proof}", "--jobs=1", "--", sys.executable, str(port)]) == 1
    assert capsys.readouterr().out.startswith("different")
