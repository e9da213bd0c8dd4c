"""A port reads as a person's Python."""

from textwrap import dedent

import pytest

from emu.listing import read_listing
from emu.porting.translate import translate
from emu.porting.translate.assembling import HELPERS


def code_of(listing):
    return translate(read_listing(dedent(listing))).text.partition(HELPERS)[0]


def test_a_game_has_loops_branches_functions_and_names():
    listing = """\
        10 REM T IS THE TRIES
        20 GOSUB 100
        30 INPUT "WHAT IS YOUR GUESS? ";G
        40 T = T + 1: IF G = N THEN 80
        50 IF G < N THEN PRINT "LOW": GOTO 30
        60 PRINT "HIGH": GOTO 30
        70 PRINT "NEVER"
        80 PRINT "RIGHT IN ";T: END
        100 REM PICK A NUMBER
        110 N = INT (RND (1) * 6) + 1: RETURN"""
    functions = '''\
        def main() -> None:
            """Lines 10 to 80."""
            tries = 0
            # T IS THE TRIES
            n = pick_number()
            while True:  # 30
                guess = ask_number("WHAT IS YOUR GUESS? ")
                tries += 1
                if guess == n:  # 40
                    break
                if guess < n:  # 50
                    print("LOW")
                else:
                    print("HIGH")  # 60
            print(f"RIGHT IN {tries}")  # 80


        def pick_number() -> int:
            """Lines 100 to 110."""
            # PICK A NUMBER
            return random.randint(1, 6)  # 110'''
    assert code_of(listing).rstrip().endswith(dedent(functions))


@pytest.mark.parametrize(
    ("listing", "python"),
    [
        ("10 FOR I=9 TO 1 STEP -2: PRINT I: NEXT", "for i in range(9, 0, -2):"),
        ("10 IF X<5 THEN X=X+1: GOTO 10\n20 PRINT X", "while x < 5:"),
        ('10 INPUT X: ON X GOTO 20,30: END\n20 PRINT "A": END\n30 PRINT "B"', "elif choice == 2:"),
        ("10 DEF FN S(X)=X*X: PRINT FN S(3)", "def fn_s(x: float) -> float:"),
        ("10 READ A,B$: PRINT A;B$: DATA 1,TWO", '1, "TWO",  # 10'),
        ("10 GET A$: A=VAL(A$): PRINT B(A)", "print(b[a])"),
        ("10 GOSUB 30: GOSUB 30: END\n30 FOR I=1 TO 500: NEXT: RETURN", "def pause() -> None:"),
        ("10 REM S IS THE SCORE\n20 INPUT S: PRINT S", "score = ask_number()"),
        ('10 INPUT A$: IF A$="Y" OR A$="YES" OR A$="" THEN PRINT', 'if a in ("Y", "YES", ""):'),
        ("10 INPUT I: PRINT I: FOR I=1 TO 5: PRINT A(I): NEXT", "print(a[i])"),
        ('10 INPUT "WHAT SIDE -- ITALY(1), JAPAN(2)";A: PRINT A', "side = ask_number("),
        ("10 INPUT A: IF A>9 THEN A=9\n20 PRINT A", "a = min(a, 9)"),
    ],
)
def test_an_idiom(listing, python):
    assert python in code_of(listing)


def test_a_loop_with_two_ways_in_needs_no_dispatching():
    translation = translate(read_listing("10 INPUT X: IF X THEN 30\n20 PRINT X\n30 X=X+1: IF X<5 THEN 20"))
    assert not translation.dispatch_loops
    assert translation.text.partition(HELPERS)[0].count("while") == 1


def test_a_port_has_only_the_helpers_that_it_uses():
    text = translate(read_listing('10 PRINT "HI"')).text
    assert "import" not in text
    assert text.count("def ") == 1
