"""Each example is judged rightly with one heuristic, and otherwise without it."""

import pytest

from emu.listing import read_listing
from emu.porting.compare import heuristics
from emu.porting.compare.comparison import Comparison
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.trial import Trial
from emu.porting.port import Port, PortRun
from emu.porting.runner import run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject


def judged(listing, printed):
    """`printed` is the port's output, or its output for each set of keys. Gives each kind and line."""
    subject = Subject(read_listing(listing.replace(" | ", "\n").encode()))
    runs = printed.items() if isinstance(printed, dict) else [("", printed)]
    trials = [
        Trial(run_listing(subject, Script(keys)), PortRun(text) if isinstance(text, str) else text)
        for keys, text in runs
    ]
    differences = Comparison(subject, Port(()), trials).verdict().differences
    return ", ".join(f"{each.kind} {each.line}" for each in differences)


ASK = '10 INPUT "N?";N | 20 '
COWS = '10 FOR I = 1 TO 3: PRINT I;" {}": NEXT'
EXAMPLES = [
    ("JOIN_WORD", '10 PRINT "COW"; | 20 PRINT "S"', "cattle", "wording 10"),
    ("JOIN_MARKS", '10 FOR I = 1 TO 3: PRINT "*";: NEXT', "**", "value 10"),
    ("JOINED_SENTENCE", '10 A$ = "YOU " + "WIN": PRINT A$', "victory", "wording 10"),
    ("HOLD_LAST_MATCH", '10 PRINT "HELLO" | 20 PRINT "BYE"', "hello there\nbye", "wording 10"),
    (
        "STAY_ON_ROW",
        '10 PRINT "RULES (1 OR 0)": PRINT "GO"',
        "Rules\nYou have 500\nGo",
        "wording 10, wording 10",
    ),
    ("LOOK_FURTHER", '10 PRINT "YOU HAVE ";5;" COWS"', "~" * 80 + "\nyou have 5 cows", "wording 10"),
    ("MARK_AGAINST_WORD", '10 PRINT "SCORE";.5', "Points.5", "wording 10"),
    ("NUMBER_IN_PLACE", '10 PRINT "SCORE ";5', "Points 6", "value 10, wording 10"),
    ("ECHO_NOT_NEEDED", '10 INPUT "";A$: PRINT A$: PRINT "END"', {"HI\n": "HI\nend"}, ""),
    ("ANOTHER_MARK", '10 PRINT "GO": PRINT "++": PRINT "ON": END : PRINT "+-"', "go\n+-\non", "flow 10"),
    (
        "WHOLE_WORD",
        '10 INPUT "N?";A$ | 20 PRINT "IT IS ";A$',
        {"A\n": "n? that is a", "B\n": "n? that is b"},
        "wording 20",
    ),
    ("HINT_AFTER_PROMPT", ASK + 'PRINT "BYE"', {"1\n": "Well? (1-9) bye"}, "wording 10"),
    ("END_OF_PROMPT", ASK + 'PRINT "BYE"', {"1\n": "n? so bye"}, "wording 20"),
    ("NOISE", ASK + 'PRINT "WIN" | 30 PRINT "BYE": END : PRINT "LOSE"', {"1\n": "n? lose\nsorry"}, "flow 20"),
    (
        "LOST_AFTER_FLOWS",
        '1 PRINT "UP" | 2 PRINT "UP" | 3 PRINT "UP" | 4 PRINT 5: END : PRINT "DOWN"',
        "down\ndown\ndown\n6",
        "flow 1, flow 2, flow 3",
    ),
    ("ANOTHER_NAME", '10 READ A$: PRINT "A ";A$: DATA JACK,KING', "a king", "flow 10"),
    ("RUN_ON", '10 PRINT "PICO": END : PRINT "FERMI"', "Pico Fermi", "flow 10"),
    ("LIKE_ANOTHER", '10 PRINT "PICO": END : PRINT "FERMI"', "Fermi", "flow 10"),
    (
        "TAKEN_WORDS",
        ASK + 'IF N THEN PRINT "WIN": END | 30 PRINT "LOSE"',
        {"1\n": "n? yay", "0\n": "n? yay"},
        "flow 20, flow 30",
    ),
    ("UNUSUAL_WORDS", COWS.format("COWS"), "1 cows\n2 cows\n3 pigs", "flow 10"),
    ("PUNCTUATION", COWS.format("COWS"), "1 cows\n2 cows\n3 cows!", "wording 10"),
    ("PLURAL", COWS.format("COWS"), "1 cow\n2 cows\n3 cows", "wording 10"),
    ("PLURAL", COWS.format("MEN"), "1 man\n2 men\n3 men", "wording 10"),
    ("OTHER_NUMERAL", '10 PRINT "YOU HAVE 3 LIVES"', "You have 4 lives", "value 10"),
    ("HINT", '10 INPUT "GUESS?";N', {"1\n": "Guess (1-9)?"}, "wording 10"),
    ("LOST_NUMERAL", '10 PRINT "1 2 3" | 20 PRINT "GO"', "1 2\ngo", "value 10"),
    ("OTHER_DRAWING", '10 FOR I = 1 TO 3: PRINT "*";: NEXT', "**", "value 10"),
    (
        "TITLE_LEFT_OUT",
        '1 IF 1 THEN PRINT "HI" | 2 PRINT "BY ME": GOTO 10 | ' + ASK + "END",
        {"1\n": "hi\nn?"},
        "wording 2",
    ),
    ("ANIMATION", "5 FOR I = 1 TO 9: VTAB 1: PRINT I: NEXT | " + ASK + "END", {"1\n": "n?"}, "wording 5"),
    ("FIRST_PASSAGE", '10 PRINT "TITLE": GOTO 20 | 20 PRINT "GO"', "go", "wording 10"),
    ("ROW_LEFT_OUT", ASK + 'PRINT "WELL": PRINT "BYE"', {"1\n": "n? bye"}, "wording 20"),
    ("BARE_NUMBER", '10 PRINT "GO"', "12\ngo", "value 10"),
    ("HABITUAL_ROW", ASK + 'PRINT "BYE"', dict.fromkeys(["1\n", "2\n"], "n?\nwell\nbye"), "wording 20"),
    ("TITLE_ROW", '10 PRINT "GO"', "welcome\ngo", "wording 10"),
    (
        "REWRITTEN_ROW",
        ASK + 'PRINT "IT IS OVER": PRINT "BYE"',
        {"1\n": "n? it is done\nso\nbye"},
        "wording 20, wording 20",
    ),
    ("SAME_WRONG_VALUE", "10 PRINT 1 | 20 PRINT 1", "2\n2", "value 10"),
    (
        "LOST_AT_QUESTION",
        '10 INPUT "AGE?";N | 20 PRINT 5: END : PRINT "NAME?"',
        {"1\n": "name? 6"},
        "flow 10",
    ),
    (
        "CRASH_WHEN_LOST",
        '10 INPUT "AGE?";N | 20 INPUT "NAME?";N',
        {"1\n": PortRun("name?", "ValueError: 1", 1)},
        "flow 10, crash 20",
    ),
    ("PLOTTED", '10 FOR I = 1 TO 3: PRINT TAB( I * 2);"WAVE": NEXT', "wave\nwave\nwave", "value 10"),
    ("MARKS", '10 PRINT "X O": PRINT "O X"', "X O O X", "value 10"),
    ("LATE_FIRST_ROW", ASK + 'PRINT "*-*": PRINT "-*-"', {"1\n": "n? *-*\n-*-"}, ""),
]


@pytest.mark.parametrize(
    ("name", "listing", "printed", "found"), EXAMPLES, ids=[each[0] for each in EXAMPLES]
)
def test_a_heuristic_decides_its_example(name, listing, printed, found):
    heuristic = Heuristic[name]
    wins = heuristics.wins[heuristic]
    assert judged(listing, printed) == found
    assert heuristics.wins[heuristic] > wins
    heuristics.switched_off.add(heuristic)
    try:
        assert judged(listing, printed) != found
    finally:
        heuristics.switched_off.clear()


@pytest.mark.parametrize(
    ("listing", "printed", "found"),
    [
        ('10 PRINT "HELLO": INPUT "NAME?";A$ | 20 PRINT "BYE"', {"AL\n": "hello\nbye"}, "flow 10"),
        (ASK + 'PRINT "WELL": INPUT "NAME?";A$ | 30 PRINT "BYE"', {"1\nAL\n": "n? well\nbye"}, "flow 20"),
    ],
    ids=["in the title", "in a longer passage"],
)
def test_a_question_that_the_port_leaves_out_is_a_bug(listing, printed, found):
    assert judged(listing, printed) == found


def test_a_table_that_stays_on_the_screen_is_no_animation():
    listing = "5 FOR I = 1 TO 6: VTAB I: PRINT I: NEXT | " + ASK + "END"
    assert judged(listing, {"1\n": "1\n2\n3\n4\n5\n7\nn?"}) == "value 5"
