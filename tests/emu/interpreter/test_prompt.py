"""The prompt. With a ROM, each test also shows that the real machine does the same."""

import pytest


def session(machine, keys):
    """Everything printed while the keys are typed, less their echo."""
    machine.type(keys)
    output = ""
    while True:
        result = machine.run(20)
        output += result.output
        if result.stop in ("input", "limit"):
            break
    typed = {line.strip() for line in keys.split("\n")}
    lines = [line.strip(" \0\a") for line in output.split("\n")]
    return [line for line in lines if line.lstrip("]") not in {"", *typed}]


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ("PRINT 1/3\n", [".333333333"]),
        ('A$="HI"\nB$="THERE"\nPRINT A$B$\n', ["HITHERE"]),
        ("20 PRINT 2\n10 PRINT 1\n30 PRINT 3\n20\nRUN\n", ["1", "3"]),
        ("10 PRINT 1\n10 PRINT 9\nRUN\n", ["9"]),
        ("10?1\n20?2\n30?3\nDEL 10,20\nLIST\n", ["30  PRINT 3"]),
        ("10?1\n20?2\n30?3\nLIST 20-\nLIST -10\n", ["20  PRINT 2", "30  PRINT 3", "10  PRINT 1"]),
        ("10 A=5:STOP:PRINT A\nRUN\nA=A+1\nCONT\n", ["BREAK\a IN 10", "6"]),
        ("10 FOR I=1 TO 2:END:PRINT I:NEXT\nRUN\nCONT\nCONT\n", ["1", "2"]),
        ("10 STOP\nRUN\n20 END\nCONT\n", ["BREAK\a IN 10", "?CAN'T CONTINUE ERROR"]),
        ("10 PRINT 1/0\nRUN\nCONT\n", ["?DIVISION BY ZERO ERROR\a IN 10", "?CAN'T CONTINUE ERROR"]),
        ("A=7\n10 REM\nPRINT A\n", ["0"]),
        ("10 PRINT 1\nNEW\nLIST\nPRINT PEEK(105)\n", ["4"]),
        ("10 PRINT A:RETURN\nA=3:GOSUB 10:PRINT 4\n", ["3", "4"]),
        ("FOR I=1 TO 3:PRINT I;:NEXT\n", ["123"]),
        ("GET A\nDEF FN A(X)=1\n", ["?ILLEGAL DIRECT ERROR"] * 2),
        ("DEF FN A$(X)=1\n", ["?TYPE MISMATCH ERROR"]),
        ("7 STOP\n9 A=1\nRUN\nCONT\nPRINT PEEK(119)\n", ["BREAK\a IN 7", "7"]),
        ("1 NEW\nRUN\nCONT\nNEW\nCONT\n", ["?CAN'T CONTINUE ERROR"]),
        (":PRINT 5\n", ["5"]),
        ("64000 PRINT\n", ["?SYNTAX ERROR"]),
        ("10 ONERR GOTO 30\n20 END\n30 PRINT 30\nRUN\nPRINT 1/0\n", ["?DIVISION BY ZERO ERROR"]),
        ("10 PRINT 5\nPOKE 214,128\nLIST\n", ["5"]),
        ("7 END\nRUN\nPRINT PEEK(117)\nRUN 9\n", ["7", "?UNDEF'D STATEMENT ERROR\a IN 65031"]),
        ("90 STOP:RETURN\nGOSUB 90\nRETURN\n", ["BREAK\a IN 90"]),
        ("80 X=1\n90 RETURN\nGOSUB 80\nCONT\n", ["?RETURN WITHOUT GOSUB ERROR\a IN 90"]),
        ("PRINT 12\b3\n", ["13"]),
    ],
)
def test_typed_lines_have_their_effect(machine, keys, printed):
    assert session(machine, keys) == printed


def test_the_right_arrow_retypes_what_is_on_the_screen(machine):
    session(machine, "HOME\nPRINT 6*7\n")
    assert session(machine, "\x1bIII " + "\x15" * 9 + "\n")[-1] == "42"


def test_ctrl_c_breaks_a_loop_and_cont_goes_on(machine):
    machine.type("10 N=N+1:GOTO 10\nRUN\n")
    assert machine.run(1).stop == "limit"
    machine.press("\x03")
    assert machine.run(1)[:2] == ("break", "\nBREAK\a IN 10")
    reached = machine.variable("N")
    machine.type("CONT\n")
    machine.run(1)
    assert machine.variable("N") > reached


def test_ctrl_s_holds_up_printing_until_another_key(machine):
    machine.type("10 PRINT 1:GOTO 10\nRUN\n")
    machine.run(1)
    machine.press("\x13")
    machine.run(0.2)
    assert machine.run(1).output == ""
    machine.press(" ")
    assert "1\n" in machine.run(1).output


def test_reset_keeps_the_program_and_its_variables(machine):
    machine.type("10 A=8:GR:INVERSE\n20 GOTO 20\nRUN\n")
    machine.run(2)
    machine.reset()
    assert session(machine, "PRINT A;PEEK(34);PEEK(50)\nLIST 20\n") == ["80255", "20  GOTO 20"]


def test_a_program_can_have_reset_run_it_again(machine):
    machine.type("10 POKE 1010,102:POKE 1011,213:CALL -1169:PRINT 7\n20 GOTO 20\nRUN\n")
    machine.run(2)
    machine.reset()
    assert machine.run(1).output.endswith("7\n")


def test_a_program_can_be_moved_up_out_of_the_way(machine):
    assert session(machine, "POKE 104,64:POKE 16384,0:NEW\n10 PRINT PEEK(106)\nRUN\n") == ["64"]
    assert [line.number for line in machine.program] == [10]
