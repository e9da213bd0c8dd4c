"""`proved` is earned, and the proof's file keeps all that anyone put in it."""

import io
import os
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from emu.porting import assert_proved, assert_same_output, stored_scripts
from tests.support import DATA, ROOT

NAMES = '10 INPUT "NAME? ";A$\n20 PRINT "HI ";A$'
GREETS = "print('hi', input('Name? '))"
# No search could guess the password, HPE.
LOCKED = """10 INPUT "WORD? ";A$:H = 0: IF A$ = "" THEN END
20 FOR I = 1 TO LEN (A$):H = H * 131 + ASC ( MID$ (A$,I,1)):H = H - INT (H / 99991) * 99991: NEXT
30 IF SIN (H) < > SIN (46249) THEN END
40 PRINT "OPEN"
"""
UNLOCKS = "print('open' * (input('Word? ') == 'HPE'))"
RARE = '10 R = RND (1): IF R > .5 AND R < .5001 THEN PRINT "JACKPOT"\n20 PRINT INT (R * 6)'
DRAWS = "r = {}\nif .5 < r < .5001: print({!r})\nprint(int(r * 6))"


def stored(prove):
    return tomllib.loads(prove.proof.read_text(encoding="utf-8"))


def test_a_later_run_does_not_search_unless_the_listing_has_changed(prove, monkeypatch):
    assert prove(NAMES, GREETS)["verdict"] == "proved"
    before = prove.proof.read_bytes()
    with monkeypatch.context() as patch:
        patch.delattr("emu.porting.prove.finding.find")
        assert prove(NAMES.replace("\n", "\r\n\r\n").lower(), GREETS)["verdict"] == "proved"
    assert prove.proof.read_bytes() == before
    said = prove(NAMES + '\n30 IF A$ = "PLUGH" THEN PRINT "MAGIC"', GREETS)
    assert [(each["line"], each["keys"]) for each in said["differences"]] == [(30, "PLUGH\n")]


def test_a_line_that_no_path_reaches_is_left_out(prove):
    listing = "10 D = INT (RND (1) * 6): IF D > 5 THEN 40\n20 PRINT D: END\n30 PRINT\n40 PRINT"
    said = prove(listing, "import random; print(random.randrange(6))")
    assert (said["verdict"], said["lines"], said["reached"]) == ("proved", [10, 20], [10, 20])


def test_a_gap_is_listed_with_its_condition_and_may_be_named(prove):
    said = prove(LOCKED, UNLOCKS)
    assert said["verdict"] == "unproved"
    assert [(gap["line"], gap["kind"]) for gap in said["gaps"]] == [(30, "branch"), (40, "line")]
    assert (
        "line 30: SIN(H) <> SIN(46249) was never false, so line 40 never ran"
        in prove.report(LOCKED, UNLOCKS)[1]
    )
    prove.declare('[[gap]]\nline = 30\nreason = "a secret"')
    said = prove(LOCKED, UNLOCKS)
    assert (said["verdict"], said["declared"]) == (
        "proved",
        ["that the gaps in lines 30 and 40 do not matter"],
    )


def test_a_game_played_by_hand_closes_a_gap_and_outlives_a_search(prove, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("hpe\n"))
    assert prove(LOCKED, UNLOCKS, "--play")["verdict"] == "proved"
    assert prove(LOCKED + "50 REM", UNLOCKS)["verdict"] == "proved"
    assert prove(LOCKED, UNLOCKS.replace("open", "open 2"))["verdict"] == "different"


def test_one_script_can_be_kept_but_proves_nothing_alone(prove):
    assert prove(NAMES, GREETS, "--keys=AL\n")["verdict"] == "unproved"
    assert not prove.proof.exists()
    assert prove(LOCKED, UNLOCKS, "--keys=HPE\n", "--keep")["verdict"] == "proved"


def test_a_script_that_showed_a_bug_stays_and_is_kept_once(prove):
    for listing in (NAMES, NAMES, NAMES + "\n30 END"):
        prove(listing, GREETS + "; print(7)")
    assert [each["found"] for each in stored(prove)["script"] if each["found"] != "search"] == [
        "value from line 20"
    ]


@pytest.mark.parametrize(
    ("source", "chooses"),
    [
        ("__import__('random').random()", True),
        ("__import__('emu.porting').porting.Rnd()()", True),
        ("float(open(__import__('os').environ['APPLESOFT_RND']).readline())", True),
        ("__import__('emu.porting').porting.Rnd(int(__import__('os').environ['APPLESOFT_SEED']))()", False),
    ],
    ids=["shared", "Rnd", "the file", "only the seed"],
)
def test_a_one_in_ten_thousand_branch_is_taken_however_the_port_draws(prove, source, chooses):
    assert prove(RARE, DRAWS.format(source, "jackpot"))["verdict"] == "proved"
    assert stored(prove)["search"]["chooses_draws"] is chooses
    assert prove(RARE, DRAWS.format(source, "9"))["verdict"] == "different"


@pytest.mark.parametrize(
    ("test", "word"), [("< .3", "proved"), ("<= .3", "different"), ("< .301", "different")]
)
def test_the_edge_of_a_draw_is_tried(prove, test, word):
    listing = '10 IF RND (1) < .3 THEN PRINT "LOW": END\n20 PRINT "HIGH"'
    assert (
        prove(listing, f"import random; print('low' if random.random() {test} else 'high')")["verdict"]
        == word
    )


def test_a_port_that_takes_yes_for_y_is_different(prove):
    listing = '10 INPUT "AGAIN? ";A$: IF A$ = "Y" THEN 10'
    (found,) = prove(listing, "while input('Again? ')[:1] == 'Y': pass")["differences"]
    assert (found["keys"], found["absurd"]) == ("YES\n", False)


def test_values_are_sought_for_which_rounding_flips_a_branch(prove):
    listing = '10 INPUT "P? ";P: INPUT "D? ";D: IF D > .45 * P THEN PRINT "OUT"'
    port = "p = float(input('P? ')); print('out' * (float(input('D? ')) > round(.45 * p, 9)))"
    prove.declare('[absurd]\nreason = "x"')
    assert "rounding alone" in prove.report(listing, port, "--effort=2")[1]


def test_a_draw_that_the_port_lacks_is_named(prove):
    listing = '10 X = RND (1)\n20 PRINT INT (RND (1) * 999);" "; INT (RND (1) * 999)'
    (only,) = prove(listing, "from random import randrange as r; print(r(999), r(999))")["differences"]
    assert only["reason"] == "the port lacks the random number that line 10 draws"


def test_a_mutant_that_gets_through_calls_for_another_game(prove):
    """A wrong bonus shows only to a player who earns it, and then asks for the score."""
    listing = """10 INPUT "GO? ";A$: IF A$ = "UP" THEN B = 5
20 INPUT "SHOW? ";A$: IF A$ = "SCORE" THEN PRINT B"""
    port = "b = {} * (input('Go? ') == 'UP')\nif input('Show? ') == 'SCORE': print(b)"
    said = prove(listing, port.format(5))
    assert (said["verdict"], said["strength"]["caught"]) == ("proved", said["strength"]["mutants"])
    assert prove(listing, port.format(6))["verdict"] == "different"


def test_the_strength_counts_the_mutants_that_nothing_catches(prove):
    assert prove("10 X = 5: PRINT 7", "print(7)")["strength"] == {"mutants": 3, "caught": 1}


def test_absurd_answers_can_be_excused_once_but_an_edge_cannot(prove):
    listing = '10 INPUT "BET? ";B: IF B < 1 THEN PRINT "NO": GOTO 10\n20 PRINT B * 2'
    port = "while (b := int(input('Bet? '))) < {}: print('no')\nprint(b * 2)"
    assert "add [absurd]" in prove.report(listing, port.format(1))[1]
    prove.declare('[absurd]\nreason = "whole bets only"')
    assert prove(listing, port.format(1))["verdict"] == "proved"
    assert prove(listing, port.format(0))["verdict"] == "different"


def test_each_entry_that_no_longer_applies_is_reported(prove):
    prove.declare("""change = [{basic = '20 PRINT "HI ";A$', reason = "x"}, {basic = "99", reason = "x"}]
gap = [{line = 10, reason = "x"}]
wording = [{line = 20, listing = "HI {1}", port = "Yo {1}"}]
tolerance = {absolute = 1, reason = "x"}
absurd = {reason = "x"}""")
    said = prove(NAMES, GREETS)
    assert said["verdict"] == "proved"
    names = [each.partition(":")[0] for each in said["stale"]]
    assert names == ["change 1", "change 2", "gap", "absurd", "wording", "tolerance"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_comments_and_inline_arrays_survive_every_edit(prove, encoding):
    text = """version = 1  # mine
wording = [{line = 10, listing = "NAME?", port = "Who?"}]  # inline
script = [{keys = "AL\\n"}]
"""
    prove.proof.write_text(text, encoding=encoding, newline="\r\n")
    for listing in (NAMES, NAMES + "\n30 END"):
        assert prove(listing, "print('Yo', input('Who? '))", "--accept-wording")["verdict"] == "proved"
    assert [each["port"] for each in stored(prove)["wording"]] == ["Who?", "Yo {1}", "Yo"]
    assert stored(prove)["script"][0] == {"keys": "AL\n"}
    assert all(comment in prove.proof.read_text(encoding="utf-8") for comment in ("# mine", "# inline"))


def test_what_is_written_after_the_scripts_survives_a_search(prove):
    prove(NAMES, GREETS)
    prove.declare('# my note\n[[gap]]\nline = 10\nreason = "x"\n\n[[script]]\nkeys = "AL\\n"\n# the end')
    prove(NAMES + "\n30 END", GREETS)
    assert {"keys": "AL\n"} in stored(prove)["script"]
    assert stored(prove)["gap"] == [{"line": 10, "reason": "x"}]
    assert all(comment in prove.proof.read_text(encoding="utf-8") for comment in ("# my note", "# the end"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "needs a newer Undercut"),
        ("[[gap]]\nline = 1", "must start with version"),
        ("version = 1\n[[gap]]\nline = 1", "gap 1: it needs a string for reason"),
        ("version = 1\n[[gaps]]", "'gaps', which is no part of a proof"),
        ("version = 1\n[tolerance]\nrelativ = 1\nreason = 'x'", "'relativ' is not one of"),
        ("version = 1\n[tolerance]\nrelative = nan\nreason = 'x'", "a number above 0"),
        ("version = 1\n[[change]]\nbasic = 'PRINT'\nreason = 'x'", "does not start with a line number"),
        ("version = 1\n[[change]]\nbasic = '99999 END'\nreason = 'x'", "change 1: "),
        ("version = 1\n[[script]]\nkeys = ''\nchosen = {1 = 2}", "a number from 0 up to 1"),
        ("version = 1\n<<<<<<< HEAD", "is not a proof"),
        pytest.param("#" * (5 << 20), "the limit is 4 MB", id="huge"),
    ],
)
def test_a_bad_proof_is_refused_and_left_alone(prove, text, cause):
    prove.proof.write_text(text, encoding="utf-8")
    status, message = prove.report(NAMES, GREETS)
    assert (status, cause in message, prove.proof.read_text(encoding="utf-8")) == (2, True, text)


def test_the_proof_may_not_be_the_listing_or_the_port(prove, tmp_path):
    (port := tmp_path / "port.py").write_text("", encoding="utf-8")
    for path in (prove.listing, port):
        assert prove.report(NAMES, [sys.executable, port], f"--proof={path}")[0] == 2
    assert (prove.listing.read_text(encoding="utf-8"), port.read_bytes()) == (NAMES, b"")


def test_a_proof_is_a_test_that_changes_nothing(prove):
    prove(NAMES, GREETS)
    before = prove.proof.read_bytes()
    assert_proved(prove.listing, [sys.executable, "-c", GREETS])
    with pytest.raises(AssertionError, match="value, from line 20"):
        assert_proved(prove.listing, [sys.executable, "-c", GREETS + "; print(7)"])
    assert prove.proof.read_bytes() == before


def test_the_scripts_and_wording_of_the_last_release_still_work():
    old = DATA / "released"
    for script in (scripts := stored_scripts(old / "fishing-scripts.json")):
        port, accepted = [sys.executable, old / "fishing.py"], old / "fishing-wording.toml"
        assert_same_output(ROOT / "examples" / "fishing.bas", port, script, share_rnd=True, accepted=accepted)
    assert len(scripts) > 5


@pytest.mark.skipif(os.name == "nt", reason="it needs SIGHUP")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_hang_up_leaves_no_temporary_files(tmp_path, jobs):
    (tmp_path / "a.bas").write_text("10 PRINT RND (1)", encoding="utf-8")
    (temporary := tmp_path / "temporary").mkdir()
    command = [Path(sys.executable).with_name("applesoft"), "prove", "a.bas", "--effort=1"]
    variables = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(
        [*command, f"--jobs={jobs}", "--", "sleep", "60"], cwd=tmp_path, env=variables
    ) as process:
        while not list(temporary.rglob("rnd.txt")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
    assert process.returncode in (129, -signal.SIGHUP)
    assert not list(temporary.iterdir())
