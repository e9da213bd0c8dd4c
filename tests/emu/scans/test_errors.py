import pytest

from emu.listing import read_listing
from emu.scans import check

SETTING = '1 A = 1:B = 2:S = 3:A$ = "X": FOR I = 1 TO 2: PRINT A;B;S;A$;I\n'
ENDING = "\n100 NEXT\n"


def errors(code):
    findings = check(read_listing(f"{SETTING}10 {code}{ENDING}"))
    return [finding for finding in findings if finding.severity == "error"]


def pointed_at(finding):
    return finding.text[finding.start : finding.end]


@pytest.mark.parametrize(
    ("code", "place", "fix"),
    [
        ('PRINT "A":"B"', ":", "write ';'"),
        ("PRINT TAB( 5):A", ":", "write ';'"),
        ('INPUT "AGE":A', ":", "write ';'"),
        ('INPUT "AGE",A', ",", "write ';'"),
        ("A = 1;B = 2", ";", "write ':'"),
        ('PRINT "A":A = 1O', "1O", "write 10"),
        ("A = 1O", "1O", "write 10"),
        ("A = 1O0", "1O0", "write 100"),
        ("FOR I = @ TO 5", "@", "write 0"),
        ("POKE 2l6,0", "2l6", "write 216"),
        ("GOTO IOO", "IOO", "write 100"),
        ("IF B THEN l00", "l00", "write 100"),
        ("ON B GOTO 1,I00", "I00", "write 100"),
        ("PR1NT A", "PR1NT", "write PRINT"),
        ("PRlNT A", "PRlNT", "write PRINT"),
        ("FOR I = 1 T0 5", "T0", "write TO"),
        ("NEXT 1", "1", "write I"),
        ("IF B = A THEN 100", "A", "write (A)"),
        ("FOR I = S TO PB", "S", "write (S)"),
    ],
)
def test_a_slip_with_one_reading_has_a_certain_fix(code, place, fix):
    [error] = errors(code)
    assert (error.line, pointed_at(error), error.fix) == (10, place, fix)
    assert error.repair


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("SCORE = 1", "the name SCORE holds the keyword OR"),
        ("IFB=1THENTOTAL=2", "the name TOTAL holds the keyword TO"),
        ("PRNT A", "write PRINT"),
        ('PRINT "BYE": RETRN', "write RETURN"),
        ("A = (1 + 2", "add ')'"),
        ("A = 1 PRINT A", "add ':'"),
        ("PRINT A; GOTO 100", "';:'"),
        ('PRINT : "HELLO"', "write ';'"),
        ("PRINT A:B - 1", "write"),
        ("POKE 768.5", "write ','"),
        ("A = 1.05 4A", "may stand for '^'"),
        ("S1 = $1 + 1", "write 'S'"),
        ("A = B[1]", "write (1)"),
        ("GOTO 50", "there is no line 50"),
        ("ON B GOSUB 1,50", "nearest lines: 10 and 100"),
        ("GOTO B", "needs a line number here"),
        ('A = "X"', "write A$"),
        ("A$ = 5", "needs a string here, not a number (?TYPE MISMATCH ERROR)"),
        ("NEXT J", "no FOR J"),
        ("NEXT l", "write I"),
        ("VTAB 25", "25 is outside the range from 1 to 24"),
        ("A = 1E39", "?OVERFLOW ERROR"),
        ("A = FN F(1)", "no DEF defines FN F"),
        ("IF B THEN A = 1 ELSE A = 2", "Applesoft has no ELSE"),
        ("CALL - 936 PRINT", "add ':'"),
        ('PRINT A:"B;C', "write ';'"),
    ],
)
def test_any_other_error_is_explained_and_left_alone(code, message):
    [error] = errors(code)
    assert message in error.message
    assert not error.repair


@pytest.mark.parametrize(
    "code",
    [
        "GOTO 100: THIS IS A COMMENT",
        "IF 0 THEN PRINT (",
        'CALL 768,A,"B"',
        "& ANYTHING (AT ALL",
        "ON B GOTO 1,,100",
        "DATA (,GOTO 5",
        'PRINT "OPEN',
        "FORI=ATOBSTEPS",
    ],
)
def test_what_cannot_fail_is_no_error(code):
    assert errors(code) == []


def test_every_slip_in_a_statement_is_found_in_one_pass():
    found = errors('PR1NT TAB( 1O):"A":A$: G0T0 55')
    assert [pointed_at(error) for error in found] == ["PR1NT", "1O", ":", ":", "G0T0", "55"]


def test_two_misread_dollar_signs_in_a_statement_each_get_a_suggestion():
    assert [error.fix for error in errors("PRINT LEFTS (A$,1); RIGHTS (A$,1)")] == [
        "write LEFT$",
        "write RIGHT$",
    ]


def test_a_fix_that_rests_on_a_guess_is_not_certain():
    assert [bool(error.repair) for error in errors('PRNT "A":"B":A = 1O')] == [False, False, True]


@pytest.mark.parametrize(("row", "number"), [("2O PRINT", 2), ("20 1NPUT A", 201), ("20 0N A GOTO 10", 200)])
def test_a_misread_line_number_is_one_error_and_leaves_no_target_missing(row, number):
    [finding] = check(read_listing(f"10 A = 1: GOTO 20\n{row}\n30 PRINT A\n"))
    assert (finding.line, finding.severity) == (number, "error")
    assert f"turns line 20 into line {number}" in finding.cause


def test_a_program_of_nothing_but_errors_has_them_all_reported():
    listing = read_listing("".join(f"{number} {'A:' * 100}\n" for number in range(30)))
    assert len(check(listing)) == 3000
