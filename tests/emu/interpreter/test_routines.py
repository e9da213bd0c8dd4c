"""Holds the stand-ins for the ROM's routines to what a ROM did with the same machine code."""

import pytest

from tests.support import recordings, run


@pytest.mark.parametrize("case", recordings("routines"), ids=lambda case: case["name"])
def test_a_routine_does_what_it_did_on_a_rom(machine, case):
    result = run(machine, case["listing"], case.get("keys", ""))
    assert (result.stop, result.output, machine.take_notes()) == (case["stop"], case["output"], [])
