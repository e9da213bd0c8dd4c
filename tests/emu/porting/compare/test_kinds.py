"""Bugs are told from wording, and only wording can be accepted."""

import json
import os

import pytest

from emu.porting.compare.accepted import read_accepted

GUESS = """\
10 PRINT "GUESS MY NUMBER"
20 INPUT "YOUR GUESS";G:T = T + 1
30 IF G < 7 THEN PRINT "TOO LOW": GOTO 20
40 IF G > 7 THEN PRINT "TOO HIGH": GOTO 20
50 PRINT "YOU TOOK ";T;" TRIES, SO ";1 / T;" POINTS"
"""
REWORDED = """
print("*** Welcome ***")
print("Find the secret")
tries = 0
while True:
    guess = float(input("Well (1-9)? "))
    tries += 1
    if guess < 7: print("Go up.")
    elif guess > 7: print("Come down!")
    else: break
print(f"{tries} goes earn you {1 / tries}")
"""
KEYS = ("--keys", "1\n9\n6\n8\n2\n7\n")


@pytest.mark.parametrize(
    ("printed", "port", "kind"),
    [
        ("1 / 2", "0.5", "wording"),
        ("95", "95.0", "wording"),
        ("1 / 3", "0.3333333333333333", "wording"),
        ("1E9", "1,000,000,000", "wording"),
        ("1 / 3", "0.33", "value"),
        ("7 ^ 2", "49", "value"),
        ("5", "-5", "value"),
        ('"SCORE ";5', "Points: 5", "wording"),
        ('"SCORE";.5', "Points.5", "wording"),
        ('"SCORE ";5', "Points", "value"),
        ('"SCORE ";5', "Score 5 6", "value"),
        ('3;" COWS ";5;" PIGS"', "5 cows 3 pigs", "value"),
        ('"YOU HAVE 3 LIVES"', "You have 4 lives", "value"),
        ('"YOU HAVE 3 LIVES"', "You have three lives", "wording"),
        ('MID$ ("ABCD",2,2)', "CD", "value"),
        ('"PICO": END : PRINT "FERMI"', "Fermi", "flow"),
        ('"PICO": END : PRINT "FERMI"', "Pico Fermi", "flow"),
        ('"A ";: READ A$: PRINT A$: DATA JACK,KING', "a king", "flow"),
        ('"ONE": PRINT "TWO"', "one", "flow"),
        ('"ONE"', "one\ntwo", "flow"),
        ('"TITLE": PRINT "ONE ";1', "one 1", "wording"),
        ('"A": IF 1 THEN PRINT "BONUS"\n20 PRINT "B"', "a\nb", "flow"),
    ],
)
def test_each_difference_has_its_kind(kinds, printed, port, kind):
    assert kinds(f"10 PRINT {printed}", f"print({port!r})") == [(kind, 10)]


def test_a_number_on_the_next_row_is_not_taken_for_one_that_a_message_has_lost(kinds):
    port = "print('Do you want the rules'); print('You have 500 dollars'); print('Go')"
    assert kinds('10 PRINT "DO YOU WANT THE RULES (1 OR 0)": PRINT "GO"', port) == [("wording", 10)] * 2


def test_it_goes_on_past_a_difference_and_puts_bugs_first(verdict):
    listing = '10 PRINT "HELLO"\n20 FOR I = 1 TO 3: INPUT "N?";N: PRINT N * 2: NEXT\n30 PRINT "SUM ";9'
    port = "print('Hi')\nfor _ in range(3): print(int(input('N?')) ** 2)\nprint('sum', 8)"
    found = verdict(listing, port, "--keys", "2\n3\n4\n")["differences"]
    assert [(each["kind"], each["line"], each["listing"], each["port"], each["keys"]) for each in found] == [
        ("value", 20, "6", "9", "3\n"),
        ("value", 30, "SUM 9", "sum 8", "2\n3\n4\n"),
        ("wording", 10, "HELLO", "Hi", ""),
    ]
    assert [each["follows"] for each in found] == [False, True, False]


@pytest.mark.parametrize(
    ("listing", "port", "words"),
    [
        ("10 PRINT 1", "print(1); raise KeyError('lost')", "KeyError: 'lost'"),
        ("10 PRINT 1: PRINT 2", "print(1); 1 / 0", "ZeroDivisionError: division by zero"),
        ("10 PRINT 1: GET A$", "print(1); raise KeyError('lost')", "KeyError: 'lost'"),
        pytest.param(
            '10 INPUT "N?";N',
            "import os; print('N?'); os.kill(os.getpid(), 9)",
            "the port died of SIGKILL",
            marks=pytest.mark.skipif(os.name == "nt", reason="Windows has no signals"),
        ),
    ],
)
def test_a_crash_is_named(verdict, listing, port, words):
    assert [(each["kind"], each["port"]) for each in verdict(listing, port)["differences"]] == [
        ("crash", words)
    ]


def test_a_port_that_asks_again_where_the_listing_ends_has_another_ending(compare):
    report = compare('10 PRINT "BYE"', "print('Bye'); input()")[1]
    assert "flow, from line 10: the port wants more input where the listing ends" in report
    assert "EOFError" not in report


@pytest.fixture
def accepted(compare, tmp_path):
    path = tmp_path / "accepted.toml"
    assert compare(GUESS, REWORDED, *KEYS, "--accepted", path, "--accept-wording")[0] == 0
    return path


def test_accepted_wording_names_a_line_and_the_words_on_both_sides(accepted, kinds):
    assert {kind for kind, _ in kinds(GUESS, REWORDED, *KEYS)} == {"wording"}
    assert read_accepted(accepted)[-4:] == [
        (20, "YOUR GUESS", "Well (1-9)?"),
        (30, "TOO LOW", "Go up."),
        (40, "TOO HIGH", "Come down!"),
        (50, "YOU TOOK {1} TRIES, SO {2} POINTS", "{1} goes earn you {2}"),
    ]
    assert kinds(GUESS, REWORDED, "--keys", "8\n3\n7\n", "--accepted", accepted) == []


@pytest.mark.parametrize(
    ("right", "wrong", "first"),
    [
        ("tries += 1", "tries += 2", ("value", 50)),
        ('if guess < 7: print("Go up.")', 'if guess < 7: print("Come down!")', ("flow", 30)),
        ('print("Go up.")', 'guess < 6 and print("Go up.")', ("flow", 30)),
        ("guess < 7", "guess < 6", ("flow", 30)),
    ],
)
def test_accepting_never_hides_another_number_or_branch(accepted, kinds, right, wrong, first):
    before = accepted.read_bytes()
    port = REWORDED.replace(right, wrong)
    assert kinds(GUESS, port, *KEYS, "--accepted", accepted, "--accept-wording")[0] == first
    assert accepted.read_bytes() == before


def test_a_bug_among_new_wording_is_not_accepted_with_it(kinds, tmp_path):
    port = REWORDED.replace("guess < 7", "guess < 6").replace("guess > 7", "guess != 7")
    assert kinds(GUESS, port, *KEYS, "--accepted", tmp_path / "a.toml", "--accept-wording") == [("flow", 30)]


def test_the_users_own_entries_and_comments_stay(compare, tmp_path):
    path = tmp_path / "a.toml"
    own = 'version = 1\n# Mine\n[[wording]]\nline = 10\nlisting = "{1} OF {2}"\nport = "of {2}, {1}"\n'
    path.write_bytes(own.replace("\n", "\r\n").encode("utf-16"))
    listing, port = '10 PRINT 3;" OF ";4\n20 PRINT "END"', "print('of 4, 3'); print('\\xc9 {\"fin\"}')"
    assert compare(listing, port, "--accepted", path, "--accept-wording")[0] == 0
    assert path.read_text("utf-8").startswith(own)
    assert compare(listing, port.replace("4, 3", "3, 4"), "--accepted", path)[0] == 1


def test_each_difference_is_reported_once_with_its_shortest_script(verdict, tmp_path):
    scripts = [{"keys": keys, "seed": seed} for seed, keys in enumerate(["1\n2\n9\n7\n", "1\n8\n9\n", "7\n"])]
    (tmp_path / "s.json").write_text(json.dumps({"version": 1, "scripts": scripts}), "utf-8")
    port = REWORDED.replace('print("Come down!")', "print('Too low')")
    found = verdict(GUESS, port, "--scripts", tmp_path / "s.json", "--jobs", "2")["differences"]
    bugs = [(each["line"], each["seed"], each["keys"]) for each in found if each["kind"] != "wording"]
    assert bugs == [(40, 1, "8\n")]


def test_exploring_finds_a_bug_at_the_edge_of_a_comparison(verdict):
    listing = '10 INPUT "AGE? ";A\n20 IF A * 3 < 1500 THEN PRINT "YOUNG": END\n30 PRINT "OLD"'
    port = "print('young' if float(input('Age? ')) * 3 {} 1500 else 'old')"
    assert verdict(listing, port.format("<"), "--explore", "--skip-absurd")["verdict"] == "same"
    (found,) = verdict(listing, port.format("<="), "--explore", "--skip-absurd")["differences"]
    assert (found["kind"], found["line"], found["keys"]) == ("flow", 30, "500\n")


@pytest.mark.parametrize("minus", ["\u2212", "\u2013", "\uff0d"])
def test_a_minus_sign_of_any_sort_is_part_of_the_number(kinds, minus):
    assert kinds('10 PRINT "SCORE ";24', f"print('score {minus}24')") == [("value", 10)]
    assert kinds('10 PRINT "SCORE "; - 24', f"print('score {minus}24')") == []


def test_output_that_a_timeout_cuts_off_is_not_wording(verdict, tmp_path):
    port = "import time; print('you have', end=''); time.sleep(60)"
    options = "--timeout", "0.5", "--accepted", tmp_path / "w.toml", "--accept-wording"
    assert verdict('10 PRINT "YOU HAVE 3 LIVES": PRINT "BYE"', port, *options)["verdict"] == "unproved"
    assert read_accepted(tmp_path / "w.toml") == []


def test_a_tolerance_lets_only_near_numbers_pass(kinds):
    assert kinds("10 PRINT 1 / 3\n20 PRINT 5", "print(0.3333); print(6)", "--tolerance", "0.001") == [
        ("value", 20)
    ]


def test_a_long_message_is_listed_from_where_it_differs(compare):
    words = "THIS IS A VERY LONG WAY OF SAYING THAT THE ANSWER IS"
    report = compare(f'10 PRINT 1\n20 PRINT "{words} YES"', f"print(2); print('{words} AYE')")[1]
    assert 'ANSWER IS YES" -> "...' in report


def test_a_same_that_left_gaps_says_so_first(compare):
    first = compare(
        '10 INPUT N: IF N THEN END\n20 PRINT "NONE"\n5 PRINT "HI"', "input('hi?')", "--keys", "1\n"
    )[1]
    assert first.partition("\n")[0].endswith("but the scripts left gaps: 1 branch and 1 line not tried")


@pytest.mark.parametrize("start", ["", "THIS IS "])
@pytest.mark.parametrize("end", ["", "?BAD SUBSCRIPT ERROR IN 20"])
def test_a_port_may_or_may_not_print_the_start_of_a_print_that_fails(kinds, start, end):
    listing = '10 PRINT "THIS IS IT"\n20 PRINT "THIS IS ";A(11)'
    assert kinds(listing, f"print('THIS IS IT'); print({start!r}); print({end!r})") == []
