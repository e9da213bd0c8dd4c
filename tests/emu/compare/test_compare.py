import sys

import pytest

from emu.cli import main

DOUBLER = '10 INPUT "NUMBER? ";N\n20 PRINT "TWICE IS ";2 * N\n'
PORT = 'n = int(input("Number? ")); print("twice  is", 2 * n)'


@pytest.fixture
def compare(tmp_path, capsys):
    def call(listing, port, *options):
        (tmp_path / "a.bas").write_text(listing)
        status = main(["compare", str(tmp_path / "a.bas"), *options, "--", sys.executable, "-S", "-c", port])
        return status, capsys.readouterr().out

    return call


@pytest.mark.parametrize(
    "port",
    [PORT, 'n = int(input("Number? ")); print(n); print("twice is", 2 * n)', f'print("\\x1b[2J"); {PORT}'],
    ids=["silent", "echoing", "clearing the screen"],
)
def test_spacing_case_and_echo_do_not_count(compare, port):
    assert compare(DOUBLER, port, "--keys", "21\r") == (
        0,
        "same: the port prints what the listing does (2 rows)\n",
    )


def test_the_first_difference_is_shown_with_its_context_and_its_line(compare):
    status, report = compare(DOUBLER, PORT.replace("2 * n", "2 * n + 1"), "--keys", "21\n")
    assert status == 1
    assert report.splitlines() == [
        "different: at row 2 of the listing's output, from line 20",
        "the listing prints",
        "  | NUMBER? 21",
        "  | TWICE IS 42",
        "              ^",
        "the port prints",
        "  | Number? twice  is 43",
        "                       ^",
    ]


def test_the_line_is_found_late_in_a_long_run(compare):
    listing = (
        '10 FOR I = 1 TO 3000: NEXT : PRINT "A"\n20 FOR I = 1 TO 3000: NEXT\n30 PRINT "B"\n40 PRINT "C"\n'
    )
    assert "from line 30" in compare(listing, 'print("A X C")')[1]


def test_output_that_repeats_the_input_is_not_taken_for_echo(compare):
    assert compare('10 INPUT "";A$: PRINT A$: PRINT "END"', 'print("end")', "--keys", "HI\n")[0] == 1


def test_a_zero_that_the_program_prints_hides_nothing(compare):
    assert compare('10 PRINT CHR$ (0);"SECRET"', "print()")[0] == 1


@pytest.mark.parametrize(
    ("printed", "status"), [("1 23", 0), ("123", 0), ("12 3", 1), ("1 2", 1), ("1 23 4", 1)]
)
def test_figures_may_be_spaced_otherwise_but_not_grouped_otherwise(compare, printed, status):
    assert compare("10 PRINT 1,23", f"print({printed!r})")[0] == status


@pytest.mark.parametrize(("printed", "status"), [("A  B ", 0), ("A B", 1), ("a  b", 1)])
def test_exact_counts_spacing_and_case(compare, printed, status):
    assert compare('10 PRINT "A  B"', f"print({printed!r})", "--exact")[0] == status


def test_the_port_is_told_the_seed(compare):
    assert compare("10 PRINT 7", 'import os; print(os.environ["APPLESOFT_SEED"])', "--seed", "7")[0] == 0


def test_a_port_may_fail_at_the_end_of_the_keys_where_the_listing_waits(compare):
    status, report = compare(DOUBLER, PORT)
    assert status == 0
    assert "wants a key" in report


def test_a_port_need_not_print_the_break_of_a_stop(compare):
    assert compare("10 PRINT 1: STOP", "print(1)")[0] == 0


def test_a_listings_error_is_part_of_its_output(compare):
    status, report = compare("10 PRINT 1: PRINT 1 / 0", "print(1)")
    assert status == 1
    assert "?DIVISION BY ZERO ERROR IN 10" in report


@pytest.mark.parametrize(
    ("listing", "port", "options", "reason"),
    [
        ("10 PRINT 1", "print(1); raise KeyError('lost')", [], "KeyError: 'lost'"),
        ("10 PRINT 1", "import time; time.sleep(60)", ["--timeout", "0.2"], "timed out after 0.2 seconds"),
        ("10 PRINT 1", "while True: print('1' * 5000)", [], "printed far more"),
        ("10 PRINT 1\n20 GOTO 20", "print(1)", ["--max-seconds", "2"], "still ran after 2 emulated seconds"),
        ("10 PRINT 1: CALL - 151", "print(1)", [], "$FF69"),
    ],
)
def test_a_run_that_does_not_finish_proves_nothing(compare, listing, port, options, reason):
    status, report = compare(listing, port, *options)
    assert status == 1
    assert reason in report


def test_a_ports_control_characters_are_shown_as_pictures(compare):
    assert "␛]0;X" in compare("10 PRINT 1", 'print("\\x1b]0;X")')[1]


def test_a_port_that_cannot_start_is_bad_usage(tmp_path, capsys):
    (tmp_path / "a.bas").write_text("10 END")
    assert main(["compare", str(tmp_path / "a.bas"), "--", str(tmp_path / "nothing")]) == 2
    assert "cannot start the port" in capsys.readouterr().err
