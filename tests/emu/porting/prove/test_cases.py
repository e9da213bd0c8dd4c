"""Each folder in data/proof has a listing and a port that once got a wrong or useless verdict."""

import json
import shutil
import sys

import pytest

from emu.cli import main
from tests.support import DATA

RUNNERS = {".py": sys.executable, ".mjs": "node", ".pl": "perl", ".java": "java"}
ABSURD = '[absurd]\nreason = "the port need not cope"'


def case(name, port="port.py"):
    path = DATA / "proof" / name / port
    if not shutil.which({".java": "javac"}.get(path.suffix, RUNNERS[path.suffix])):
        pytest.skip(f"it needs {RUNNERS[path.suffix]}")
    return path.with_name("listing.bas").read_text(encoding="utf-8"), [RUNNERS[path.suffix], path]


def replay(difference):
    draws = [f"--draw={place}={number}" for place, number in difference.get("chosen", {}).items()]
    return [f"--seed={difference['seed']}", f"--keys={difference['keys']}", *draws]


@pytest.mark.parametrize(
    ("name", "kind", "line"),
    [
        ("swapped-answers", "value", 30),
        ("rare-draw", "value", 70),
        ("rare-then", "value", 30),
        ("word-for-a-number", "crash", 10),
        ("rounding-flips", "flow", 20),
        ("last-digit", "value", 20),
        ("early-draw", "flow", 40),
        ("picture-mark", "wording", 10),
    ],
)
def test_a_wrong_port_is_different_and_the_replay_shows_it_again(prove, name, kind, line):
    first = prove(*case(name))["differences"][0]
    assert (first["kind"], first["line"]) == (kind, line)
    again = prove(*case(name), *replay(first))["differences"][0]
    assert (again["kind"], again["line"], again["port"]) == (kind, line, first["port"])


@pytest.mark.parametrize(("name", "line"), [("swapped-answers", 30), ("rare-draw", 70), ("rare-then", 30)])
def test_compare_finds_it_too_from_seeds_and_keys_alone(name, line, capsys):
    folder = DATA / "proof" / name
    options = ["--explore", "--effort=1", "--share-rnd", "--json", "--jobs=1"]
    main(["compare", str(folder / "listing.bas"), *options, "--", sys.executable, str(folder / "port.py")])
    first = json.loads(capsys.readouterr().out)["differences"][0]
    assert (first["line"], "chosen" in first) == (line, False)


@pytest.mark.parametrize(
    ("name", "port"),
    [
        ("line-by-line", "port.mjs"),
        ("line-by-line", "Port.java"),
        ("other-dice", "port.pl"),
        ("other-dice", "with_a_temporary_file.py"),
    ],
)
def test_a_right_port_is_proved(prove, name, port):
    assert prove(*case(name, port), "--timeout=60")["verdict"] == "proved"


def test_rounding_that_flips_a_branch_is_named_with_its_values(prove):
    report = prove.report(*case("rounding-flips"))[1]
    assert "line 20 found D > .45 * P true, with D = 45, P = 100 (from line 10)" in report
    assert ".45 * P is 44.9999999953 in Applesoft, and 45 with doubles" in report


def test_an_extra_draw_is_named_and_hides_no_other_bug(prove):
    stray, sign = prove(*case("early-draw"))["differences"]
    assert "draws a random number at port.py:3" in stray["reason"]
    assert (sign["kind"], sign["line"], sign["draws"]) == ("value", 40, None)


def test_a_last_digit_can_be_tolerated(prove):
    prove.declare(f'[tolerance]\nrelative = 1e-8\nreason = "doubles"\n{ABSURD}')
    said = prove(*case("last-digit"), "--accept-wording")
    assert (said["verdict"], said["stale"]) == ("proved", [])


def test_other_marks_in_a_picture_can_be_accepted_but_not_another_shape(prove):
    listing, port = case("picture-mark")
    assert prove(listing, port, "--accept-wording")["verdict"] == "proved"
    assert prove(listing, "for i in (1, 3, 2, 4): print('  ' * i + '#')")["verdict"] == "different"


def test_changes_on_purpose_can_be_declared_after_they_were_reported(prove):
    assert prove(*case("on-purpose"))["verdict"] == "different"
    prove.declare(f"""
[[change]]
basic = '''
10
20 PRINT "NAME A ROW AND A SEAT"
'''
reason = "the rules are always shown"
[[change]]
basic = '30 INPUT "ROW? ";R: INPUT "SEAT? ";S'
reason = "the answers are asked apart"
[[change]]
basic = '40 IF R < 1 OR R > 10 THEN PRINT "NO SUCH ROW": GOTO 30'
reason = "row 0 is refused"
{ABSURD}""")
    said = prove(*case("on-purpose"))
    assert (said["verdict"], said["lines"], said["stale"]) == ("proved", [20, 30, 40, 50], [])
