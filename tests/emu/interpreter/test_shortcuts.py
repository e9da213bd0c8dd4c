"""What makes the interpreter quick changes no result."""

import pytest

from emu import Machine
from emu.cpu import choosing
from emu.interpreter import statements
from tests.support import recordings, run

KINDS = {case["name"].removeprefix("kinds/"): case["listing"] for case in recordings("kinds")}
TONE = KINDS["machine-code-tone"].replace("TO 400", "TO 6")


def test_a_poke_to_one_line_has_only_that_line_compiled_again(monkeypatch):
    parsed, parse = [], statements._parsed
    monkeypatch.setattr(statements, "_parsed", lambda text, at: parsed.append(at) or parse(text, at))
    assert run(Machine(), KINDS["self-modifying"].replace("TO 1000", "TO 2")).output == "90\n"
    assert {at for at in parsed if parsed.count(at) > 1} == {2061}


@pytest.mark.parametrize(
    ("listing", "output"),
    [
        # The text of a function, a line's number, and a keyword.
        ("1 DEF FN F(X)=1\n2 FOR I=1 TO 2: PRINT FN F(0);: POKE 2060,55: NEXT", "17"),
        (
            "1 GOTO 5\n2 ?2;:RETURN\n3 ?3;:RETURN\n5 FOR I=1 TO 2:GOSUB 2:POKE 2058,1:POKE 2068,2:NEXT",
            "23",
        ),
        ("1 FOR I=1 TO 2: PRINT 1;: PRINT 2;: POKE 2064,178: NEXT", "121"),
    ],
)
def test_a_program_that_pokes_its_own_text_runs_as_it_now_reads(machine, listing, output):
    assert run(machine, listing).output == output


def core_of(machine):
    return type(machine.engine._rt.cores().cpu).__name__


def test_long_machine_code_moves_to_the_fast_core_with_no_change_but_speed():
    pytest.importorskip("numba")
    Machine(cpu="fast")  # so that it is compiled
    chosen, kept = Machine(), Machine(cpu="py65")
    assert run(chosen, TONE) == run(kept, TONE)
    assert (chosen.ram, chosen.bus.clicks) == (kept.ram, kept.bus.clicks)
    assert (core_of(chosen), core_of(kept)) == ("FastCpu", "ReferenceCpu")


def test_short_routines_and_paced_runs_stay_on_py65(monkeypatch):
    machine = Machine()
    run(machine, KINDS["usr"].replace("25000", "500"))
    assert core_of(machine) == "ReferenceCpu"
    monkeypatch.setattr(choosing, "fast_core_is_compiled", lambda: False)
    monkeypatch.setattr(choosing, "_WORTH_COMPILING", 1000)
    machine.load(TONE)
    machine.start()
    for _ in range(30):
        machine.advance(17_000)
    assert core_of(machine) == "ReferenceCpu"


def test_a_usr_that_returns_at_once_is_not_repeated_for_one_that_waits(machine):
    # The routine counts its calls and prints a star. Every second call also waits for a key.
    code = bytes.fromhex("E606 A9AA 20EDFD A506 4A B003 200CFD A406 4C01E3")
    pokes = ":".join(f"POKE {768 + offset},{byte}" for offset, byte in enumerate(code))
    result = run(machine, f"10 {pokes}\n20 POKE 11,0: POKE 12,3: PRINT USR(0)*100+USR(0)*10+USR(0)")
    assert (result.stop, result.output) == ("input", "**")
    machine.type("K")
    assert machine.run().output == "*123\n"


@pytest.mark.parametrize(
    "kind", ["output-hook", "usr", "monitor-calls", "machine-code-tone", "trapped-errors"]
)
def test_no_result_depends_on_how_a_run_is_sliced(kind):
    whole, sliced = Machine(), Machine()
    for machine in (whole, sliced):
        machine.load(KINDS[kind])
        machine.start()
    while sliced.cycles < 200_000:
        sliced.run(0.0001)
    while whole.cycles < sliced.cycles:
        whole.run((sliced.cycles - whole.cycles) / 1_020_484)
    assert (whole.cycles, whole.ram[0x200:], whole.bus.clicks) == (
        sliced.cycles,
        sliced.ram[0x200:],
        sliced.bus.clicks,
    )
