import json
import os
import subprocess
import sys

import pytest

from emu import Machine
from emu.cli import main
from emu.disk import blank_disk
from emu.listing import read_listing
from emu.porting.explore.passes import Experiment
from emu.porting.explore.search import explore
from emu.porting.runner import run_listing
from emu.porting.subject import Subject
from tests.support import ROOT, run

PUZZLES = {
    "a word": '10 INPUT A$: IF LEFT$ (A$,3) < > "XYZ" THEN END\n20 PRINT',
    "a hidden number": "10 S = INT (1E5 * RND (1)): INPUT G: IF G < > S THEN END\n20 PRINT",
    "a sum": "10 INPUT C$: INPUT A: IF 3 * A < > 9003 THEN END\n20 PRINT",
    "a place on a board": "10 DIM B(12,12):B(11,7) = 1: INPUT X,Y: IF B(X,Y) = 0 THEN END\n20 PRINT",
    "a long game": '10 FOR I = 1 TO 25: INPUT A$: IF A$ < > "ON" THEN END\n15 NEXT\n20 PRINT',
    "a very long game": "10 FOR I = 1 TO 150: GET A$: NEXT\n20 PRINT",
    "the first question": '10 INPUT A$: IF A$ = "N" THEN 30\n20 PRINT\n30 INPUT B: PRINT RND (1): GOTO 30',
    "a rare seed": "10 IF RND (1) < .95 THEN END\n20 PRINT",
    "keys": '10 GET A$: IF A$ < > "Q" THEN END\n15 GET A$: IF ASC (A$) < > 27 THEN END\n20 PRINT',
    "polling": "10 K = PEEK (49152): IF K < 128 THEN 10\n15 POKE - 16368,0: IF K < > 218 THEN 10\n20 PRINT",
    "waiting": '10 WAIT - 16384,128: GET A$: IF A$ < > "7" THEN END\n20 PRINT',
    "machine code": "10 CALL - 756: IF PEEK ( - 16384) < > 74 THEN END\n20 PRINT",
    "the key counter": "10 GET A$:X = RND ( - PEEK (78)): INPUT G: IF G < > INT (X * 1E9) THEN END\n20 PRINT",
}


def explored(listing, effort=0.3, **options):
    subject = Subject(read_listing(listing), **options)
    return subject, explore(subject, effort)


def plain_keys(listing):
    return [script.keys for script in explored(listing)[1].scripts if not script.absurd]


def outputs(listing):
    scripts = explored(listing)[1].scripts
    return {
        run(Machine(), listing, script.keys, script.seed).output.split()[-1]: script
        for script in scripts[::-1]
    }


@pytest.mark.parametrize("name", PUZZLES)
def test_the_scripts_reach_every_line_when_run_afresh(name):
    subject, found = explored(PUZZLES[name])
    reached = {line for script in found.scripts for line in run_listing(subject, script).reached}
    assert sorted(reached) == found.reached == found.lines


@pytest.mark.parametrize("name", ["a word", "keys", "polling"])
def test_it_works_on_a_rom(rom, name):
    found = explored(PUZZLES[name], 1, rom=rom)[1]
    assert found.reached == found.lines


def test_each_branch_of_on_is_taken():
    listing = '10 INPUT N: ON N GOTO 20,30,40: PRINT "NONE": END\n'
    listing += '20 PRINT "A": END\n30 PRINT "B": END\n40 PRINT "C"'
    assert outputs(listing).keys() >= {"NONE", "A", "B", "C"}


def test_the_edges_of_a_comparison_are_tried():
    keys = set(plain_keys("10 INPUT N: IF N + 5 < 505 THEN PRINT"))
    assert {"499\n", "500\n", "501\n"} < keys
    assert len(keys) <= 7


def test_a_sum_is_run_with_no_zero_in_it():
    scripts = explored(
        '10 INPUT A$: IF A$ = "GO" THEN B = 2\n20 INPUT A$: IF A$ = "UP" THEN C = 3\n30 PRINT B * C'
    )[1].scripts
    assert "GO\nUP\n" in [script.keys for script in scripts]


def test_a_word_is_tried_on_each_side_of_one_that_it_is_sorted_against():
    keys = [each[:-1] for each in plain_keys('10 INPUT A$: PRINT A$ < "MM"')]
    assert {(word > "MM") - (word < "MM") for word in keys} == {-1, 0, 1}


def test_a_game_is_played_out_with_plain_answers_and_several_seeds():
    listing = '10 FOR I = 1 TO 5: INPUT "HOW MANY";N:T = T + N: NEXT : PRINT T + RND (1)'
    scripts = explored(listing, 1)[1].scripts
    plain = [script for script in scripts if not script.is_odd]
    assert [script.keys.count("\n") for script in plain] == [5] * 6
    assert len({script.seed for script in plain}) > 2


def test_a_script_says_where_its_first_odd_and_its_first_absurd_answer_start():
    listing = '10 INPUT A$: IF A$ < > "GO" THEN END\n20 INPUT A: IF A < > 0 THEN END\n'
    script = outputs(listing + '30 INPUT B: IF B = - 4 THEN PRINT "FOUND"')["FOUND"]
    assert (script.keys, script.odd_at, script.absurd_at) == ("GO\n0\n-4\n", 3, 5)


def test_a_refused_answer_is_given_only_where_the_refusal_is_the_point():
    listing = '10 INPUT A$: IF A$ < > "GO" THEN 10\n20 INPUT N: IF N = 7 THEN PRINT "SEVEN"'
    keys = plain_keys(listing)
    assert sum(not each.startswith("GO\n") for each in keys) == 1 < len(keys)


def test_the_search_stops_early_when_nothing_is_left_to_find():
    brief, long = Experiment(), Experiment()
    for effort, experiment in ((3, brief), (1000, long)):
        explore(Subject(read_listing("10 INPUT A$")), effort, experiment)
    assert brief == long


def test_only_the_scripts_that_need_an_absurd_answer_are_marked():
    found = outputs('10 INPUT "AGE? ";A: IF A < 0 THEN PRINT "UNBORN": END\n20 PRINT "FINE"')
    assert (found["UNBORN"].absurd, found["FINE"].absurd) == (True, False)


def test_an_error_comes_with_the_shortest_keys_that_cause_it():
    found = explored("10 INPUT N:T = T + 1: IF T > 2 THEN PRINT 1 / (N - 7)\n20 GOTO 10")[1]
    ((line, message, script),) = [error for error in found.errors if "ZERO" in error.message]
    assert (line, message, script.keys[-2:], len(script.keys)) == (10, "?DIVISION BY ZERO ERROR", "7\n", 6)


def test_a_listing_that_never_stops_is_given_up():
    assert [script.stop for script in explored("10 GOTO 10", max_seconds=5)[1].scripts] == ["limit"]


def test_the_command_shows_the_listing_with_what_was_not_reached(tmp_path, capsys):
    (tmp_path / "a.bas").write_bytes(b'10 REM TITLE\n20 IF 1 THEN 40\n30 PRINT "NO"\n40 PRlNT\n50 DATA 1\n')
    assert main(["explore", str(tmp_path / "a.bas"), "-o", str(tmp_path / "s.json")]) == 0
    rows = capsys.readouterr().out.splitlines()
    assert rows[:4] == ["   10 REM TITLE", " ? 20 IF 1 THEN 40", '!! 30 PRINT "NO"', "   40 PRlNT"]
    assert rows[-2:] == [
        "?SYNTAX ERROR IN 40 (applesoft repair mends it), given --seed 1",
        "1 script reached 2 of 3 lines; not 30",
    ]
    stored = json.loads((tmp_path / "s.json").read_bytes())
    assert (stored["version"], stored["lines"], stored["reached"]) == (1, [20, 30, 40], [20, 40])
    assert stored["errors"] == [
        {"line": 40, "message": "?SYNTAX ERROR", "seed": 1, "keys": "", "absurd": False}
    ]


def test_the_same_effort_gives_the_same_scripts_in_any_process():
    command = [sys.executable, "-c", "from emu.cli import main; main()", "explore", "examples/orchard.bas"]
    first, second = (
        subprocess.check_output(
            [*command, "--json", "--effort", "1"], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert json.loads(first)["reached"] == json.loads(first)["lines"]


VISITS = """\
10 D$ = CHR$ (4): ONERR GOTO 30
20 PRINT D$;"OPEN VISITS": PRINT D$;"READ VISITS": INPUT V
30 POKE 216,0: PRINT D$;"CLOSE": PRINT D$;"OPEN VISITS": PRINT D$;"WRITE VISITS": PRINT V + 1
40 PRINT D$;"CLOSE": INPUT "NAME? ";A$: IF A$ = "MAX" THEN PRINT D$;"RUN OTHER"
50 PRINT "VISIT ";V + 1
"""


@pytest.mark.parametrize("is_on_the_disk", [True, False])
def test_each_script_finds_the_disk_unchanged_and_the_host_is_never_written(tmp_path, capsys, is_on_the_disk):
    machine = Machine(disk=blank_disk())
    for name, listing in (("GAME", VISITS), ("OTHER", '5 PRINT "ELSEWHERE"')):
        machine.load(listing)
        machine.type(f"SAVE {name}\n")
        machine.advance(10**8)
    machine.disks[0].keep_copy(image := tmp_path / "a.dsk")
    (tmp_path / "a.bas").write_text(VISITS, "utf-8")
    before = image.read_bytes()
    source = [image, "--file", "GAME"] if is_on_the_disk else [tmp_path / "a.bas", "--disk", image]
    port = "print('elsewhere' if input('Name? ') == 'MAX' else 'visit 1')"
    options = ["--explore", "--effort", "1", "--jobs", "1", "--", sys.executable, "-S", "-c", port]
    assert main(["compare", *map(str, source), *options]) == 0
    assert "scripts reached 5 of 5 lines" in capsys.readouterr().out
    assert image.read_bytes() == before


def test_only_a_decision_that_missed_a_way_is_one_sided():
    found = explored("10 INPUT N: IF N > 5 THEN PRINT\n20 IF N * N < 0 THEN PRINT\n30 PRINT")[1]
    assert found.one_sided == [20]


def test_of_two_games_that_do_the_same_the_shorter_is_kept():
    found = explored('10 INPUT A$: IF LEN (A$) > 2 THEN PRINT "LONG"')[1]
    assert max(len(script.keys) for script in found.scripts if not script.absurd) <= len("1234\n") + 1


def test_a_comparison_late_in_a_long_turn_is_made_equal_too():
    listing = "10 INPUT N: FOR I = 1 TO 70: IF I < 0 THEN END\n20 NEXT : PRINT N < 4711"
    assert "4711\n" in [script.keys for script in explored(listing, 1)[1].scripts]
