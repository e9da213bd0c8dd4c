"""A port does what its listing does."""

import os
import re
import select
import subprocess
import sys
import time
from random import Random

import pytest

from difftest.tangles import fault_in_the_port_of, tangled_program
from emu import Machine
from emu.listing import read_listing
from emu.porting import Real, format_number
from emu.porting.translate import translate
from emu.porting.translate.helpers.plain import number
from tests.support import recordings, run

FLOW = {
    "NEXT closes an inner loop": "10 FOR I=1 TO 2: FOR J=1 TO 9: PRINT I;J: IF J=2 THEN NEXT I: END\n20 NEXT",
    "a loop runs once": "10 N=0: FOR I=1 TO N: PRINT I: NEXT: FOR J=5 TO 1: PRINT J: NEXT: PRINT I;J",
    "a body moves its counter": "10 FOR I=1 TO 9: PRINT I: I=I*2: NEXT: PRINT I",
    "a limit is fixed at the start": "10 N=3: FOR I=1 TO N: N=1: PRINT I: NEXT",
    "a jump out of GOSUB": "10 GOSUB 50: PRINT 1\n20 PRINT N: N=N+1: IF N<3 THEN 10\n30 END\n50 GOTO 20",
    "POP": "10 GOSUB 30: PRINT 1: END\n30 GOSUB 50: PRINT 2: RETURN\n50 POP: PRINT 3: RETURN",
    "two names are one": "10 PRICE=4: PRIZE=9: PR$='X': PR(1)=2: PR%=3: PRINT PRICE;PR$;PR(1);PR%",
    "names that Python has": "10 IS=1: AS=2: L=3: ID=4: PRINT IS;AS;L;ID",
    "RESUME repeats the IF": "10 ONERR GOTO 50\n20 IF N=0 THEN PRINT 1/N\n30 PRINT 3: END\n50 N=1: RESUME",
    "an error's code and line": "10 ONERR GOTO 50\n20 READ A\n50 PRINT PEEK(222);' ';PEEK(218)",
    "a second DEF": "10 DEF FN A(X)=X+Y: Y=2: PRINT FN A(1): DEF FN A(X)=X*5: PRINT FN A(2);X",
    "CLEAR": "10 DIM A(3): A(1)=5: B$='X': READ C: CLEAR: READ D: PRINT A(1);B$;C;D: DATA 7",
    "a DIM after CLEAR": "10 GOSUB 20: A(1)=5: CLEAR: GOSUB 20: PRINT A(1): END\n20 DIM A(3): RETURN",
    "RUN": "10 A=1: PRINT A: RUN 30\n30 PRINT A",
    "RND(0)": "10 A=RND(1): PRINT A=RND(0): X=RND(-3): A=RND(1): X=RND(-3): PRINT A=RND(1)",
    "numbers": "10 PRINT 1/3;' ';-.5;' ';1E9;' ';.001;' ';999999999;' ';INT(-2.5);' ';-2^2;' ';7/2*2",
    "TAB in mid-row": "10 PRINT 'AB';TAB(6);'C';: PRINT TAB(2);'D';SPC(2);'E'",
    "a high bit": "10 PRINT CHR$(193);CHR$(141);: FOR I=1 TO 2: PRINT CHR$(192+I);: NEXT",
    "quotes and braces": "10 A$='{X}\\\\N': PRINT '{A$}';A$;CHR$(34);CHR$(39);'%S#';LEN(A$+'}'): REM '''",
}
ONCE_WRONG = (335, 524, 866, 982, 1184, 2227, 2810, 5170, 103316, 105267)


@pytest.mark.parametrize("is_exact", [False, True])
@pytest.mark.parametrize("name", FLOW)
def test_a_port_prints_what_the_interpreter_does(played, name, is_exact):
    listing = FLOW[name].replace("'", '"')
    result = run(Machine(), listing)
    assert result.stop == "end"
    assert played(listing, is_exact=is_exact) == (result.text, "")


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_tangled_programs(first):
    texts = [
        tangled_program(Random(index)) for index in [*range(first, first + 30), *ONCE_WRONG[first // 30 :: 4]]
    ]
    faults = [fault_in_the_port_of(text, is_exact=index % 2 == 1) for index, text in enumerate(texts)]
    assert faults.count("") > 15
    assert not any(faults)


def test_the_recordings_of_the_language_that_run_to_their_end(played):
    cases = [
        case
        for case in recordings("language")
        if case["name"].startswith(("control/", "data/", "strings/", "variables/", "numbers/"))
        and case["stop"] == "end"
        and not (case.get("keys") or translate(read_listing(case["listing"])).untranslated)
        and not re.search("STOP|RND", case["listing"])
    ]
    assert len(cases) > 30
    outputs = {case["name"]: played(case["listing"], is_exact=True)[0].split() for case in cases}
    assert outputs == {case["name"]: case["output"].split() for case in cases}


@pytest.mark.parametrize(
    "listing", ["10 FOR I=1 TO 10: S=S+.1: NEXT: PRINT S=1;7^2=49", "10 X=RND(-3): PRINT INT(RND(1)*1000)"]
)
def test_only_exact_numbers_come_out_as_applesofts_do(played, listing):
    assert translate(read_listing(listing)).doubtful == [10]
    assert played(listing, is_exact=True)[0] == run(Machine(), listing).text != played(listing)[0]


def test_a_double_is_printed_with_applesofts_last_digit():
    chance = Random(0)
    values = [Real(chance.uniform(-1, 1) * 10.0 ** chance.randint(-12, 12)) for _ in range(500)]
    assert [number(float(each)) for each in values] == list(map(format_number, values))
    assert number(16 / 3) == "5.33333334"


@pytest.mark.parametrize(
    ("keys", "printed"),
    [
        ("1,a b\n", "N? 1A B\n"),
        ('2.5\n"X,Y"\n', "N? ??2.5X,Y\n"),
        ("x\n-1E2,,9\n", "N? ?REENTER\nN? ?EXTRA IGNORED\n-100\n"),
    ],
)
def test_input(played, keys, printed):
    assert played('10 INPUT "N? ";N,A$: PRINT N;A$', keys) == (printed, "")


def test_the_end_of_input_is_no_traceback(played):
    assert played("10 INPUT N") == ("?", "Stopped at the end of input.")


def test_control_characters_do_not_reach_the_terminal(played):
    assert played('10 PRINT "A";CHR$(27);"[2J";CHR$(9);"B"') == ("A[2JB\n", "")


def test_a_syntax_error_stops_the_port_only_when_it_is_met(played):
    listing = '10 INPUT N: PRINT "A": IF N THEN PRINT (\n20 PRINT "B"'
    assert played(listing, "0\n") == ("?A\nB\n", "")
    assert played(listing, "1\n") == ("?A\n", "?SYNTAX ERROR IN 10")


@pytest.mark.parametrize(
    "words", ["A(X$)=1", "A$(X$)=1", "A(X,Y)=1", "A(X)", "A(X)=*1", "A(X)=(1", "A(X)=1)"]
)
def test_a_bad_def_fails_when_it_does_on_the_apple(played, words):
    listing = f"10 DEF FN {words}: PRINT 5: PRINT FN A(1)"
    assert "".join(played(listing)).split() == run(Machine(), listing).text.replace("\a", "").split()


def test_nesting_past_pythons_limit(played):
    tests = "".join(f"{n} PRINT {n}: IF X={n} THEN {400 - n}\n" for n in range(1, 111))
    listing = f'0 X=VAL("7")\n{tests}' + "".join(f"{n} PRINT {n}\n" for n in range(289, 400))
    assert translate(read_listing(listing)).dispatch_loops == 1
    assert played(listing) == (run(Machine(), listing).text, "")


FILES = """10 D$=CHR$(4): F$="SCORES"
20 PRINT D$"OPEN "F$: PRINT D$"WRITE "F$: PRINT "ANN": PRINT 12: PRINT D$"CLOSE"
30 PRINT D$"APPEND "F$: PRINT D$"WRITE "F$: PRINT "BOB,7": PRINT D$"CLOSE "F$
40 ONERR GOTO 70
50 PRINT D$"OPEN "F$: PRINT D$"READ "F$
60 INPUT N$,S: PRINT N$;S: GOTO 60
70 PRINT PEEK(222): INPUT A$: PRINT A$"""


def test_text_files_become_files(played, tmp_path):
    assert played(FILES, "TYPED\n") == ("ANN12\nBOB7\n5\n?TYPED\n", "")
    assert (tmp_path / "SCORES.txt").read_text() == "ANN\n12\nBOB,7\n"


def test_records_and_a_name_that_looks_like_a_path(played, tmp_path):
    listing = """10 D$=CHR$(13)+CHR$(4): PRINT D$"OPEN A/../B,L$10"
    20 FOR I=1 TO 2: PRINT D$"WRITE A/../B,R"I: PRINT I*I;: NEXT
    30 PRINT D$"READ A/../B,R2": INPUT N: PRINT D$"CLOSE": PRINT N"""
    assert played(listing) == ("\n\n\n4\n", "")
    assert [path.name for path in tmp_path.iterdir()] == ["A%2F..%2FB.txt"]


def test_a_terminal_gets_the_cursor_and_gives_keys_without_return():
    termios, pty = map(pytest.importorskip, ("termios", "pty"))
    listing = """10 HOME: VTAB 5: HTAB 7: INVERSE: PRINT "KEY";: NORMAL: GET A$
    20 K=PEEK(-16384): IF K<128 THEN 20
    30 POKE -16368,0: PRINT A$;K"""
    ours, theirs = pty.openpty()
    command, shown = [sys.executable, "-c", translate(read_listing(listing)).text], b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:
        while not shown.endswith(b"\n") and select.select([ours], [], [], 20)[0]:
            shown += os.read(ours, 1000)
            if shown.endswith(b"KEY\x1b[0m"):
                while process.poll() is None and termios.tcgetattr(theirs)[3] & termios.ICANON:
                    time.sleep(0.01)
                os.write(ours, b"ab")
        process.kill()
    os.close(ours), os.close(theirs)
    assert shown == b"\x1b[2J\x1b[H\x1b[5d\x1b[7G\x1b[0;7mKEY\x1b[0mA194\r\n"
