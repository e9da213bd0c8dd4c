import doctest
import io
import subprocess
import sys

import pytest

import emu.machine
from emu import InputError, Machine
from tests.support import ROOT, recordings, run

RESTLESS = [
    case
    for case in recordings("language")
    if case["name"].startswith(("machine/", "errors/", "input/", "whole/guess", "whole/form"))
]


def test_the_docstring_s_example_is_right():
    assert doctest.testmod(emu.machine) == (0, 6)


def test_variables_and_arrays_are_read_from_memory(machine):
    run(machine, '10 A=1.5:B%=-2:C$="HI":DIM D(2,3):D(2,1)=7')
    assert [machine.variable(name) for name in ("A", "B%", "C$", "NONE")] == [1.5, -2, "HI", 0]
    assert machine.array("D")[2, 1] == 7


def test_a_program_waits_for_keys_and_goes_on_when_they_come(machine):
    assert run(machine, '10 WAIT -16384,128:GET K$:PRINT "GOT ";K$').stop == "input"
    machine.type("3")
    assert machine.run()[:2] == ("end", "GOT 3\n")


def test_a_machine_can_be_started_again_in_the_middle_of_anything(machine):
    run(machine, "10 INPUT A", "12")
    assert run(machine, "10 PRINT RND(1)", seed=1).output == run(Machine(), "10 PRINT RND(1)", seed=1).output


@pytest.mark.parametrize("case", RESTLESS, ids=lambda case: case["name"])
def test_a_run_can_be_cut_anywhere_and_carried_on_in_another_machine(case):
    whole, machines = Machine(), [Machine(), Machine()]
    expected = run(whole, case["listing"], case.get("keys", ""), case.get("seed"))
    result = run(machines[0], case["listing"], case.get("keys", ""), case.get("seed"), max_seconds=0.002)
    output = result.output
    while result.stop == "limit":
        machines[1].restore(machines[0].snapshot())
        machines.reverse()
        result = machines[0].run(0.002)
        output += result.output
    assert (result.stop, output, result.cycles) == (expected.stop, expected.output, expected.cycles)
    assert machines[0].ram == whole.ram


def test_usr_may_wait_for_a_key_in_the_middle_of_an_expression(machine):
    read_a_key = "32,12,253,168,76,1,227"  # JSR RDKEY, TAY, JMP SNGFLT
    listing = f"""
        10 FOR I=0 TO 6:READ B:POKE 768+I,B:NEXT:POKE 11,0:POKE 12,3:DATA {read_a_key}
        20 DEF FN K(X)=USR(X)-176:PRINT FN K(0)*10+FN K(0)"""
    assert run(machine, listing, "4").stop == "input"
    machine.type("2")
    assert machine.run().output == "42\n"


@pytest.mark.parametrize("mistake", [lambda m: m.start(-1), lambda m: m.type("é"), lambda m: m.load("")])
def test_bad_input_is_refused_by_name(mistake):
    with pytest.raises(InputError, match=r"seed|key|empty"):
        mistake(Machine())


def test_a_plain_headless_run_imports_nothing_heavy():
    script = (
        "import sys; from emu.cli import main; main(['run', 'basic/undercut.bas', '--headless']);"
        "print({'pygame', 'numpy', 'numba', 'py65', 'PIL', 'pyundercut'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert done.stdout.endswith("set()\n")


def test_emu_knows_nothing_of_the_game():
    assert [path.name for path in (ROOT / "emu").rglob("*.py") if b"pyundercut" in path.read_bytes()] == []


def test_a_notebook_shows_a_machine_as_its_screen(machine):
    from PIL import Image

    machine.load("10 GR: COLOR= 15: PLOT 0,0")
    machine.start()
    machine.run()
    assert machine._repr_png_() == machine.picture()
    with Image.open(io.BytesIO(machine.picture("green"))) as picture:
        assert (picture.format, picture.size, picture.getpixel((0, 0))) == ("PNG", (560, 384), (64, 255, 96))
    with pytest.raises(InputError, match="amber"):
        machine.picture("pink")


def test_a_program_is_polling_only_while_it_finds_no_key(machine):
    machine.load("10 IF PEEK(-16384) < 128 THEN 10\n20 GOTO 20")
    machine.start()
    machine.run(0.1)
    assert machine.is_polling and machine.is_running
    machine.type("A")
    for _ in range(2):
        machine.run(0.1)
        assert not machine.is_polling
