"""What the interpreter cannot do, it says. It never hangs, and never fails in Python."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emu import Machine
from emu.applesoft.routines import OFFERED
from emu.applesoft.tokens import KEYWORDS
from emu.errors import NoteKind
from emu.interpreter import builtins
from emu.interpreter.entry_points import ENTRY_POINTS
from tests.support import run


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ("POKE 768,76:POKE 769,52:POKE 770,242:CALL 768", ["$F234", "--rom"]),
        ("POKE 768,2:CALL 768", ["$0300", "$02", "--rom"]),
        ("PR#1:PRINT", ["--printer"]),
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
        ("ONERR GOTO 30\n20 N=N+1:GOSUB 20\n30 PRINT N", "wraps round"),
        ("POKE 233,208:HGR:DRAW 0 AT 1,1", "beyond RAM"),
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


POINTERS = {82, *range(103, 129), 175, 176, 184, 185, 232, 233}
WORDS = st.sampled_from(KEYWORDS) | st.sampled_from(["A", "A$", "A%(", "1", "200", '"X"', *"(),,==;::"])


@settings(max_examples=300)
@given(st.lists(WORDS, max_size=10))
def test_any_statement_ends_as_applesoft_would_or_says_why_not(words):
    machine = Machine()
    result = run(machine, "10 :" + " ".join(words), "1\n", max_seconds=0.5)
    kinds = {note.kind for note in machine.bus.transcript.take_notes()}
    assert NoteKind.DAMAGED not in kinds or {"POKE", "HIMEM:", "LOMEM:", "CALL"} & set(words)
    gave_up = kinds & {NoteKind.LACKING, NoteKind.NOT_OFFERED, NoteKind.DAMAGED, NoteKind.CRASH}
    assert (result.stop == "error") == bool("ERROR" in result.output or gave_up)


@pytest.mark.parametrize("bug", [IndexError, ValueError])
def test_a_bug_of_ours_is_not_blamed_on_the_program(monkeypatch, bug):
    def faulty(rt, descriptor):
        raise bug

    monkeypatch.setitem(builtins._OF_ONE_ARGUMENT, "ASC", faulty)
    with pytest.raises(bug):
        run(Machine(), '10 DIM A$(3):A$(1)="A"+"B":DEF FN F(X)=X:READ B:DATA 1\n20 PRINT ASC(A$(1))')


@pytest.mark.parametrize(
    ("statements", "location"),
    [("POKE 125,255:POKE 126,255:READ A", 125), ("POKE 103,255:POKE 104,255:GOTO 5", 103)],
)
def test_a_pointer_out_of_range_is_named(statements, location):
    machine = Machine()
    assert run(machine, f"10 {statements}").stop == "error"
    (note,) = machine.take_notes()
    assert f"own pointers, at location {location};" in note


def test_the_longest_formula_may_call_itself(machine):
    result = run(machine, f"10 DEF FN F(X)=FN F(X){'+X' * 110}\n20 X=FN F(1)")
    assert result.screen[1] == "?OUT OF MEMORY ERROR IN 20"


def test_a_snapshot_inside_an_entry_point_can_be_pickled():
    machine = Machine()
    assert run(machine, '10 CALL -756:PRINT "ON"').stop == "input"
    other = Machine()
    other.restore(pickle.loads(pickle.dumps(machine.snapshot())))
    other.type("K")
    assert other.run().output == "ON\n"


def test_the_table_of_offered_addresses_is_true():
    assert ENTRY_POINTS.keys() == OFFERED


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 255), st.integers(0, 255)), min_size=1, max_size=4))
def test_no_poke_to_the_zero_page_can_harm_python(pokes):
    machine = Machine()
    listing = f"""
        10 DIM A$(3):FOR I=1 TO 2:{":".join(f"POKE {address},{value}" for address, value in pokes)}
        20 A$(I)=STR$(I)+"X":READ B:C$=A$(I):HOME:PRINT FRE(0),C$:HPLOT 9,9 TO 1,1:DRAW 0:NEXT:DATA 1,2
        30 LIST 30:DEL 10,10"""
    result = run(machine, listing, max_seconds=1)
    damaged = any(note.kind is NoteKind.DAMAGED for note in machine.bus.transcript.take_notes())
    assert not damaged or (result.stop == "error" and any(address in POINTERS for address, _ in pokes))
    machine.advance(100_000)
    assert machine.bus.memory[0xC100:] == Machine().bus.memory[0xC100:]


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
