import pytest

from emu.applesoft.model import Program
from emu.engine import Wait
from emu.listing import read_listing
from emu.porting.explore.clues import Clues, spelt
from emu.porting.explore.turns import ABSURD, ODD, Question

YES_OR_NO = '10 INPUT A$: IF A$ = "YES" THEN END'


def clues_of(listing, wait=Wait.INPUT):
    program = Program(read_listing(listing).lines)
    return Clues(Question(program.first, wait), program)


@pytest.mark.parametrize(
    ("screen", "number", "oddness"),
    [
        ("HOW MANY", "3", 0),
        ("HOW MANY", "1000000", 0),
        ("HOW MANY", "1000001", ABSURD),
        ("HOW MANY", "0", ODD),
        ("0 ENDS THE GAME", "0", 0),
        ("HOW MANY", "-1", ABSURD),
        ("-1 ENDS THE GAME", "-1", 0),
        ("-1 ENDS THE GAME", "-2", ODD),
        ("HOW MANY", "1.5", ABSURD),
        ("YOU HAVE $2.75", "1.25", ODD),
        ("YOU HAVE $2.75", "1.255", ABSURD),
        ("YOU HAVE $2.75", "2.75", 0),
        ("PICK 1-5", "1", 0),
        ("PICK 1-5", "5", 0),
        ("PICK 1 TO 5", "6", ODD),
        ("1=EASY 2=HARD", "3", ODD),
        ("1=EASY 2=HARD\nYOUR BET", "3", 0),
        ("YOU HAVE 20 AND I HAVE 30", "3", 0),
    ],
)
def test_a_number_is_judged_by_what_the_screen_offers(screen, number, oddness):
    assert clues_of("10 INPUT N").answer([number], screen) == (f"{number}\n", oddness)


@pytest.mark.parametrize(
    ("listing", "word", "oddness"),
    [
        *((YES_OR_NO, word, oddness) for word, oddness in {"YES": 0, "NO": 0, "ANN": ODD, "7": ODD}.items()),
        *(
            ("10 INPUT A$", *each)
            for each in {"ANN": 0, "AL": 1, "A+B": ODD, "": ABSURD, "-5": ABSURD}.items()
        ),
    ],
)
def test_a_word_is_judged_by_what_the_listing_looks_for(listing, word, oddness):
    assert clues_of(listing).answer([word], "").oddness == oddness


def test_an_answer_is_as_odd_as_its_oddest_item_and_can_always_be_typed():
    clues = clues_of("10 INPUT A$,B(I),C")
    assert clues.answer(["A:B", "X", "-1"], "") == ("1,1,-1\n", ABSURD)
    assert clues.items(clues.answer(["ANN", "2", "3"], "")) == ["ANN", "2", "3"]


def test_a_key_is_odd_if_others_are_looked_for_and_never_one_that_stops_the_machine():
    clues = clues_of('10 GET A$: IF A$ = "Y" THEN END', Wait.GET)
    answers = [clues.answer([key], "") for key in "YN\x03\r"]
    assert answers == [("Y", 0), ("N", 0), (" ", ODD), ("\n", ODD)]


def test_the_words_that_a_later_question_looks_for_are_not_choices():
    listing = (
        '10 INPUT A$: INPUT B$: IF A$ = "UP" OR B$ = "LEFT" THEN END\n20 INPUT A$: IF A$ = "GO" THEN END'
    )
    assert clues_of(listing).choices == ["UP"]


def test_numbers_are_spelt_as_a_person_types_them():
    assert [spelt(n) for n in (100, -0.0, 2.5, 1e-7, 1e30)] == ["100", "0", "2.5", "0", "1000000000000"]
