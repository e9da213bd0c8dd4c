"""Each way of answering has a puzzle that it solves within a small budget, when its rivals are off."""

from random import Random

import pytest

from emu.listing import read_listing
from emu.porting.explore.answers import ANSWERS, KEYS, NUMBERS, TEXTS
from emu.porting.explore.corrections import CORRECTIONS
from emu.porting.explore.passes import Chooser, Experiment
from emu.porting.explore.search import explore
from emu.porting.subject import Subject

# Each is solved by reaching line 99.
PUZZLES = {
    "board-square": "10 INPUT X,Y: IF X = 3 AND Y > 0 THEN 99",
    "array-subscripts": "10 DIM B(12,9):B(11,7) = 1: INPUT X,Y: IF B(X,Y) THEN 99",
    "no-more-keys": "10 IF PEEK (49152) < 128 THEN 99",
    "small-number": "10 INPUT N: IF N = 2 THEN 99",
    "large-number": "10 INPUT N: IF N > 200 THEN 99",
    "odd-number": "10 INPUT N: IF N < - 50 THEN 99",
    "constant": "10 INPUT N: IF N = 4711 THEN 99",
    "beside-constant": "10 INPUT N: IF N > 4711 THEN 99",
    "part-of-constant": "10 INPUT N: IF N > 3000 AND N < 4000 THEN 99",
    "number-on-screen": "10 PRINT 7 * 673: INPUT N: IF N = 4711 THEN 99",
    "number-in-strings": "10 INPUT N: IF N = 4711 THEN 99\n20 DATA 4711",
    "variable": "10 DIM S(1):S(1) = 7 * 673: INPUT N: IF N = 4711 THEN 99",
    "part-of-variable": "10 S = 5000: INPUT N: IF N > 3000 AND N < 4000 THEN 99",
    "step-from-last": "10 INPUT A: IF A < 9 THEN 10\n20 INPUT N: IF N = A + 1 THEN 99",
    "compared-word": '10 INPUT A$: IF A$ = "PLUGH" THEN 99',
    "word-on-screen": '10 INPUT "SAY PLUGH";A$: IF A$ = "PLUGH" THEN 99',
    "word-in-listing": '10 INPUT A$: READ W$: IF A$ = W$ THEN 99\n20 DATA "PLUGH"',
    "stock-word": '10 INPUT A$: IF A$ = "YES" THEN 99',
    "letter": '10 INPUT A$: IF A$ > "T" AND A$ < "Z" THEN 99',
    "number-as-text": "10 INPUT A$: IF VAL (A$) > 2 THEN 99",
    "jumble": "10 INPUT A$: IF LEN (A$) = 4 THEN 99",
    "string-variable": '10 W$ = "PL" + "UGH": INPUT A$: IF A$ = W$ THEN 99',
    "first-letter": '10 GET A$: IF A$ = "Q" THEN 99',
    "key-code": "10 GET A$: IF ASC (A$) + 128 = 155 THEN 99",
    "any-key": '10 GET A$: IF A$ > "T" THEN 99',
    "whole-line": '10 GET A$: IF A$ = "GO" OR A$ = CHR$ (13) THEN 99',
    "other-side": '10 INPUT A$: IF MID$ (A$,2) = CHR$ (35) + "Q" THEN 99',
    "other-key": "10 GET A$: IF ASC (A$) + 128 = 5 * 31 THEN 99",
    "other-length": "10 INPUT A$: IF LEN (A$) = 23 THEN 99",
}
SOLVING = {"solved-answer", "every-edge"}


def solves(puzzle, without):
    experiment = Experiment(without)
    found = explore(Subject(read_listing(f"{puzzle}\n98 END\n99 END")), 0.1, experiment)
    return 99 in found.reached, experiment


@pytest.mark.parametrize("name", PUZZLES)
def test_a_pass_solves_its_puzzle_and_is_given_the_credit(name):
    (table,) = (each for each in (ANSWERS, NUMBERS, TEXTS, KEYS, CORRECTIONS) if name in each)
    off = {*table, *CORRECTIONS, *SOLVING} | (ANSWERS.keys() - {"fresh-items"})
    off |= NUMBERS.keys() if table is ANSWERS else set()
    is_solved, experiment = solves(PUZZLES[name], off - {name})
    assert is_solved
    assert 0 < experiment.wins[name] <= experiment.turns[name]
    is_solved, experiment = solves(PUZZLES[name], off)
    assert not is_solved
    assert not off & experiment.turns.keys()


@pytest.mark.parametrize("name", sorted(SOLVING))
def test_a_number_is_solved_for_across_turns_and_through_int(name):
    puzzle = "10 INPUT N: INPUT A$: IF INT (N / 20) * 7 - 1234 = 1769 THEN 99"
    assert solves(puzzle, SOLVING - {name})[0]
    assert not solves(puzzle, SOLVING)[0]


def test_only_the_pass_that_applied_is_listed_as_used():
    table = {"declines": (1000, lambda _: None), "off": (1000, str), "doubles": (1, lambda n: 2 * n)}
    chooser = Chooser(Random(0), ["off"])
    assert (chooser.draw(table, 0), chooser.used) == (0, ["doubles"])
