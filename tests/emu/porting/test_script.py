import json

import pytest

from emu.errors import InputError
from emu.porting.describing import describe_reach, describe_script
from emu.porting.script import Exploration, RunError, Script, read_scripts


def test_stored_scripts_come_back_whole_each_from_a_row_of_its_own(tmp_path):
    scripts = [Script("1\n", 0), Script("1\n0\n-1\n", 999_999_999, 2, 4, "error"), Script()]
    stored = Exploration([10], [10], [], scripts, [RunError(10, "?SYNTAX ERROR", scripts[1])]).to_json()
    (tmp_path / "s.json").write_text(stored, "utf-8")
    assert read_scripts(tmp_path / "s.json") == scripts
    assert [row.count('"keys"') for row in stored.splitlines() if '"keys"' in row] == [1] * 4
    assert [each["absurd"] for each in json.loads(stored)["scripts"]] == [False, True, False]


def test_a_script_cut_off_before_its_odd_answer_is_not_odd():
    scripts = [Script(keys, 1, odd_at=2, absurd_at=4) for keys in ("1\n", "1\n0\n", "1\n0\n-")]
    assert [(each.is_odd, each.absurd) for each in scripts] == [(False, False), (True, False), (True, True)]


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        ("10 PRINT", "is not a file of scripts"),
        ('{"version": 2}', "need a newer Undercut"),
        ('{"version": 1, "scripts": []}', 'needs "version" and "scripts"'),
        ('{"version": 1, "scripts": [{"keys": ""}, {"keys": "\\u00e9"}]}', 'script 2: "keys"'),
        ('{"version": 1, "scripts": [{"keys": "", "seed": -1}]}', 'script 1: "seed"'),
        ('{"version": 1, "scripts": [{"keys": "", "seed": true}]}', 'script 1: "seed"'),
    ],
)
def test_a_bad_file_of_scripts_is_refused_with_the_cause(tmp_path, stored, words):
    (tmp_path / "s.json").write_text(stored, "utf-8")
    with pytest.raises(InputError, match=words):
        read_scripts(tmp_path / "s.json")


def test_lines_that_were_not_reached_are_given_as_a_few_ranges():
    assert describe_reach([1, 2, 3, 4, 5], [1, 4]) == "reached 2 of 5 lines; not 2-3, 5"
    assert describe_reach([*range(20)], [*range(0, 20, 2)]).endswith("not 1, 3, 5, 7, 9, 11, 13, 15, ...")


def test_a_script_is_described_by_options_that_repeat_it():
    assert describe_script(Script()) == "no keys"
    assert describe_script(Script("-1", 0, 0, 0)) == "--seed 0 --keys=-1 (with an absurd answer)"
