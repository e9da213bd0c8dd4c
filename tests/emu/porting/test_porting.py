import doctest
import re
import subprocess
import sys
from math import floor

import pytest

from emu import Machine
from emu.applesoft import floats
from emu.porting import Real, Rnd, arithmetic, assert_same_output, format_number, stored_scripts
from tests.support import ROOT, recordings, run

NUMBERS = [case for case in recordings("numbers") if "print" in case]
LITERAL = r"([\d.]+(?:E[-+]?\d+)?)"


@pytest.mark.parametrize("seed", [None, 0, 1, 999_999_999])
def test_rnd_draws_what_the_machine_does(machine, seed):
    rnd, arguments = Rnd(seed), [1, 4, 0, -3.5, 1]
    listing = "10 " + ": ".join(f"PRINT RND ({argument})" for argument in arguments)
    assert run(machine, listing, seed=seed).output.split() == [format_number(rnd(each)) for each in arguments]


def test_rnd_takes_its_seed_from_compare(monkeypatch):
    monkeypatch.setenv("APPLESOFT_SEED", "5")
    assert Rnd()() == Rnd(5)() != Rnd(0)()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.5, "-.5"),
        (0.1 + 0.2, ".3"),
        (0.009, "9E-03"),
        (10**9, "1E+09"),
        (2 / 3, ".666666667"),
        (1e-60, "0"),
    ],
)
def test_a_python_number_is_formatted_as_print_would(value, text):
    assert format_number(value) == text


def test_operators_give_the_bytes_and_the_text_that_the_rom_did():
    methods = {"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "^": "__pow__"}
    cases = [
        (case, found)
        for case in NUMBERS
        if (found := re.fullmatch(rf"{LITERAL}([-+*/^]){LITERAL}", case["expr"]))
    ]
    assert len(cases) > 100
    for case, found in cases:
        value = getattr(Real(found[1]), methods[found[2]])(found[3])
        assert str(value) == case["print"], case["expr"]
        assert float(Real(value)) == floats.load(bytes.fromhex(case["bytes"])), case["expr"]


@pytest.mark.parametrize("name", ["sqr", "log", "exp", "sin", "cos", "tan", "atn"])
def test_functions_print_what_the_machine_does(name):
    expected = run(Machine(), f"10 X = 1.7: PRINT {name.upper()} (X) * 3").output
    assert f"{getattr(Real(1.7), name)() * 3}\n" == expected


def test_extra_bits_last_until_assignment():
    assert (floor(Real(14.9) * 10), floor(Real(Real(14.9) * 10))) == (148, 149)
    assert (str(1 / Real(47)), str(Real(1 / Real(47)))) == (".0212765957", ".0212765958")


def test_reals_compare_with_python_numbers():
    assert Real(0.1) == 0.1
    assert -Real(2) < 0 <= abs(Real(-2)) <= 2
    assert not Real()


@pytest.mark.parametrize(
    ("work", "error"),
    [
        (lambda: Real(1) / 0, ZeroDivisionError),
        (lambda: Real(1e39), OverflowError),
        (Real(-1).sqr, ValueError),
    ],
)
def test_applesofts_errors_are_pythons(work, error):
    with pytest.raises(error):
        work()


def test_a_wrong_port_fails_the_assertion_with_the_difference():
    with pytest.raises(AssertionError, match="wording, from line 10"):
        assert_same_output("10 PRINT 1 / 3", [sys.executable, "-c", "print(1 / 3)"])


def test_the_docstrings_are_true():
    assert doctest.testmod(arithmetic) == (0, 4)


def test_a_stored_script_may_end_in_the_listings_error_but_keys_of_our_own_may_not(tmp_path):
    (tmp_path / "s.json").write_bytes(b'{"version": 1, "scripts": [{"keys": "", "stop": "error"}]}')
    listing, port = "10 PRINT 1: PRINT 1 / 0", [sys.executable, "-c", "print(1); 1 / 0"]
    assert_same_output(listing, port, *stored_scripts(tmp_path / "s.json"))
    with pytest.raises(AssertionError, match="unproved"):
        assert_same_output(listing, port)


def test_the_orchards_own_tests_pass():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "examples/test_orchard.py"]
    assert "5 passed" in subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout


def test_a_port_that_imports_the_arithmetic_does_not_load_the_tools():
    code = "import sys, emu.porting; print(*sorted(name for name in sys.modules if 'porting.' in name))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded.split() == ["emu.porting.arithmetic", "emu.porting.assertions"]


def test_a_python_fraction_is_read_as_if_it_were_typed():
    assert [float(Real(n / 100)) for n in range(20)] == [float(Real(str(n / 100))) for n in range(20)]
    assert float(Real(0.01)) != floats.rounded(0.01)


def test_a_number_that_applesoft_can_hold_is_kept_as_it_is():
    rnd = Rnd(1)
    numbers = [rnd() for _ in range(50)]
    assert [float(Real(each)) for each in numbers] == numbers


def test_a_real_is_not_less_than_its_equal():
    assert (Real(2) < 2, Real(2) <= 2, Real(2) > 2, Real(1) < 2) == (False, True, False, True)
