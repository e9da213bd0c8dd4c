"""What the interpreter cannot do, it says. It never hangs, and never fails in Python."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import Machine
from emu.applesoft.tokens import KEYWORDS
from tests.support import run


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ("CALL -151", ["$FF69", "--rom"]),
        ("POKE 768,76:POKE 769,52:POKE 770,242:CALL 768", ["$F234", "--rom"]),
        ("POKE 768,2:CALL 768", ["$0300", "$02", "--rom"]),
        ("CALL 768", ["BRK", "$0300"]),
        ("&", ["BRK", "$03F5"]),
        ("PR#1:PRINT", ["slot 1 has no card"]),
        ("HIMEM:65000:A$=STR$(1)", ["HIMEM"]),
        ("A=1:POKE 105,PEEK(105)+3:B=1", ["pointers", "--rom"]),
        ("POKE 230,200:HPLOT 1,1", ["230"]),
        *((word, ["no tape"]) for word in ("LOAD", "SAVE", "SHLOAD", "STORE A", "RECALL A")),
    ],
)
def test_what_is_lacking_stops_the_run_even_under_onerr(statements, words):
    machine = Machine()
    assert run(machine, f"10 ONERR GOTO 30\n20 {statements}\n30 END").stop == "error"
    (note,) = machine.take_notes()
    assert all(word in note for word in [*words, "line 20"])
    machine.type("PRINT 6*7\n")
    assert "42" in machine.run().output


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ('PRINT CHR$(4)"CATALOG":PRINT CHR$(4)"OPEN A"', "no disk"),
        ("X=PEEK(-1101)+PEEK(-1102)", "reads the ROM"),
        ("X=PEEK(300)+PEEK(301)", "stack"),
        ('IF NOT A$="Y" THEN STOP', "given a string"),
        ('ONERR GOTO 30\n20 GOSUB 20\n30 CLEAR:X=A$+"X"=B$', "deep nesting"),
        ("CALL -3288:FOR I=1 TO 1:FOR J=1 TO 1:NEXT I", "no error to undo"),
        ('ONERR GOTO 30\n20 PRINT "A"+-1\n30 END', "negated number"),
        ("ONERR GOTO 30\n20 GOSUB 25\n25 X=1/0\n30 CLEAR:CALL -3288", "reopen loops"),
        ("LOMEM:20000:ONERR GOTO 30\n20 DEL 5\n30 END", "faulty DEL"),
        ("POKE 768,230:POKE 769,157:POKE 770,96:POKE 11,0:POKE 12,3:X=USR(0)", "alters a zero"),
    ],
)
def test_what_may_differ_gets_one_note(statements, words):
    machine = Machine()
    assert run(machine, f"10 {statements}").stop == "end"
    (note,) = machine.take_notes()
    assert words in note


@pytest.mark.parametrize(
    "statements",
    [
        "GOTO 10",
        "CONT",
        "RUN",
        "WAIT 768,1",
        "WAIT -16287,128",
        "ONERR GOTO 99\n20 X=1/0",
        "POKE 216,128:X=1/0",
        "ONERR GOTO 99999\n20 X=1/0",
        "POKE 768,76:POKE 769,0:POKE 770,3:CALL 768",
        "POKE 768,76:POKE 769,0:POKE 770,3:POKE 11,0:POKE 12,3:X=USR(1)",
        "POKE 2049,1:POKE 2050,8:LIST",
    ],
)
def test_an_endless_loop_stops_at_the_limit(statements):
    assert run(Machine(), f"10 {statements}", max_seconds=1).stop == "limit"


WORDS = st.sampled_from(KEYWORDS) | st.sampled_from(["A", "A$", "A%(", "1", "200", '"X"', *"(),,==;::"])


@settings(max_examples=300)
@given(st.lists(WORDS, max_size=10))
def test_any_statement_ends_as_applesoft_would_or_says_why_not(words):
    machine = Machine()
    result = run(machine, "10 :" + " ".join(words), "1\n", max_seconds=0.5)
    assert result.stop != "error" or "ERROR" in result.output or machine.take_notes()


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 255), st.integers(0, 255)), min_size=1, max_size=4))
def test_no_poke_to_the_zero_page_can_harm_python(pokes):
    machine = Machine()
    listing = f"""
        10 DIM A$(3):FOR I=1 TO 2:{":".join(f"POKE {address},{value}" for address, value in pokes)}
        20 A$(I)=STR$(I)+"X":READ B:C$=A$(I):HOME:PRINT FRE(0),C$:HPLOT 9,9 TO 1,1:DRAW 0:NEXT:DATA 1,2
        30 LIST 30:DEL 10,10"""
    assert run(machine, listing, max_seconds=1).stop in ("end", "error", "break", "input", "limit")
    machine.advance(100_000)
    assert machine.bus.memory[0xC100:] == bytes(0x3F00)


@pytest.mark.parametrize(
    ("gosubs", "statement", "error"),
    [
        (6, "X=FN F(1)", "UNDEF'D FUNCTION"),
        (7, "X=FN F(1)", "OUT OF MEMORY"),
        (5, 'X=MID$(LEFT$("THE",2),3)', "TYPE MISMATCH"),
        (7, "X=1/0+(((1)))", "OUT OF MEMORY"),
        (6, "X=1/0+(((1)))", "DIVISION BY ZERO"),
    ],
)
def test_the_stack_runs_out_at_the_same_point_of_a_statement_on_both_engines(
    machine, gosubs, statement, error
):
    calls = "".join(f"{line} GOSUB {line + 1}\n" for line in range(gosubs))
    loops = ":".join(f"FOR I{index}=1 TO 1" for index in range(7))
    assert error in run(machine, f"{calls}{gosubs} {loops}:{statement}").output
