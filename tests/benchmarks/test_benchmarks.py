"""That the benchmark measures and checks what it says. No test here depends on a speed."""

import os
import sys

import pytest

from benchmarks import workloads
from benchmarks.cli import main
from benchmarks.measuring import Job, Meter, WrongOutputError
from benchmarks.sections import APPLE, BOBBIN, FAST, ratios
from emu import Machine
from emu.host.progress import Progress
from tests.support import recordings, run

pytestmark = pytest.mark.skipif(not hasattr(os, "wait4"), reason="needs Linux or macOS")


@pytest.fixture
def meter(tmp_path):
    return Meter(tmp_path, 1, Progress("runs"))


def python(code, output=""):
    return Job([sys.executable, "-c", code], output.__eq__)


def test_the_programs_are_those_that_were_recorded():
    listings = [program.path.read_text() for program in workloads.programs() + workloads.kinds()]
    assert listings == [case["listing"] for case in recordings("bench", "kinds")]
    assert len(workloads.game().moves) == 200


def test_the_long_run_knows_its_own_output(tmp_path):
    program = workloads.long_run(tmp_path, 12)
    assert run(Machine(), program.path).output == program.output


def test_a_wrong_output_or_a_failure_gives_no_time(meter):
    with pytest.raises(WrongOutputError, match="wrong output"):
        meter.best(python("print(2)", "1\n"))
    with pytest.raises(WrongOutputError, match="exited with 3"):
        meter.best(python("raise SystemExit(3)"))


def test_time_is_the_processors_and_memory_is_the_commands_own(meter):
    ballast = b"x" * 100_000_000
    busy = meter.once(python("import time\nwhile time.process_time() < 0.3: pass"))
    large = meter.once(python("b'x' * 100_000_000"))
    assert busy.seconds >= 0.29
    assert busy.megabytes < len(ballast) / 1e6 < large.megabytes


def test_ratios_are_of_geometric_means():
    times = {APPLE: {"a": 100, "b": 400}, FAST: {"a": 0.1, "b": 0.1}, BOBBIN: {"a": 1, "b": 100}}
    rows = [row.split()[-2:] for row in ratios("both", times, ["a", "b"]).splitlines()[2:]]
    assert rows == [["2,000", "100"], ["20.0", "1.00"]]


def test_without_a_rom_the_interpreter_is_measured_against_the_real_apple(monkeypatch, capsys):
    monkeypatch.delenv("APPLE2_ROM", raising=False)
    sieve = [program for program in workloads.programs() if program.name == "sieve"]
    monkeypatch.setattr(workloads, "programs", lambda: sieve)
    assert main(["--only", "engines", "running", "--repeats", "1"]) == 0
    printed = capsys.readouterr().out
    assert all(text in printed for text in ("55.7", "78.1", "as real Apple", "needs --rom"))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["--bobbin", "b"], "need an Apple"), (["--rom", "r", "--bobbin", "/no/such"], "not an executable")],
)
def test_what_cannot_be_measured_is_refused_at_once(monkeypatch, capsys, arguments, reason):
    monkeypatch.delenv("APPLE2_ROM", raising=False)
    assert main(arguments) == 2 and reason in capsys.readouterr().err
