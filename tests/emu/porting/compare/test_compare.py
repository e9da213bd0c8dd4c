"""What `same` means, on one script."""

import json

import pytest

from emu.cli import main

DOUBLER = '10 INPUT "NUMBER? ";N\n20 PRINT "TWICE IS ";2 * N\n'
PORT = 'n = int(input("Number? ")); print("twice  is", 2 * n)'
WAVE = '10 FOR T = 0 TO 6 STEP .5: PRINT TAB( 12 + INT (10 * SIN (T)));"{}": NEXT'
WAVE_PORT = "import math\nfor t in range(13): print(' ' * ({}) + '{}')"


@pytest.mark.parametrize(
    "port",
    [PORT, 'n = int(input("Number? ")); print(n); print("twice is", 2 * n)', f'print("\\x1b[2J"); {PORT}'],
    ids=["silent", "echoing", "clearing the screen"],
)
@pytest.mark.parametrize("keys", ["21\n", "21\r", "21\r\n", "21"])
def test_spacing_case_echo_and_the_last_newline_do_not_count(compare, port, keys):
    assert compare(DOUBLER, port, "--keys", keys) == (
        0,
        "same: the port prints what the listing does (2 rows)\n1 script reached 2 of 2 lines\n",
    )


def test_a_difference_is_shown_with_its_context_and_its_line(compare):
    status, report = compare(DOUBLER, PORT.replace("2 * n", "2 * n + 1"), "--keys", "21\n", "--seed", "4")
    assert status == 1
    assert report.splitlines()[:-1] == [
        "different: 1 difference (1 value)",
        "1 script reached 2 of 2 lines",
        "",
        "value, from line 20: the port prints 43 for 42",
        '    20 PRINT "TWICE IS ";2 * N',
        "  the listing prints",
        "  | NUMBER? 21",
        "  | TWICE IS 42",
        "             ^",
        "  the port prints",
        "  | Number? twice  is 43",
        "                      ^",
        "  line 20 used N = 21 (from line 10)",
    ]
    assert report.splitlines()[-1].startswith("  to see it again: --seed 4 --keys ")


def test_the_verdict_gives_the_lines_reached_and_the_keys_unread(compare, verdict):
    listing = DOUBLER + '30 END\n40 REM NO CODE\n50 PRINT "NEVER"'
    found = verdict(listing, PORT, "--keys", "21\n7\n")
    assert (found["verdict"], found["lines"], found["reached"]) == ("same", [10, 20, 30, 50], [10, 20, 30])
    report = compare(listing, PORT, "--keys", "21\n7\n")[1]
    assert 'reached 3 of 4 lines; not 50\nthe listing left 2 keys unread: "7\\n"' in report


@pytest.mark.parametrize(("port", "status"), [("'HI', 'end'", 0), ("'HI', 'HI', 'end'", 0), ("'end'", 1)])
def test_output_that_repeats_the_input_is_not_taken_for_echo(compare, port, status):
    listing = '10 INPUT "";A$: PRINT A$: PRINT "END"'
    assert compare(listing, f"print({port}, sep='\\n')", "--keys", "HI\n")[0] == status


def test_a_zero_that_the_program_prints_hides_nothing(compare):
    assert compare('10 PRINT CHR$ (0);"SECRET"', "print()")[0] == 1


@pytest.mark.parametrize(
    ("printed", "port", "status"),
    [
        *[
            ("1,23", port, port != "1 23")
            for port in ("1 23", "123", "12 3", "1 2", "1 23 4", "1 -23", "1.23")
        ],
        ('"12 5"', "125", 1),
        ('12;" ";5', "125", 1),
        ("125", "12 5", 1),
        ("1: PRINT 2: PRINT 3", "123", 1),
        ('"ROW 1": PRINT 2', "row 12", 1),
        ("1;23", "123", 0),
        ("1;23", "1 23", 0),
        ("0;0;.5", "00.5", 0),
        ('"A-";5', "a - 5", 0),
    ],
)
def test_numbers_keep_their_boundaries(compare, printed, port, status):
    assert compare(f"10 PRINT {printed}", f"print({port!r})")[0] == status


@pytest.mark.parametrize("mark", ["*", "WAVE"])
@pytest.mark.parametrize(
    ("indent", "found"),
    [
        ("11 + math.floor(10 * math.sin(t / 2))", []),
        ("15 + math.floor(10 * math.sin(t / 2))", []),
        ("0", [("value", 10)]),
        ("11 - math.floor(10 * math.sin(t / 2))", [("value", 10)]),
    ],
)
def test_a_picture_keeps_its_shape(kinds, mark, indent, found):
    assert kinds(WAVE.format(mark), WAVE_PORT.format(indent, mark)) == found


def test_a_picture_keeps_its_rows_and_may_only_be_stretched_as_wording(kinds):
    listing = '10 PRINT "X O": PRINT "O X"'
    assert kinds(listing, "print('X O O X')") == [("value", 10)]
    assert kinds(listing, "print('X   O'); print('O   X')") == [("wording", 10)]


@pytest.mark.parametrize(("printed", "status"), [("A  B ", 0), ("A B", 1), ("a  b", 1)])
def test_exact_counts_spacing_and_case(compare, printed, status):
    assert compare('10 PRINT "A  B"', f"print({printed!r})", "--exact")[0] == status


@pytest.mark.parametrize(
    "port",
    [
        PORT,
        f"try: {PORT}\nexcept EOFError: print('Goodbye')",
        "while True:\n try: n = int(input('Number? ')); break\n except EOFError: print('Again')",
    ],
    ids=["failing", "taking leave", "asking for ever"],
)
def test_a_port_may_do_anything_at_the_end_of_the_keys(compare, port):
    status, report = compare(DOUBLER, port)
    assert status == 0
    assert "wants a key" in report
    assert "EOFError" not in report


def test_a_port_that_does_not_wait_for_the_last_answer_differs(kinds):
    assert kinds(DOUBLER, "print('Number?'); print('I do not care')") == [("flow", 10)]


def test_a_port_need_not_print_the_break_of_a_stop(compare):
    assert compare("10 PRINT 1: STOP", "print(1)")[0] == 0
    assert compare("10 PRINT 1: STOP", "print(1); print('BREAK IN 10')")[0] == 0


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("PRINT 1 / 0", "?DIVISION BY ZERO ERROR IN 20 (applesoft repair does not mend it)"),
        ("PRlNT 2", "?SYNTAX ERROR IN 20 (applesoft repair mends it)"),
    ],
)
def test_a_listings_own_error_is_named(compare, statement, words):
    status, report = compare(f"10 PRINT 1\n20 {statement}", "print(1); print(2)")
    assert (status, report.partition(":")[0]) == (1, "unproved")
    assert words in report


@pytest.mark.parametrize(
    ("listing", "port", "options", "reason"),
    [
        ("10 GET A$", "raise SystemExit(1)", [], "nothing was compared"),
        ("10 END", "", [], "nothing was compared"),
        ("10 PRINT 1", "import time; time.sleep(60)", ["--timeout", "0.2"], "timed out after 0.2 seconds"),
        ("10 PRINT 1", "while True: print(' ' * 5000)", [], "printed far more"),
        ("10 PRINT 1\n20 GOTO 20", "print(1)", ["--max-seconds", "2"], "still ran after 2 emulated seconds"),
    ],
)
def test_a_run_that_compares_nothing_or_does_not_finish_is_unproved(compare, listing, port, options, reason):
    status, report = compare(listing, port, *options)
    assert (status, report.partition(":")[0]) == (1, "unproved")
    assert reason in report


@pytest.mark.parametrize(("statement", "word"), [("PRINT 1 / 0", "same"), ("PRINT (", "unproved")])
def test_an_error_on_one_path_spoils_the_proof_only_if_the_listing_is_damaged(verdict, statement, word):
    listing = f'10 INPUT "N?";N: IF N = 3 THEN {statement}\n20 PRINT "OK"'
    found = verdict(listing, "input('N?'); print('ok')", "--explore", "--effort", "1", "--skip-absurd")
    assert [(each["line"], each["keys"]) for each in found["errors"]] == [(10, "3\n")]
    assert found["verdict"] == word


def test_a_program_that_polls_an_empty_keyboard_is_waiting(compare):
    listing = '10 PRINT "HIT A KEY"\n20 IF PEEK ( - 16384) < 128 THEN 20\n30 PRINT "OW"'
    assert compare(listing, "input('Hit a key')")[0] == 0


def test_a_ports_control_characters_are_shown_as_pictures(compare):
    assert "␛]0;X" in compare("10 PRINT 1", 'print("\\x1b]0;X")')[1]


def test_lower_case_reaches_the_listing(verdict):
    listing = '10 INPUT "";A$: PRINT ASC (A$)'
    assert verdict(listing, "print(ord(input()))", "--keys", "a\n", "--lower-case")["verdict"] == "same"
    assert verdict(listing, "print(ord(input()))", "--keys", "a\n")["verdict"] == "different"


def test_the_rom_tells_the_same(kinds, rom):
    port = 'n = int(input("Your number? ")); print("twice is", 3 * n)'
    assert kinds(DOUBLER, port, "--keys", "21\n", "--rom", rom) == [("value", 20), ("wording", 10)]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--", "./nothing"], "cannot start the port"),
        (["--accept-wording", "--", "x"], "needs --accepted"),
        (["--accepted", "a.bas", "--accept-wording", "--", "x"], "it is an input file"),
        (["--accepted", "none.toml", "--", "x"], "--accept-wording makes the file"),
        (["--accepted", "a.bas", "--", "x"], "not a file of accepted wording"),
        (["--scripts", "a.bas", "--", "x"], "not a file of scripts"),
        (["--scripts", "newer.json", "--", "x"], "version 2"),
        (["--scripts", "seedy.json", "--", "x"], 'script 1: "seed" must be'),
        (["--explore", "--seed", "1", "--", "x"], "each explored script has its own"),
    ],
)
def test_bad_usage_is_refused(tmp_path, monkeypatch, capsys, options, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.bas").write_bytes(b"10 END")
    (tmp_path / "newer.json").write_bytes(b'{"version": 2}')
    (tmp_path / "seedy.json").write_text(
        json.dumps({"version": 1, "scripts": [{"keys": "", "seed": -1}]}), "utf-8"
    )
    assert main(["compare", "a.bas", *options]) == 2
    assert complaint in capsys.readouterr().err


def test_the_caret_is_under_the_first_character_that_differs(compare):
    rows = compare('10 PRINT "YOU HAVE WON"', "print('you have lost')")[1].splitlines()
    shown = next(number for number, row in enumerate(rows) if row.endswith("| you have lost"))
    assert rows[shown][rows[shown + 1].index("^") :] == "lost"


def test_a_word_may_come_hard_against_the_next_message_s_number(kinds):
    assert kinds('10 PRINT "ROUND": PRINT "1ST"', "print('round1st')") == []
