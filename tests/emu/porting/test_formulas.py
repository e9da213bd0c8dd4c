import pytest

from emu import Machine
from emu.applesoft.model import Program
from emu.porting.formulas import FAILURES, Formulas

SETTING = """\
10 DIM B(4,6),C%(2,3,4),W$(3):X = 7.5:N% = - 3:A$ = "ORCHARD":W$(2) = "PEAR"
20 FOR I = 0 TO 4: FOR J = 0 TO 6:B(I,J) = 10 * I + J: NEXT J,I:C%(1,2,3) = 123
30 DEF FN F(X) = X * N%
"""


def formula_after(setting, expression):
    """Run the setting, and return the machine and the expression's formula."""
    machine = Machine()
    machine.load(f"{setting}\n90 PRINT {expression}")
    program = Program(machine.program)
    formulas, site = Formulas(program, machine.control_draws(), machine.bus.memory), [*program.values()][-1]
    machine.start()
    return machine, formulas.of(site.actions[0].arguments[0], site)


@pytest.mark.parametrize(
    "expression",
    [
        *("B(1,3)", "B(3,1)", "B(4,6)", "B(X / 2,N% + 8)", "C%(1,2,3)", "W$(2)", "W$(1)", "UNSET", "U$"),
        *(
            "(X + 2) * N% - 1 / 4",
            " - X",
            "2 ^ 3",
            "INT ( - X)",
            "ABS (N%)",
            "SGN (N%)",
            "SGN (X)",
            "SGN (0)",
        ),
        *("SQR (16)", "LEN (A$)", "ASC (A$)", 'VAL ("12")', "CHR$ (193)", 'A$ + "S"', "LEFT$ (A$,2)"),
        *("RIGHT$ (A$,3)", "MID$ (A$,2,3)", "MID$ (A$,4)"),
        *("X AND 0", "X OR 0", "NOT X", "X > 7", 'A$ < "P"', "X <= N%", "FN F(2) + X", "SIN (X)"),
    ],
)
def test_a_formula_gives_what_applesoft_prints(expression):
    machine, value = formula_after(SETTING, expression)
    printed = machine.run().text.strip()
    assert value() == (printed if isinstance(value(), str) else pytest.approx(float(printed)))


@pytest.mark.parametrize("expression", ["USR (1)", "1 + PEEK (0)", "B(FN G(1),1)"])
def test_there_is_no_formula_for_what_would_disturb_the_machine_or_is_not_known(expression):
    assert formula_after(SETTING, expression)[1] is None


def test_an_array_is_found_again_after_a_new_variable_has_moved_it():
    machine, value = formula_after("10 INPUT A$:B(2) = 5: INPUT A$:NW = 1:B(2) = 6", "B(2)")
    machine.run()
    with pytest.raises(FAILURES):
        value()
    for expected in (5, 6):
        machine.type("\n")
        machine.run()
        assert value() == expected


def test_the_bytes_of_a_value_are_not_taken_for_a_name():
    machine, value = formula_after("10 N% = 16706:AB = 3", "AB")  # 16706 is stored as the letters AB
    machine.run()
    assert value() == 3
