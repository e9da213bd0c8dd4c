import pytest

from emu.listing import read_listing
from emu.scans import check
from tests.support import ROOT, recordings


def findings(program):
    """Lines are separated by |, and numbered in tens."""
    rows = (f"{10 * number} {code}\n" for number, code in enumerate(program.split("|"), 1))
    return check(read_listing("".join(rows)))


@pytest.mark.parametrize(
    ("program", "line", "message"),
    [
        ('HTAB 5: PRINT "A": HTAB 20: PRINT "B"', 10, "add ';'"),
        ('HTAB 5: PRINT "A"|HTAB 25: PRINT "B"', 10, "add ';'"),
        ('PRINT "KEY?": HTAB 5: GET A$', 10, "add ';'"),
        ('PRINT "A":: GET A$', 10, "write ';'"),
        ('PRINT "A":', 10, "write ';'"),
        ('A = 1: PRINT "A";A = 2', 10, "sets nothing"),
        ("PRINT 2O + 5", 10, "write 20"),
        ("PRINT TAB( I2)", 10, "write 12"),
        ("A1 = 5|PRINT A1|PRINT Al", 30, "write A1"),
        ("A1 = 5|AI = 6|PRINT A1", 20, "write A1"),
        ("PRINT C0S(1)", 10, "write COS"),
        ("R0T= 1", 10, "write ROT"),
        ("L = 5|PRINT L + l", 20, "is in lower case"),
        ("GOTO 10O", 10, "write 100"),
        ("GOSUB 10 PRINT", 10, "never runs"),
        ("IF 1 THEN 10 ELSE 20", 10, "Applesoft has no ELSE"),
        ("GOTO 10.", 10, "ignores '.'"),
        ("READ A|DATA 1,2O,3", 20, "write 20"),
        ("READ A|DATA 1,2 3,4", 20, "add a comma"),
        ("READ A|DATA 1,2.3.4,5", 20, "is not a number"),
        ('READ A|DATA 1,"2:,3",4,5', 20, '"2:,3" is not a number'),
        ("READ A", 10, "no DATA"),
        ("FOR I = 1 TO 2: PRINT l: NEXT", 10, "write 1 or I"),
        ("PRINT SCORE", 10, "holds the keyword OR"),
        ("REMAINDER = 5", 10, "holds the keyword REM"),
        ("X = 1: PRINT X A NDY", 10, "make the keyword AND"),
        ("PRICE = 1|PRIZE = 2", 20, "PRIZE is the same variable as PRICE in line 10"),
        ("PRINT X|PRINT X", 10, "X is read but never set"),
        ('A$ = "X"|PRINT A', 20, "A$ may be meant"),
        ('A$ = "X"|INPUT A|PRINT A$', 20, "write A$"),
        ("DIM A(2,2):A(1,1) = 1|PRINT A(1.1)", 20, "misread comma"),
        ('PRINT "HELLO: GOTO 10', 10, "a quote is lost"),
        ('A$ = "N": IF NOT A$ = "Y" THEN END', 10, "brackets"),
        ("CALL 53248", 10, "$D000"),
        ("PRINT PEEK (64436)", 10, "reads the ROM"),
        ("PR# 3|PR# 3|PR# 0", 10, "needs an 80-column card"),
        ("PR# 1", 10, "--printer"),
        ("IN# 2", 10, "needs a card in slot 2"),
        ("SHLOAD", 10, "needs a cassette"),
        ("D$ = CHR$ (4)", 10, "--disk"),
        ("& 1", 10, "sets none up"),
        ("D = 1|D = D -- 8", 20, "read twice"),
        ("HTAB 18 ~ 1", 10, "write '-'"),
        ("HOME||END", 20, "only its number"),
        ("N = N+4+1", 10, "read twice"),
        ("X = 1.05 4", 10, "as one number"),
        ("X = 6 / 3. + 1", 10, "speck"),
        ('PRINT " "3', 10, "write ';'"),
        ("X = 3|PRINT XA2", 20, "write X ^ 2"),
        ("XV = 3|PRINT XVA2", 20, "write XV ^ 2"),
        ('PRINT "SOME CAPITALS": HOME : HOME : NORMAL : HOME|Al = 1', 20, "has lower case"),
        ("W1 = 1|WO = 2", 20, "write W0"),
        ('A$ = "X"|GET AS', 20, "write A$"),
        ("O1 = 1|IF O1 > 01 THEN END", 20, "write O1"),
        ('I = 2|PRINT "PLAYER ";1', 20, "write I"),
        ("O = 1|IF 0 = 7 THEN END", 20, "write O"),
        ("FOR I = 0 TO 5:B(1) = 3: NEXT", 10, "write I"),
        ('PRINT "A"|PRINT "B"|PRINT "C', 30, "never closed"),
    ],
)
def test_a_likely_slip_is_one_warning(program, line, message):
    [finding] = findings(program)
    assert (finding.line, finding.severity, finding.repair) == (line, "warning", None)
    assert message in finding.message


@pytest.mark.parametrize(
    "program",
    [
        'HTAB 10: PRINT "ONE": HTAB 10: PRINT "TWO"',
        'HTAB 10: PRINT "A LONG TITLE": HTAB 14: PRINT "MORE"',
        'PRINT "ONE": HTAB 30: VTAB 5: PRINT "TWO"',
        'A$ = "X": PRINT A$: HTAB 20 - LEN (A$) / 2: PRINT A$',
        "GOSUB 20 SHOW THE BOARD|RETURN",
        "FOR I = 1 TO 5:B(1) = 3: GOSUB 20: NEXT : END|PRINT I: RETURN",
        'HTAB 5: PRINT "A"|HTAB 25: PRINT "B": GOTO 20',
        "I = I + 1: IF I < 5 THEN 10",
        "l = 5: print l",
        "A = 1:B = 2:IFAORBTHENPRINTA",
        "AB = 1:AB$ = STR$ (AB):AB(1) = 2",
        "DEF FN F(X) = X * X: PRINT FN F(2)",
        "CALL 768,A: PRINT A",
        "READ A$,B|DATA I,1,OIL,2",
        "REMARKABLE PROGRAM|REM A = 5",
        'PRINT "IT WAS A DARK NIGHT; RAIN FELL',
        "CALL - 936: CALL 64600",
        "POKE 1013,76: & 1",
        "PRINT PEEK (64435)",
        "W = 1:H = 2: PRINT W * 2 + H * 2; W - - H",
        'PRINT "A|PRINT "B|PRINT "C"',
        "FOR I = 1 TO 5:B(1) = B(1) + I: NEXT",
        'HS = 1:H$ = "X": PRINT HS;H$',
    ],
)
def test_a_sound_idiom_raises_nothing(program):
    assert findings(program) == []


def test_disk_commands_are_no_lack_in_a_program_that_has_a_disk():
    assert check(read_listing('10 PRINT CHR$ (4);"CATALOG": PR# 6')._replace(from_disk=True)) == []


def test_a_repeated_or_misplaced_line_number_is_a_warning():
    text = "".join(f"{number} PRINT {index}\n" for index, number in enumerate([10, 20, 80, 40, 50, 60, 60]))
    assert [finding.line for finding in check(read_listing(text))] == [60, 80]


def test_retyping_a_line_at_the_prompt_is_no_slip():
    assert check(read_listing("]20 PRINT 1\n]10 HOME\n]20 PRINT 2\n")) == []


def test_whole_programs_raise_nothing():
    texts = [case["listing"] for case in recordings("language") if case["name"].startswith("whole/")]
    texts += [case["listing"] for case in recordings("bench")]
    texts += [(ROOT / "basic" / "undercut.bas").read_text(), (ROOT / "examples" / "orchard.bas").read_text()]
    assert [finding for text in texts for finding in check(read_listing(text))] == []
