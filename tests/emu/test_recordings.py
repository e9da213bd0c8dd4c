"""Holds both engines to what a real ROM did."""

import zlib

import pytest

from difftest.engines import run_and_type
from emu import Machine
from emu.listing import read_listing
from tests.support import recordings, run

PROGRAMS = recordings("language", "reports", "bench", "differences", "monitor", "kinds")
TIMED = [case for case in recordings("language", "reports", "bench") if case["cycles"] > 500_000]


def replay(machine, case):
    machine.load(case["listing"])
    machine.start(case.get("seed"))
    machine.type(case.get("keys", ""))
    return run_and_type(machine, case.get("typed", ""), 600)


@pytest.mark.parametrize("case", PROGRAMS, ids=lambda case: case["name"])
def test_a_program_does_what_it_did_on_the_rom(machine, case):
    result = replay(machine, case)
    assert (result.stop, result.output, result.screen) == (case["stop"], case["output"], case["screen"])
    contents = {
        "program": read_listing(case["listing"]).image,
        "text_page": machine.text_page,
        "hires_pages": machine.ram[0x2000:0x6000],
    }
    assert {part: zlib.crc32(contents[part]) for part in case["crc32"]} == case["crc32"]


@pytest.mark.parametrize("case", TIMED, ids=lambda case: case["name"])
def test_the_estimated_cycles_are_near_those_counted(case):
    assert 0.8 <= replay(Machine(), case).cycles / case["cycles"] <= 1.25


@pytest.mark.parametrize("first", range(0, 2500, 500))
def test_an_expression_is_stored_and_printed_as_on_the_rom(first):
    machine = Machine()
    for case in recordings("numbers")[first : first + 500]:
        result = run(machine, f"10 X={case['expr']}\n20 PRINT {case['expr']}")
        if "error" in case:
            assert result.output.startswith(f"\n?{case['error']} ERROR"), case
            continue
        address = int.from_bytes(machine.ram[105:107], "little") + 2
        stored = machine.ram[address : address + 5].hex().upper()
        compared = 2 if case["bytes"].startswith("00") else 10  # a zero's other bytes are leftovers
        assert (stored[:compared], result.output) == (
            case["bytes"][:compared].upper(),
            case["print"] + "\n",
        ), case
