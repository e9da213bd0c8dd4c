import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from emu import InputError
from pyundercut.cli import main
from pyundercut.original import Original
from pyundercut.verify import verify
from pyundercut.verify.scripts import LEVEL, ONE_BIT_APART
from tests.support import ROOT

# A port written afresh, as a user would, with nothing of Original's.
FRESH = """
from collections import defaultdict
from emu.porting import Real, Rnd

class Exact:
    growth = Real(1.05)

    def __init__(self, seed):
        self.rnd, self.rounds, self.weights = Rnd(seed), [], defaultdict(float)

    def choose(self):
        print("thinking")
        if len(self.rounds) < 8:
            return int(self.rnd() * 5) + 1
        guess = max(range(1, 6), key=lambda pick: self.weights[*self.rounds[-1], pick])
        if not self.weights[*self.rounds[-1], guess]:
            guess = self.rounds[-1][0]
        return guess - 1 or 4

    def observe(self, mine, theirs):
        if self.rounds:
            cell = (*self.rounds[-1], theirs)
            self.weights[cell] = self.keep(self.weights[cell] + self.growth ** (len(self.rounds) + 1))
        self.rounds.append((theirs, mine))

    def keep(self, value):
        return Real(value)

class Doubles(Exact):
    growth, keep = 1.05, float

class Offers(Exact):
    px = property(lambda self: self.weights)

class OffersDoubles(Doubles, Offers):
    pass

class Crashes(Exact):
    def choose(self):
        if len(self.rounds) == 6:
            raise KeyError("six")
        return super().choose()
"""
OPENING = """
import os, sys
rnd = map(float, open(os.environ["APPLESOFT_RND"]))
for _ in range({rounds}):
    print(int(next(rnd) * 5) + 1)
    input()
"""


@pytest.fixture(autouse=True)
def fresh(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my port.py").write_text(FRESH)


def program(rounds, then=""):
    return [sys.executable, "-c", OPENING.format(rounds=rounds) + then]


@pytest.mark.parametrize("name", ["Exact", "Offers"])
def test_a_class_written_afresh_agrees(name, capsys):
    assert main(["verify", "--port", f"my port.py:{name}", "--games", "6", "--jobs", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "agree": True,
        "games": 6,
        "rounds": 1200,
        "difference": None,
    }


@pytest.mark.parametrize(("tie", "round_number"), [(LEVEL, 73), (ONE_BIT_APART, 101)])
def test_a_near_tie_that_doubles_break_wrongly_is_explained(tie, round_number):
    difference = verify(port="my port.py:Doubles", seed=tie.seeds[0], keys=tie.moves).difference
    assert difference.round == round_number
    assert difference.contrasts[1].what.startswith("a near-tie, which the port breaks as doubles do")


def test_a_wrong_rule_for_ties_is_not_blamed_on_doubles():
    class Higher(Original):
        def choose(self):
            weights = {self.px[*self.pattern(len(self.p1)), pick]: pick for pick in range(1, 6)}
            return weights[max(weights)] - 1 or 4 if len(self.p1) > 8 and max(weights) else super().choose()

    report = verify(port=Higher, seed=LEVEL.seeds[0], keys=LEVEL.moves)
    assert (report.difference.round, "doubles" in str(report)) == (73, False)
    assert report.difference.contrasts[1].what == "a tie, which must go to the lower pick"


def test_a_command_can_share_rnd(capsys):
    port = "import random\nfor _ in range(8): print(random.randint(1, 5)); input()\nprint(1)"
    arguments = [
        "verify",
        "--moves",
        "1234512",
        "--seed",
        "9",
        "--share-rnd",
        "--",
        sys.executable,
        "-c",
        port,
    ]
    assert main(arguments) == 0
    assert main([*arguments[:-1], port.replace("1, 5", "1, 4")]) == 1
    assert "--share-rnd --" in capsys.readouterr().out


def test_the_usual_games_catch_doubles_and_the_command_shows_it_again(capsys):
    difference = verify(port="my port.py:Doubles").difference
    assert main(shlex.split(difference.command)[1:]) == 1
    assert capsys.readouterr().out == f"{difference._replace(game=1)}\n"


def test_weights_that_are_doubles_are_explained():
    assert "the port's weights are doubles" in str(verify(port="my port.py:OffersDoubles"))


def test_another_mistake_is_not_blamed_on_doubles():
    class Bold(Original):
        def choose(self):
            return 5 if len(self.p1) == 73 else super().choose()

    report = verify(port=Bold, seed=LEVEL.seeds[0], keys=LEVEL.moves)
    assert report.difference.round == 73
    assert "doubles" not in str(report)


def test_a_class_that_crashes_is_a_difference():
    report = verify(port="my port.py:Crashes")
    assert (report.rounds, report.difference.round, len(report.difference.keys)) == (6, 7, 7)
    assert report.difference.contrasts[0].port.startswith("KeyError: 'six' (my port.py, line ")


def test_weights_that_are_not_numbers_are_a_difference():
    class Wordy(Original):
        def observe(self, mine, theirs):
            self.px[1, 1, 1] = "heavy"

    assert "could not convert string to float" in str(verify(port=Wordy))


@pytest.mark.parametrize("seed", [None, 7])
def test_a_command_gets_the_listings_random_numbers(seed):
    assert verify(port=program(9), keys="12345123", seed=seed).rounds == 8


@pytest.mark.parametrize(
    ("then", "reason"),
    [
        ("", "it exited with status 0 before it printed a pick"),
        ("sys.exit('sorry')", "it exited with status 1 before it printed a pick. Its stderr ends:\nsorry"),
        ("print(6)", "it printed '6', where a pick from 1 to 5 was due"),
        ("while True: print('x' * 999)", "it printed 'xxx"),
    ],
)
def test_a_command_that_fails_is_a_difference(then, reason):
    difference = verify(port=program(2, then)).difference
    assert difference.round == 3
    assert difference.contrasts[0].port.startswith(reason)


def test_a_wrong_pick_counts_before_the_failure_that_follows_it():
    difference = verify(port=[sys.executable, "-c", "print(1)"], seed=1, keys="333").difference
    assert (difference.round, difference.contrasts[0]) == (1, ("the computer's pick", "4", "1"))


def test_a_silent_command_is_told_to_flush(capsys):
    assert main(["verify", "--timeout", "0.2", "--jobs", "1", "--", sys.executable, "-c", "input()"]) == 1
    assert "it printed no pick within 0.2 seconds" in (report := capsys.readouterr().out)
    assert "--timeout 0.2 -- " in report


def test_a_commands_escapes_do_not_reach_the_terminal():
    assert "\\x1b[2J" in str(verify(port=program(0, "sys.exit('\\33[2J')"))).partition("again")[0]


@pytest.mark.parametrize(
    "port", ["missing.py:Port", "my port.py:Missing", "node port.mjs", ["no-such-port"], []]
)
def test_a_port_that_cannot_be_found_is_refused(port):
    with pytest.raises(InputError):
        verify(port=port)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_agrees():
    assert verify(port=["node", ROOT / "examples" / "undercut.mjs"], games=7).rounds == 1400
