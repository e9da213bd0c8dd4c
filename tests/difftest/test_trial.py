"""Without a ROM, a second interpreter stands in for it, and faults are planted in that one."""

import json
import zlib

import pytest

from difftest import cli, engines
from difftest.engines import Booted, RomReference
from difftest.exclusions import Exclusion, after_interpreter_run
from difftest.generator import generate
from difftest.program import Line, Program
from difftest.report import describe, record
from difftest.trial import Agreement, Judge
from emu import Machine
from tests.support import recordings, run


def one_line(text, keys=""):
    return Program((Line(10, text),), keys)


def judge_with(meant="", done=""):
    """A judge whose reference does one thing where the program says another."""
    booted = Booted(Machine())

    def reference(program):
        lines = tuple(line._replace(text=line.text.replace(meant, done)) for line in program.lines)
        outcome = booted.run(program._replace(lines=lines), 10)
        return Exclusion.TIME_LIMIT if outcome.stop == "limit" else outcome

    return Judge(reference)


@pytest.fixture
def main(monkeypatch, capsys):
    def call(judge, *arguments):
        monkeypatch.setattr(cli, "_judge", lambda rom, cpu: judge)
        status = cli.main(["--rom", "unused", "--jobs", "1", *map(str, arguments)])
        return status, capsys.readouterr().out

    return call


@pytest.mark.parametrize(
    ("text", "meant", "done", "differing", "shown"),
    [
        ("WAIT -16384,128", "WAIT -16384,128", "END", ["stop"], "ROM          end"),
        ("PRINT CHR$(1)", "(1)", "(2)", ["output"], r"'\x02\n'"),
        ("POKE 1153,1", ",1", ",2", ["text_page"], "row 1, column 1"),
        ("POKE 20000,1", ",1", ",2", ["hires_pages"], "first at 20000"),
    ],
)
def test_each_compared_thing_is_caught_on_its_own(text, meant, done, differing, shown):
    verdict = judge_with(meant, done).verdict(one_line(text), shrinking=False)
    assert verdict.runs.differing == differing and shown in describe("case", verdict)


def test_a_planted_fault_is_found_shrunk_and_recorded_once(main, tmp_path):
    judge, path = judge_with("VTAB", "HTAB"), tmp_path / "found.jsonl"
    for _ in range(2):
        status, printed = main(judge, "--stop-after", 1, "--record", path)
        assert status == 1 and "1 differ" in printed
    (case,) = map(json.loads, path.read_text().splitlines())
    assert "VTAB" in case["listing"] and len(case["listing"]) < 80 and case["name"] in printed
    machine = Machine()
    result = run(machine, case["listing"].replace("VTAB", "HTAB"), case.get("keys", ""), case.get("seed"))
    assert (case["stop"], case["output"], case["screen"]) == result[:3]
    assert case["crc32"]["text_page"] == zlib.crc32(machine.text_page)


def test_equal_engines_agree_and_most_programs_reach_their_end(main):
    status, printed = main(judge_with(), "--programs", 20)
    counts = {row[8:].strip(): int(row[:7]) for row in printed.splitlines()}
    assert (status, counts["programs"], counts["differ"]) == (0, 20, 0)
    assert counts["stopped as 'end'"] > 10


def test_an_exception_in_the_interpreter_is_a_difference(monkeypatch):
    expected = Booted(Machine()).run(one_line("END"), 1)
    monkeypatch.setattr(Machine, "run", lambda *_: 1 / 0)
    verdict = Judge(lambda _: expected).verdict(one_line("END"), shrinking=False)
    assert "ZeroDivisionError" in describe("case", verdict)


@pytest.mark.skipif(not hasattr(engines.signal, "setitimer"), reason="needs an interval timer")
def test_an_interpreter_that_hangs_is_a_difference(monkeypatch):
    def hang(*_):
        while True:
            pass

    expected = Booted(Machine()).run(one_line("END"), 1)
    monkeypatch.setattr(Machine, "run", hang)
    monkeypatch.setattr(engines, "_HUNG_AFTER", 0.05)
    verdict = Judge(lambda _: expected).verdict(one_line("END"), shrinking=False)
    assert "still running" in describe("case", verdict)


def test_only_an_address_that_was_never_promised_excuses_the_interpreter():
    machine = Machine()
    run(machine, "10 CALL 62004")
    (note,) = machine.bus.transcript.take_notes()
    assert after_interpreter_run([note]) is Exclusion.NOT_OFFERED
    note.address = 0xFC58
    assert after_interpreter_run([note]) is None


def test_a_missing_or_wrong_rom_is_refused(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv("APPLE2_ROM", raising=False)
    assert cli.main([]) == 2 and "APPLE2_ROM" in capsys.readouterr().err
    assert cli.main(["--rom", str(tmp_path)]) == 2 and "no ROM image" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "exclusion"),
    [
        ("GOTO 10", Exclusion.TIME_LIMIT),
        ("CALL 768", Exclusion.CRASH),
        ("POKE 768,2: CALL 768", Exclusion.CRASH),
        ("PRINT PEEK(-1)", Exclusion.PRIVATE_PEEK),
        ("PRINT PEEK(500)", Exclusion.PRIVATE_PEEK),
        ("X=0*5: PRINT PEEK(PEEK(105)+256*PEEK(106)+3)", Exclusion.ZERO_LEFTOVERS),
        ("LOMEM: 16384: X(3)=0*5", Exclusion.ZERO_LEFTOVERS),
        ("HPLOT 1,1", Exclusion.NO_PAGE),
        ("X=0*5: PRINT PEEK(36);PEEK(-16384);PEEK(2049): HGR: HPLOT 100,1: POKE 500,0", None),
        ("PRINT PEEK(65536)", None),
    ],
)
def test_a_run_on_the_rom_is_left_out_only_for_cause(rom, text, exclusion):
    answer = RomReference(rom, None)(one_line(text))
    assert (answer if isinstance(answer, Exclusion) else None) is exclusion


def test_a_recording_made_here_equals_one_made_elsewhere(rom, tmp_path):
    case = next(case for case in recordings("language") if case["name"] == "hires/hplot-to-continues")
    rows = (row.split(" ", 1) for row in case["listing"].splitlines())
    program = Program(tuple(Line(int(number), text) for number, text in rows))
    outcome = RomReference(rom, None)(program)
    record(tmp_path / "new.jsonl", case["name"], (program, (outcome, outcome)))
    assert json.loads((tmp_path / "new.jsonl").read_text()) == case


def test_generated_programs_run_alike_on_the_rom(rom):
    judge = Judge(RomReference(rom, None))
    verdicts = [judge.verdict(generate(0, index), shrinking=False) for index in range(20)]
    assert all(isinstance(verdict, Agreement | Exclusion) for verdict in verdicts)
