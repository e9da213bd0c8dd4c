import os
import re
import subprocess
import sys
from random import Random

import pytest

from difftest.generator import generate
from difftest.grammar import DAMAGED, Expander, damage, read_rules
from difftest.pokes import with_pokes
from emu.applesoft.tokens import TOKENS
from emu.listing import read_listing
from tests.support import ROOT


@pytest.fixture(scope="module")
def programs():
    return [generate(0, index) for index in range(300)]


def expansions(template):
    expander = Expander(Random(0), {"start": {template: 1}, "pet": {"CAT": 1, "DOG": 1}})
    return {expander.rule("start") for _ in range(100)}


def test_a_program_depends_on_the_seed_and_the_index(programs):
    assert generate(0, 7) == programs[7] != generate(1, 7)
    assert len(set(programs)) == len(programs)


def test_another_process_writes_the_same_program(programs):
    command = [sys.executable, "-m", "difftest", "--show", "7"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": "5"}, capture_output=True)
    assert done.stdout.decode().splitlines() == programs[7].listing.splitlines()


def test_every_program_loads_line_for_line_with_no_notation_left(programs):
    for program in programs:
        assert [line.number for line in read_listing(program.listing).lines] == [n for n, _ in program.lines]
        assert not re.search(r"[{}|~\[\]\\]|@[a-z]", program.listing + program.keys)


def test_programs_use_every_keyword_but_those_of_the_cassette_and_the_prompt(programs):
    used = {
        byte for program in programs for line in read_listing(program.listing).lines for byte in line.body
    }
    unused = {word for word, token in TOKENS.items() if token not in used}
    assert unused <= {"LOAD", "SAVE", "STORE", "RECALL", "SHLOAD", "CONT"}


def test_the_grammar_defines_just_the_rules_that_it_uses():
    rules = read_rules()
    text = " ".join(choice for choices in rules.values() for choice in choices).replace(DAMAGED, "")
    used = set(re.findall(r"\{([a-z][a-z-]*)\}", text))
    assert set(rules) == used | {"prologue", "outer-block", "epilogue", "reply", "direct", "monitor-line"}


def test_braces_hold_a_rule_a_range_or_options():
    assert expansions("{pet}{|S}") == {"CAT", "CATS", "DOG", "DOGS"}
    assert expansions("{X|{-1..1}}") == {"X", "-1", "0", "1"}


def test_each_use_of_a_rule_has_its_own_labels():
    assert len(expansions("@a GOTO @a")) == 100
    assert all(text.split()[0] == text.split()[2] for text in expansions("@a GOTO @a"))


def test_damage_alters_a_statement_but_never_a_poke():
    lines = {damage("PRINT A+1: POKE 33,20", Random(seed)) for seed in range(50)}
    assert len(lines) > 10 and all(line.endswith(": POKE 33,20") for line in lines)


def test_code_in_brackets_becomes_pokes():
    assert with_pokes("[LDX #16; BNE *-2]") == "POKE 768,162:POKE 769,16:POKE 770,208:POKE 771,252"
    assert with_pokes("[900: 7; RTS]:END") == "POKE 900,7:POKE 901,96:END"
